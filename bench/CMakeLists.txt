file(GLOB sources CONFIGURE_DEPENDS *.c rows/*.c)
add_executable(diorama-bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(diorama-bench PRIVATE diorama_window diorama_modules PkgConfig::LUA)
diorama_generate(diorama-bench systems)
diorama_embed(diorama-bench bench_systems systems/ecs/systems.yml)

# The peers are used where they are installed: in the usual places, or under CMAKE_PREFIX_PATH. The sanitizers
# are for our own code, so their build has no peers.
find_path(FLECS_HEADERS flecs.h)
find_library(FLECS_LIBRARY NAMES flecs_static flecs)
find_path(ENTT_HEADERS entt/entity/registry.hpp)
find_program(LOVE_PROGRAM love)

if(LOVE_PROGRAM AND NOT DIORAMA_SANITIZE)
  diorama_embed(diorama-bench love_script peers/love.lua)
  set_source_files_properties(rows/sprites.c PROPERTIES COMPILE_DEFINITIONS LOVE_PROGRAM="${LOVE_PROGRAM}")
endif()

if(FLECS_HEADERS AND FLECS_LIBRARY AND NOT DIORAMA_SANITIZE)
  # A library of its own, so that optimising it as a whole is not done again for each change to the engine.
  file(GLOB flecs_sources CONFIGURE_DEPENDS peers/flecs/*.c)
  add_library(bench_flecs SHARED EXCLUDE_FROM_ALL ${flecs_sources})
  target_include_directories(bench_flecs PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(bench_flecs SYSTEM PRIVATE ${FLECS_HEADERS})
  target_compile_options(bench_flecs PRIVATE -Wno-missing-field-initializers)
  target_link_libraries(bench_flecs PRIVATE ${FLECS_LIBRARY} Threads::Threads m)
  option(DIORAMA_FLECS_LTO "Optimise flecs together with its side of the benchmark" OFF)
  set_target_properties(bench_flecs PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${DIORAMA_FLECS_LTO})
  target_link_options(bench_flecs PRIVATE -Wl,--exclude-libs,ALL $<$<NOT:$<BOOL:${DIORAMA_FLECS_LTO}>>:-fno-lto>)
  target_link_libraries(diorama-bench PRIVATE bench_flecs)
endif()

if(ENTT_HEADERS AND NOT DIORAMA_SANITIZE)
  enable_language(CXX)
  add_library(bench_entt OBJECT EXCLUDE_FROM_ALL peers/entt.cpp)
  target_compile_features(bench_entt PRIVATE cxx_std_20)
  target_include_directories(bench_entt PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(bench_entt SYSTEM PRIVATE ${ENTT_HEADERS})
  target_link_libraries(diorama-bench PRIVATE bench_entt)
endif()

target_compile_definitions(diorama-bench PRIVATE
  HAS_FLECS=$<TARGET_EXISTS:bench_flecs> HAS_ENTT=$<TARGET_EXISTS:bench_entt>)
