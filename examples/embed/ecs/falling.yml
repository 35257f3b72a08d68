component:
  name: falling
  componentDependencies: [transform]
  members:
    - speed: {type: float, description: Downwards.}
