game:
  name: Orrery
  scenes:
    - source: sky.yml
    - source: system.yml
