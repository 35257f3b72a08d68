position: $(at)
rotation: [0, $(heading), 20deg]
scale: [0.75, 0.75, 0.75]
model: {mesh: {source: models/bird.mesh}, material: {color: $(color), double-sided: yes, emissive: "#604020"}}
