+topics:
  bosun:
    options:
      - text: The lighthouse has gone out!
        once: yes
        reply: Has it? I thought I was blinking.
      - text: Can I borrow your raft?
        unless: [knows-about-tea]
        reply: Not during my tea break.
        do:
          - say: You haven't got any tea.
          - reply: That's why it's taken since Tuesday.
          - learn: knows-about-tea
      - text: About this tea...
        when: [knows-about-tea]
        unless: [ferry-runs]
        next: tea
      - text: Where would I find a new light?
        lacks: [fireflies]
        reply: That bush has been showing off all evening.
      - {text: "Goodbye, Bosun.", reply: Mind the wet bit. It goes on for miles., leave: yes}
  tea:
    options:
      - {text: Milk?, once: yes, reply: From a COW? Revolting.}
      - {text: Sugar?, once: yes, reply: "With these teeth?"}
      - text: How do you take it?
        reply: Same as anyone. One kipper.
        do: [learn: knows-about-kipper]
        next: bosun
