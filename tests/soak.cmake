add_executable(diorama-soak EXCLUDE_FROM_ALL soak/main.c soak/meter.c)
set_target_properties(diorama-soak PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(diorama-soak PRIVATE
  -Wl,--whole-archive diorama -Wl,--no-whole-archive diorama_modules PkgConfig::LUA)
target_link_options(diorama-soak PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=lua_newstate)
target_compile_definitions(diorama-soak PRIVATE
  DIORAMA_KITS="${PROJECT_SOURCE_DIR}/kits" DIORAMA_PLUGINS="${PROJECT_BINARY_DIR}/plugins")
add_dependencies(diorama-soak swarm_plugin)
add_dependencies(tests diorama-soak)

# `make soak` plays an hour of every example.
foreach(example starter platformer)
  add_test(NAME soak_${example} COMMAND diorama-soak 1440 ${PROJECT_SOURCE_DIR}/examples/${example})
  set_tests_properties(soak_${example} PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
endforeach()

# Counting allocations gains nothing from a sanitizer, under which these would be slow.
if(NOT DIORAMA_SANITIZE)
  foreach(example adventure gallery orrery swarm village)
    add_test(NAME steady_${example} COMMAND diorama-soak 0 ${PROJECT_SOURCE_DIR}/examples/${example})
  endforeach()
endif()
