import: stage
+sprite: {image: images/bay.svg}
threads: [music: {clip: sounds/waltz.ogg, fade: 1}]
scene:
  card:
    import: card
    children:
      +heading: {+text: {value: The Mizzle Light}}
      +motto: {+text: {value: A very short emergency at sea}}
      begin:
        import: card-button
        +text: {value: Begin}
        # The ending loads this save to start again.
        button: {do: [save: beginning, go: quay]}
      continue:
        import: card-button
        +text: {value: Continue}
        button: {do: [load: adventure]}
        visible: no
        threads:
          - set: {visible: "= #saves.list() > 1"}
      quit: {import: card-button, +text: {value: Quit}, button: {do: [quit: yes]}}
