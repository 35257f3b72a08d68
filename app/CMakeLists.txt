file(GLOB sources CONFIGURE_DEPENDS *.c editor/*.c)
add_executable(diorama_command ${sources})
# It exports all of the API, for the shared libraries that it loads.
set_target_properties(diorama_command PROPERTIES OUTPUT_NAME diorama ENABLE_EXPORTS ON)
target_link_libraries(diorama_command PRIVATE -Wl,--whole-archive diorama -Wl,--no-whole-archive diorama_modules ${CMAKE_DL_LIBS})

add_subdirectory(editor)

# The command looks for the kits and the examples beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kits ${PROJECT_BINARY_DIR}/kits SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/example-games SYMBOLIC)
