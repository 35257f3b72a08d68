import: stage
threads:
  - music: {clip: sounds/meadow.ogg, fade: 2}
scene:
  distance:
    import: dusk
    children:
      +sky: {+sprite: {image: images/night.png}}
      -clouds:
      +mountains: {tint: "#6070b0"}
      +hills: {tint: "#6070b0"}
      +woods: {tint: "#8088b8"}
  map: {import: maps/hilltop.tmx, position: [0, 10], tint: "#a0a0d0"}
  fox: {import: fox-look, position: [14.8, -2]}
  beacon:
    position: [16.5, -0.5]
    sprite: images/beacon.png
    children:
      fire:
        position: [0, 1.4]
        sprite: {image: images/glow.png, color: "#f07a3c90", size: [9, 9], blend: add}
        particles: {rate: 110, area: [1, 0.1], spread: 25deg, speed: 2.4, lifetime: 0.9, variation: 0.6, size: 0.44,
                    end-scale: 0.15, colors: ["#fff3dc", "#ffd24e", "#f07a3c", "#b5482f"]}
  menu:
    import: menu
    +widget: {offset: [-60, 50], size: [480, 0]}
    visible: no
    threads:
      - wait: 1.5
      - set: {visible: yes}
      - tween: {property: widget.opacity, from: 0, to: 1, time: 0.5}
    children:
      heading: {text: {value: The beacon is lit!, size: 44, bold: yes, color: "#ffd24e"}}
      coins: {text: "Coins: {journey.coins}"}
      time: {text: "Time: {journey.time|0:00}"}
      falls: {text: "Falls: {journey.falls}"}
      leave: {text: Back to the title, button: {do: [scene: title]}}
