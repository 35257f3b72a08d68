# Goes to and fro by the properties `across` and `up` of its object in the map. Characters ride it by themselves.
sprite: {image: images/lift.png}
kinematic-body: {shape: {box: [2.9, 0.5]}, one-way: yes}
vars: {across: "$(across: 0)", up: "$(up: 0)"}
threads:
  - repeat: forever
    do:
      - wait: 0.6
      - tween: {property: position, by: "= vec(entity.vars.across, entity.vars.up)", time: 2.4, ease: in-out-sine}
      - set: {vars.across: = -entity.vars.across, vars.up: = -entity.vars.up}
