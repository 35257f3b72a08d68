graphics:
  resolution: 720p
  vsync: Yes
telemetry:
  profiling: No  # Yes logs the time that ticks and frames take
