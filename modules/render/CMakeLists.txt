pkg_check_modules(RENDER_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL epoxy SDL2_image)

# It is part of the display library, and so links to nothing of the engine: the program that loads that supplies it.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(diorama_render STATIC ${sources})
diorama_embed(diorama_render quad_vertex_shader quad.vert)
diorama_embed(diorama_render quad_fragment_shader quad.frag)
diorama_embed(diorama_render effect_fragment_shader effect.frag)
set_target_properties(diorama_render PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(diorama_render PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(diorama_render PUBLIC PkgConfig::RENDER_LIBRARIES m)
