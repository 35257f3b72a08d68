message: {name: hurt, members: [from: vec2]}
---
message: {name: launched, members: [speed: float]}
---
message: {name: hearts-changed, members: [hearts: int]}
