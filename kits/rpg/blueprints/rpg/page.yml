comment: Dark ink, for a window that shows a document.
threads:
  - {set: {text.color: "#6b3226"}, on: child(title)}
  - {set: {text.color: "#3a2c24"}, on: child(text)}
