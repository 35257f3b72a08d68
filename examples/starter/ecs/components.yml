# The game's own components. After a change here, bring the editor up to date:
#   diorama schema --out .schemas && diorama annotations --out .types
component:
  name: treasure
  description: Something to pick up.
  members:
    - worth: {type: int, defaultValue: 1, range: [0, 100]}
---
component:
  name: purse
  description: What has been picked up.
  members:
    - gold: int
