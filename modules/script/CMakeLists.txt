pkg_check_modules(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(diorama_script OBJECT ${sources})
# Touching a field takes several calls into Lua's library.
target_compile_options(diorama_script PRIVATE -fno-plt)
target_link_libraries(diorama_script PRIVATE diorama PkgConfig::LUA)
target_sources(diorama_modules PRIVATE $<TARGET_OBJECTS:diorama_script>)
target_link_libraries(diorama_modules PRIVATE PkgConfig::LUA Threads::Threads)

# Users get the API's definitions as one file.
set(definitions "---@meta\n")
foreach(part values entities events game scenes models picture draw gui saves input navigation picking physics random
    log sound tiles testing)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api/${part}.lua)
  file(READ api/${part}.lua text)
  string(REPLACE "---@meta\n" "" text "${text}")
  string(APPEND definitions "${text}")
endforeach()
file(GENERATE OUTPUT api.lua CONTENT "${definitions}")
diorama_embed(diorama_script script_api_annotations ${CMAKE_CURRENT_BINARY_DIR}/api.lua)
