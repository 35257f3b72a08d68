comment: The place from which an AudioPlayback is heard.
import: Thing
audio-emitter:
