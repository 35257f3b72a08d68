+topics:
  moth:
    options:
      - text: What happened to the lamp?
        once: yes
        reply: I hugged it.
        do: [say: Oh., reply: It was a very long hug.]
      - text: Are you really the keeper?
        once: yes
        reply: Nobody else wanted the job as much.
      - {text: What do we need?, lacks: [fireflies], reply: Something bright. Something hug-proof. Try the quay.}
      - {text: I've brought fireflies., has: [fireflies], reply: "Into the lens with them, before I do something silly."}
      - {text: I'll see to it., leave: yes}
