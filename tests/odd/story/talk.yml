game:
  topics:
    waiter:
      options:
        - {text: "Un thé.", reply: Voilà.}
        - {text: Goodbye., leave: yes}
