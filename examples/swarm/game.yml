game:
  name: Swarm
  plugins: [swarm]
  input:
    scatter: {type: button, default: [key.space, pad.a]}
  scenes:
    - source: meadow.yml
