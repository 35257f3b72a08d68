children:
  layers:
    type: template
    source: backdrop
    instances:
      sky: {image: dusk, rate: 0}
      clouds: {image: clouds, rate: 0.04, y: 2.5, components: {motion: {velocity: [-0.1, 0]}}}
      mountains: {image: mountains, rate: 0.1, rise: 0.05, y: -2.6}
      hills: {image: hills, rate: 0.25, rise: 0.15, y: -3.2}
      woods: {image: woods, rate: 0.5, rise: 0.3, y: -2.6}
