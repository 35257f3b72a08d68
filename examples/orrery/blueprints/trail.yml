# A circle that fades away behind its planet.
template:
  children:
    arcs:
      type: template
      source: arc
      instances:
        - {orbit: $(orbit), angle: 0deg, alpha: 0.6}
        - {orbit: $(orbit), angle: -30deg, alpha: 0.48}
        - {orbit: $(orbit), angle: -60deg, alpha: 0.38}
        - {orbit: $(orbit), angle: -90deg, alpha: 0.3}
        - {orbit: $(orbit), angle: -120deg, alpha: 0.24}
        - {orbit: $(orbit), angle: -150deg, alpha: 0.19}
        - {orbit: $(orbit), angle: -180deg, alpha: 0.16}
        - {orbit: $(orbit), angle: -210deg, alpha: 0.14}
        - {orbit: $(orbit), angle: -240deg, alpha: 0.12}
        - {orbit: $(orbit), angle: -270deg, alpha: 0.11}
        - {orbit: $(orbit), angle: -300deg, alpha: 0.1}
        - {orbit: $(orbit), angle: -330deg, alpha: 0.1}
