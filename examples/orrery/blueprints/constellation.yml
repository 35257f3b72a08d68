template:
  position: $(at)
  rotation: {z: $(angle)}
  children:
    stars:
      type: group
      defaults:
        sprite: {image: images/star.png, size: [$(size)], color: $(color), layer: -2}
      children:
        alpha: {position: [-2.9, 4.3], scale: [1.3, 1.3]}
        beta: {position: [-4.5, -1.2], scale: [1, 1]}
        gamma: {position: [2.1, -0.8], scale: [0.9, 0.9]}
        delta: {position: [0.7, -3.0], scale: [0.8, 0.8]}
        epsilon: {position: [1.7, -1.6], scale: [0.7, 0.7]}
        zeta: {position: [-1.9, -4.8], scale: [0.7, 0.7]}
        eta: {position: [-0.9, 4.2], scale: [0.6, 0.6]}
        theta: {position: [-3.7, 2.1], scale: [0.6, 0.6]}
        iota: {position: [-4.9, -0.4], scale: [0.5, 0.5]}
        kappa: {position: [-0.1, 1.8], scale: [0.5, 0.5]}
        lambda: {position: [-3.1, 0.1], scale: [0.4, 0.4]}
        mu: {position: [4.9, 2.7], scale: [0.4, 0.4]}
