# These tests have the display's code linked in, where the command loads it.
add_library(test_pictures STATIC EXCLUDE_FROM_ALL display/picture.c)
target_include_directories(test_pictures PUBLIC display)
target_link_libraries(test_pictures PUBLIC test_support PkgConfig::RENDER_LIBRARIES)
foreach(name test_render test_devices test_window)
  target_link_libraries(${name} PRIVATE diorama_window test_pictures)
endforeach()
target_sources(test_render PRIVATE display/stage.c display/sprites.c display/effects.c display/depth.c)
target_link_libraries(test_run PRIVATE test_pictures)
foreach(name test_loop test_window)
  target_sources(${name} PRIVATE
    ${PROJECT_SOURCE_DIR}/app/loop.c ${PROJECT_SOURCE_DIR}/app/reloading.c ${PROJECT_SOURCE_DIR}/app/timings.c)
endforeach()
add_dependencies(tests diorama_display)
