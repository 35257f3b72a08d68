menu:
  play: "Démarrer"
