pkg_check_modules(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(diorama_script OBJECT ${sources})
diorama_embed(diorama_script script_api_annotations api.lua)
# Touching a field takes several calls into Lua's library.
target_compile_options(diorama_script PRIVATE -fno-plt)
target_link_libraries(diorama_script PRIVATE diorama PkgConfig::LUA)
target_sources(diorama_modules PRIVATE $<TARGET_OBJECTS:diorama_script>)
target_link_libraries(diorama_modules PRIVATE PkgConfig::LUA Threads::Threads)
