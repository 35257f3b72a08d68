# The hall is 14 wide and 18 long. The visitor comes in at +z, and each exhibit faces its own +z.
scene:
  building: {import: building}
  visitor: {import: visitor, position: [1.3, 0.9, 7.6], rotation: {y: 3deg}}
  guide: {import: guide}

  sun:
    light-source: {type: directional, direction: [-0.2, -1, -0.12], color: "#ffe6bc", intensity: 1.2}
    shadow-caster: {distance: 30, softness: 1.5}
  daylight:
    light-source: {type: ambient, color: "#fff0e0", ground-color: "#ffdcb8", intensity: 0.46}

  exhibits:
    dynamic-shadow:
    children:
      crane: {import: exhibits/crane, position: [0, 0, 1.5]}
      flock: {import: exhibits/flock, position: [1, 0, -2.33]}
      primitives: {import: exhibits/primitives, position: [-6.1, 0, 2.6], rotation: {y: 90deg}}
      materials: {import: exhibits/materials, position: [-6.1, 0, -3], rotation: {y: 90deg}}
      painting: {import: exhibits/painting, position: [-4.6, 0, -8.9]}
      bodies: {import: exhibits/bodies, position: [0, 0, -6.8]}
      hare: {import: exhibits/hare, position: [4.6, 0, -7.8]}
      window: {import: exhibits/window, position: [6.9, 0, -3.4], rotation: {y: -90deg}}
      pottery: {import: exhibits/pottery, position: [6.1, 0, 2.6], rotation: {y: -90deg}}
      case: {import: exhibits/case, position: [-3.2, 0, -2.2]}
      music-box: {import: exhibits/music-box, position: [3.8, 0, 1]}

  # Looks down on the hall while its priority is over that of the visitor's eyes.
  plan:
    position: [16, 20, 20]
    look-at: {point: [0, 2.2, 0]}
    camera: {projection: orthographic, height: 21, priority: -1, background: "#1d1719"}
    triggers:
      - on: action
        if: event.action == "plan" and event.pressed
        do:
          - set: {camera.priority: = -entity.camera.priority}
          - {set: {visible: = entity.camera.priority < 0}, on: entity(hall/building/cutaway)}
