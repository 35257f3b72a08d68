pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(diorama_window OBJECT ${sources})
set_target_properties(diorama_window PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(diorama_window PUBLIC diorama_render PkgConfig::SDL2)

# What `diorama run` loads when it has something to draw; see include/diorama/display.h.
add_library(diorama_display MODULE)
set_target_properties(diorama_display PROPERTIES PREFIX "" OUTPUT_NAME diorama-display)
target_link_libraries(diorama_display PRIVATE diorama_window)
