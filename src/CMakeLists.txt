pkg_check_modules(CORE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1 mpack physfs minizip zlib libxxhash)
add_compile_options(${library_options})

# The lowest layers are compiled apart, since a tool of the build uses them too.
file(GLOB lowest CONFIGURE_DEPENDS base/*.c document/*.c files/disk.c files/paths.c)
add_library(diorama_documents OBJECT ${lowest})
target_include_directories(diorama_documents PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(diorama_documents PUBLIC PkgConfig::CORE_LIBRARIES Threads::Threads m)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(REMOVE_ITEM sources ${lowest})
add_library(diorama STATIC ${sources} $<TARGET_OBJECTS:diorama_documents>)
diorama_embed(diorama file_grammar tools/grammar.yml)
target_include_directories(diorama PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(diorama PRIVATE PkgConfig::CORE_LIBRARIES Threads::Threads ${CMAKE_DL_LIBS} PUBLIC m)

if(CMAKE_CROSSCOMPILING)
  diorama_embed(diorama std_declarations schema/std.yml)
else()
  add_executable(diorama_precompile precompile.c)
  set_target_properties(diorama_precompile PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(diorama_precompile PRIVATE diorama_documents)
  add_custom_command(
    OUTPUT std.json
    COMMAND diorama_precompile ${CMAKE_CURRENT_SOURCE_DIR}/schema/std.yml std.json
    DEPENDS diorama_precompile schema/std.yml
    VERBATIM)
  diorama_embed(diorama std_declarations ${CMAKE_CURRENT_BINARY_DIR}/std.json)
endif()
