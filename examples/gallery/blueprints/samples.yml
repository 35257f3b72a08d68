position: [$(x), 0, 0]
model:
  - mesh: {sphere: 0.24, segments: 24}
    position: [0, 1.99, -0.55]
    material: {color: "#ffcf70", metallic: 1, roughness: $(roughness)}
  - mesh: {sphere: 0.24, segments: 24}
    position: [0, 1.14, 0]
    material: {color: "#b8281e", roughness: $(roughness)}
