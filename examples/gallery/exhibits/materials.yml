exhibit:
  title: Materials
  about: Gold above and red glaze below, each from smooth to rough.
children:
  plinth: {import: plinth, scale: [4.5, 1, 1]}
  label: {import: label}
  lamp: {import: lamp, shadow-caster: }
  shelf: {position: [0, 1.72, -0.6], model: {mesh: {box: [3.6, 0.06, 0.6]}, material: {ref: walnut}}}
  samples:
    type: template
    source: samples
    instances:
      polished: {x: -1.4, roughness: 0.15}
      glossy: {x: -0.7, roughness: 0.3}
      satin: {x: 0, roughness: 0.45}
      matt: {x: 0.7, roughness: 0.65}
      rough: {x: 1.4, roughness: 0.9}
