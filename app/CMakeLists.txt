file(GLOB sources CONFIGURE_DEPENDS *.c editor/*.c)
add_executable(diorama_command ${sources})
# It exports all of the API, for the shared libraries that it loads.
set_target_properties(diorama_command PROPERTIES OUTPUT_NAME diorama ENABLE_EXPORTS ON)
target_link_libraries(diorama_command PRIVATE -Wl,--whole-archive diorama -Wl,--no-whole-archive diorama_modules ${CMAKE_DL_LIBS})

add_subdirectory(editor)

add_subdirectory(zip)

# What `pack --standalone` must take from the system, as lists of C strings.
foreach(list LOADED_NAMES CREDITED_FILES)
  get_property(items GLOBAL PROPERTY DIORAMA_${list})
  list(TRANSFORM items REPLACE "(.+)" "\"\\1\",")
  list(JOIN items "" items)
  set_property(SOURCE pack_player.c APPEND PROPERTY COMPILE_DEFINITIONS "${list}=${items}")
endforeach()
set_property(SOURCE pack_player.c APPEND PROPERTY COMPILE_DEFINITIONS CJK_FONT="${DIORAMA_CJK_FONT}")

# The command looks for the kits, the examples and its licence beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_BINARY_DIR}/LICENSE SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kits ${PROJECT_BINARY_DIR}/kits SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/example-games SYMBOLIC)
