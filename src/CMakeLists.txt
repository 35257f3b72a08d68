pkg_check_modules(CORE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1 mpack physfs libxxhash)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(diorama STATIC ${sources})
diorama_embed(diorama std_declarations schema/std.yml)
diorama_embed(diorama file_grammar tools/grammar.yml)
target_include_directories(diorama PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(diorama PRIVATE PkgConfig::CORE_LIBRARIES Threads::Threads ${CMAKE_DL_LIBS} PUBLIC m)
