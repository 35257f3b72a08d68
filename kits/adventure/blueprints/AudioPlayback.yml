comment: A sound. It is heard from its `emitter`, or else everywhere.
audio-playback:
