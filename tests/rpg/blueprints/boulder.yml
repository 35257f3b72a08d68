scenery::Models: [{asset: "rocks.glb#Boulder"}]
scenery::Colliders: [{shape: sphere, size: [1, 1, 1]}]
