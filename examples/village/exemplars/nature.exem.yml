Oak:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/nature.glb#Oak", y_rotation_variance: 360, scale_variance: 0.35}]
    scenery::Colliders: [{shape: cylinder, size: [0.25, 1, 0.25]}]
Maple:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/nature.glb#Maple", y_rotation_variance: 360, scale_variance: 0.35}]
    scenery::Colliders: [{shape: cylinder, size: [0.25, 1, 0.25]}]
Pine:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/nature.glb#Pine", y_rotation_variance: 360, scale_variance: 0.35}]
    scenery::Colliders: [{shape: cylinder, size: [0.25, 1, 0.25]}]
Bush:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/nature.glb#Bush", y_rotation_variance: 360, scale_variance: 0.35}]
    scenery::Colliders: [{shape: cylinder, size: [0.4, 0.4, 0.4]}]
Boulder:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/nature.glb#Boulder", y_rotation_variance: 360, scale_variance: 0.35}]
    scenery::Colliders: [{shape: cylinder, size: [0.4, 0.4, 0.4]}]
Flowers:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/nature.glb#Flowers", y_rotation_variance: 360, scale_variance: 0.35}]
Reeds:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/nature.glb#Reeds", y_rotation_variance: 360, scale_variance: 0.35}]
Crystal:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/nature.glb#Crystal", y_rotation_variance: 360, scale_variance: 0.35}]
    scenery::Colliders: [{shape: cylinder, size: [0.3, 0.5, 0.3]}]
    scenery::LightSource: {offset: [0, 1.3, 0], radius: 4.5, color: "#6fe6e0", intensity: 1.6}
Island:
  type: Fixt
  aspects:
    scenery::Models: [{asset: "models/nature.glb#Island"}]
