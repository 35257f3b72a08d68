# The materials and meshes that `ref` names.
parquet: {texture: images/parquet.svg, uv-scale: [9, 12], roughness: 0.45}
paint: {color: "#34686c"}
plaster: {color: "#efe0c4"}
stone: {color: "#e9e0d0", roughness: 0.6}
walnut: {color: "#54341f", roughness: 0.5}
velvet: {color: "#8c2a2a", roughness: 1}
brass: {color: "#f0c060", metallic: 0.8, roughness: 0.35}
glass: {color: "#cfeaf030", roughness: 0.05, double-sided: yes}

gem:
  mesh:
    flat: yes
    vertices:
      - position: [0, 0.25, 0]
      - position: [0, -0.25, 0]
      - position: [0.2, 0.08, 0]
      - position: [0.06, 0.08, -0.19]
      - position: [-0.16, 0.08, -0.12]
      - position: [-0.16, 0.08, 0.12]
      - position: [0.06, 0.08, 0.19]
    indices: [0, 2, 3,  0, 3, 4,  0, 4, 5,  0, 5, 6,  0, 6, 2,  1, 3, 2,  1, 4, 3,  1, 5, 4,  1, 6, 5,  1, 2, 6]
