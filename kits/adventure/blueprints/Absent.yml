comment: Laid on a global character while the game is in another room.
visible: no
-kinematic-body:
-trigger-region:
-path-obstacle:
