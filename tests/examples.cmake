add_dependencies(tests embed swarm_plugin)
add_test(NAME platformer_tests COMMAND diorama_command test ${PROJECT_SOURCE_DIR}/examples/platformer)
add_test(NAME gallery_tests COMMAND diorama_command test ${PROJECT_SOURCE_DIR}/examples/gallery)
