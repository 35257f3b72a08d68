# The page is the same in every build, so a browser tries it only with the quick one.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT DIORAMA_SANITIZE)
  add_test(NAME test_editor_page
    COMMAND ${CMAKE_COMMAND} -E env DIORAMA=${PROJECT_BINARY_DIR}/diorama node ${CMAKE_CURRENT_SOURCE_DIR}/editor/all.js)
  set_tests_properties(test_editor_page PROPERTIES COST 100 TIMEOUT 600)
endif()
