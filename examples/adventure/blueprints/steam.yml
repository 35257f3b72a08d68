particles:
  image: images/spark.svg
  rate: 4
  lifetime: 2
  speed: 0.35
  spread: 25deg
  size: 0.3
  end-scale: 3
  colors: ["#ffffff00", "#fff1e060", "#ffffff00"]
  layer: 1
