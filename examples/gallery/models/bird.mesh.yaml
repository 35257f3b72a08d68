# A paper bird that flies along -z.
flat: yes
vertices:
  - position: [0, 0, -0.13]  # beak
  - position: [0, 0, 0.07]  # back
  - position: [-0.17, 0.07, 0.06]  # wing tips
  - position: [0.17, 0.07, 0.06]
  - position: [0, -0.05, 0.12]  # keel
indices: [0, 2, 1,  0, 1, 3,  0, 1, 4]
