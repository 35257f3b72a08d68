# A twelfth of a circle, in eight strokes.
template:
  rotation: {z: $(angle)}
  children:
    strokes:
      type: template
      source: stroke
      instances:
        - {orbit: $(orbit), alpha: $(alpha), angle: -1.875deg}
        - {orbit: $(orbit), alpha: $(alpha), angle: -5.625deg}
        - {orbit: $(orbit), alpha: $(alpha), angle: -9.375deg}
        - {orbit: $(orbit), alpha: $(alpha), angle: -13.125deg}
        - {orbit: $(orbit), alpha: $(alpha), angle: -16.875deg}
        - {orbit: $(orbit), alpha: $(alpha), angle: -20.625deg}
        - {orbit: $(orbit), alpha: $(alpha), angle: -24.375deg}
        - {orbit: $(orbit), alpha: $(alpha), angle: -28.125deg}
