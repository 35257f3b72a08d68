# The API's tests are written as a game's are.
add_test(NAME test_lua_api COMMAND diorama_command test ${CMAKE_CURRENT_SOURCE_DIR}/lua)
# The string patterns are compared with Lua's own.
target_link_libraries(test_lua_patterns PRIVATE PkgConfig::LUA)
