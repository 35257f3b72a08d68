camera: {projection: perspective, field-of-view: 30deg, near: 2, far: 120}
rotation: {x: -38deg, y: 20deg}
follow: {target: entity(village/hero), offset: [6.4, 16.6, 17.4], smoothing: 0.35}
