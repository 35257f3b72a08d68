particles:
  {burst: 14, lifetime: 0.5, speed: 2.2, spread: 0.2, variation: 0.5, gravity: [0, -7], size: 0.1, cone: yes,
   image: rpg/images/spot.png, colors: ["#e8f8ff", "#e8f8ff00"]}
triggers:
  - {on: particles-finished, do: [destroy: self]}
