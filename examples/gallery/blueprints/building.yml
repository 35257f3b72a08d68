children:
  floor:
    model: {mesh: {plane: [14, 18]}, material: {ref: parquet}}
    static-body: {shape: {box: [14, 1, 18]}, offset: [0, -0.5, 0]}
  walls:
    type: template
    source: wall
    instances:
      north: {at: [0, 0, -9], length: 14, pillar: 2.5}
      west: {at: [-7, 0, 0], length: 18, pillar: 6, turn: 90deg}
  palms:
    type: template
    source: palm
    instances:
      north-west: {at: [-6.1, 0, -7]}
      north-east: {at: [6.1, 0, -6]}
      south-west: {at: [-6, 0, 7]}
      south-east: {at: [6, 0, 7]}
  # What the plan leaves out, so as to see in.
  cutaway:
    children:
      near-walls:
        type: template
        source: wall
        instances:
          south: {at: [0, 0, 9], length: 14, pillar: 2.5, turn: 180deg}
          east: {at: [7, 0, 0], length: 18, pillar: 6, turn: -90deg}
      roof:
        dynamic-shadow:  # its eaves keep the sun out, so the walls need throw no shadows
        position: [0, 6.1, 0]
        model:
          - {mesh: {box: [6, 0.3, 21]}, position: [-6, 0, 0], material: {ref: plaster}}
          - {mesh: {box: [6, 0.3, 21]}, position: [6, 0, 0], material: {ref: plaster}}
          - {mesh: {box: [6, 0.3, 5.5]}, position: [0, 0, -7.75], material: {ref: plaster}}
          - {mesh: {box: [6, 0.3, 4.8]}, position: [0, 0, 8.1], material: {ref: plaster}}
          - {mesh: {box: [14, 0.3, 0.2]}, position: [0, -0.25, -5], material: {ref: walnut}}
          - {mesh: {box: [14, 0.3, 0.2]}, position: [0, -0.25, -2.33], material: {ref: walnut}}
          - {mesh: {box: [14, 0.3, 0.2]}, position: [0, -0.25, 0.33], material: {ref: walnut}}
          - {mesh: {box: [14, 0.3, 0.2]}, position: [0, -0.25, 3], material: {ref: walnut}}
          - {mesh: {box: [14, 0.3, 0.2]}, position: [0, -0.25, 5.67], material: {ref: walnut}}
          - {mesh: {box: [0.1, 0.1, 11]}, position: [-1, 0, 0.33], material: {ref: walnut}}
          - {mesh: {box: [0.1, 0.1, 11]}, position: [1, 0, 0.33], material: {ref: walnut}}
        sky: {color: "#8fbcea", horizon: "#ffe9c8", ground: "#1d1719"}
