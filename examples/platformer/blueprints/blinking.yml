# Attached to the fox after a hit. All that it brings goes again when it detaches itself.
shielded:
visible: yes
threads:
  - repeat: 9
    do:
      - wait: 0.1
      - set: {visible: no}
      - wait: 0.06
      - set: {visible: yes}
  - detach: blinking
