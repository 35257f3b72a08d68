particles: {burst: 12, speed: 5, drag: 5, lifetime: 0.45, variation: 0.5, size: 0.19, end-scale: 0.3, layer: 3,
            colors: ["#fff3dc", "$(color)"]}
triggers:
  particles-finished: [destroy: self]
