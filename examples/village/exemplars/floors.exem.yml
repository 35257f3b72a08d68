Grass:
  type: Floor
  aspects:
    floor::NoiseSurface: {color: "#6fa84e", color_alt: "#8fbe5a", grain: 1.1}
    floor::Geometry: {thickness: 0.4}
    floor::Nav: {cost: 1.3}
Moss:
  extends: "#Grass"
  aspects:
    floor::NoiseSurface: {color: "#3f7a68", color_alt: "#5c9a78", grain: 0.9}
Cobbles:
  type: Floor
  aspects:
    floor::NoiseSurface: {color: "#9d949e", color_alt: "#cfc2b4", roughness_alt: 0.6, grain: 0.5}
    floor::Geometry: {raise: 0.04}
Footpath:
  type: Floor
  aspects:
    floor::NoiseSurface: {color: "#c9a56e", color_alt: "#dcbd86", grain: 0.7}
    floor::Geometry: {raise: 0.02, sides: no}
Boards:
  type: Floor
  aspects:
    floor::StdSurface: {color: "#b98a5a"}
    floor::Geometry: {raise: 0.05, thickness: 0.1}
Streambed:
  type: Floor
  aspects:
    floor::StdSurface: {color: "#4f7f86"}
    floor::Geometry: {raise: -0.2}
    floor::Nav: {cost: 8}
