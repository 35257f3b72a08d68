# The last state of any enemy.
remove: [trigger-region]
threads:
  - sound: sounds/stomp.wav
  - wait: 0.35
  - spawn: {blueprint: sparks, parameters: {color: "#86e3e0"}}
  - destroy: self
