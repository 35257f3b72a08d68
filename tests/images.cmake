target_link_libraries(test_images PRIVATE PkgConfig::PNG)
