pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support})
target_include_directories(test_support PUBLIC support)
target_link_libraries(test_support PUBLIC diorama_modules PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC
  DIORAMA_SOURCE="${PROJECT_SOURCE_DIR}" DIORAMA_COMMAND="${PROJECT_BINARY_DIR}/diorama")

add_custom_target(tests)
add_dependencies(tests diorama_command)

# Each test_NAME.c is a program, and each test_NAME.py a script that gets the command's path.
file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(program ${programs})
  cmake_path(GET program STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${program})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# The distribution's own Python, which is the one that its python3-* packages are for.
find_program(DIORAMA_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(DIORAMA_PYTHON python3)
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND ${DIORAMA_PYTHON} -B ${script} ${PROJECT_BINARY_DIR}/diorama)
endforeach()

file(GLOB extras CONFIGURE_DEPENDS *.cmake)
foreach(extra ${extras})
  include(${extra})
endforeach()
