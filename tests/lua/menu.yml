scene: {title: {note: "$(title: Paused)"}}
