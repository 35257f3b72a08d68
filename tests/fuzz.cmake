add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL
  fuzz/targets.c fuzz/readers.c fuzz/games.c fuzz/stored.c fuzz/requests.c
  ${PROJECT_SOURCE_DIR}/app/protocol.c ${PROJECT_SOURCE_DIR}/app/methods.c)
target_link_libraries(fuzz_targets PUBLIC diorama_modules)
target_compile_definitions(fuzz_targets PRIVATE FUZZED_GAME="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/game")
target_link_libraries(test_fuzzed PRIVATE fuzz_targets)

# It links only in the `fuzz` preset, which has libFuzzer.
add_executable(diorama-fuzz EXCLUDE_FROM_ALL fuzz/main.c)
set_target_properties(diorama-fuzz PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(diorama-fuzz PRIVATE fuzz_targets)
target_link_options(diorama-fuzz PRIVATE -fsanitize=fuzzer)
