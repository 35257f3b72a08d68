# One layer of the distance. The lower its `rate`, the further off it seems.
position: [0, "$(y: 0)"]
parallax: {factor: ["$(rate)", "$(rise: 0)"]}
sprite: {image: "images/$(image).png", repeat: x, layer: -1}
