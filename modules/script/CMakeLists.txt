pkg_check_modules(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(diorama_script OBJECT ${sources})
diorama_embed(diorama_script script_api_annotations api.lua)
target_link_libraries(diorama_script PRIVATE diorama PkgConfig::LUA)
target_sources(diorama_modules PRIVATE $<TARGET_OBJECTS:diorama_script>)
target_link_libraries(diorama_modules PRIVATE PkgConfig::LUA Threads::Threads)
