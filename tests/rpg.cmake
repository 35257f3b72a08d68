# The kit's tests are written as a game's are.
add_test(NAME test_rpg_kit COMMAND diorama_command test ${CMAKE_CURRENT_SOURCE_DIR}/rpg)
add_test(NAME village_check COMMAND diorama_command check --strict ${PROJECT_SOURCE_DIR}/examples/village)
# The village takes too long under a sanitizer, where the tests above cover the same code.
if(NOT DIORAMA_SANITIZE)
  add_test(NAME village_tests COMMAND diorama_command test ${PROJECT_SOURCE_DIR}/examples/village)
endif()
target_link_libraries(test_kits PRIVATE test_pictures)
