target_sources(test_physics PRIVATE physics/regions.c physics/flat_characters.c)
target_sources(test_physics3d PRIVATE physics/deep_characters.c physics/deep_faults.c physics/sleep.c)
