target_sources(test_models PRIVATE models/rig.c models/written_meshes.c models/clips.c)
