component:
  name: exhibit
  comment: Something that can be clicked, and what its card then says.
  members:
    - title: string
    - about: string
---
message: {name: chosen, comment: The visitor has clicked on this exhibit.}
