# The kit's tests are written as a game's are.
add_test(NAME adventure_kit COMMAND diorama_command test ${CMAKE_CURRENT_SOURCE_DIR}/adventure)
add_test(NAME adventure_example COMMAND diorama_command test ${PROJECT_SOURCE_DIR}/examples/adventure)
