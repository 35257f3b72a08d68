comment: The sentence, the bar of verbs and items, and the options of a conversation.
widget: {fill: both}
behaviors:
  showing: {source: adventure/interface.lua, on: {tick: show}}
triggers:
  - {on: [slot-saved, slot-loaded], do: [{set: {text.value: "= event.type == 'slot-saved' and 'Saved' or 'Loaded'"}, on: child(notice)}]}
  - {on: slot-failed, do: [{set: {text.value: "= event.saving and 'Could not save' or 'Nothing to load'"}, on: child(notice)}]}
  - {on: [slot-saved, slot-loaded, slot-failed], do: [{start: fade, on: child(notice)}]}
children:
  bottom:
    widget: {anchor: bottom, offset: [0, 10]}
    column: {gap: 6, align: center}
    children:
      sentence: {text: {size: 22, bold: yes, outline: 3}}
      bar:
        row: {gap: 18}
        panel: {padding: [12, 8], radius: 18}
        children:
          verbs: {row: {gap: 6}}
          items: {row: {gap: 6}}
  options:
    widget: {anchor: bottom, offset: [0, 10], size: [760, 0]}
    column: {gap: 4}
    panel: {padding: [10, 10], radius: 18}
    visible: no
  corner:
    widget: {anchor: top-right, offset: [-12, -12]}
    row: {gap: 6}
    children:
      notice:
        text: {size: 18, bold: yes, outline: 3}
        widget: {opacity: 0}
        threads:
          fade: [tween: {property: widget.opacity, from: 1, to: 0, time: 2, ease: in-quart}, set: {text.value: ""}]
      skip: {import: BarButton, +text: {value: Skip}, button: {send: skip}}
      save: {import: BarButton, +text: {value: Save}, button: {do: [save: adventure]}}
      load: {import: BarButton, +text: {value: Load}, button: {do: [load: adventure]}}
