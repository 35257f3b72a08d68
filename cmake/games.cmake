# What a game that has C code needs from CMake.

# diorama_generate(TARGET GAME) runs `diorama gen` on the folder GAME before TARGET is built, and again when a
# declaration changes. TARGET's sources can then include "systems.h". A build that has no command of its own, such as
# one with DIORAMA_CORE_ONLY, names one in DIORAMA_PROGRAM.
function(diorama_generate target game)
  cmake_path(ABSOLUTE_PATH game NORMALIZE)
  set(program diorama_command)
  if(DIORAMA_PROGRAM)
    set(program "${DIORAMA_PROGRAM}")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_generated")
  set(headers std.h components.h messages.h steps.h services.h systems.h)
  list(TRANSFORM headers PREPEND "${folder}/")
  # It takes a few milliseconds and rewrites only what changed, so it always runs: the declarations may be anywhere in
  # the game's sources and kits.
  add_custom_target(${target}_headers
    COMMAND ${program} gen "${game}" --out "${folder}"
    BYPRODUCTS ${headers}
    COMMENT "Reading the declarations of ${target}"
    VERBATIM)
  add_dependencies(${target} ${target}_headers)
  target_include_directories(${target} PRIVATE "${folder}" "${game}")
endfunction()

# diorama_plugin(NAME GAME folder SOURCES file... [DESTINATION folder]) builds NAME.so with the game's generated headers,
# by default into the game's plugins/. Its target is NAME_plugin.
function(diorama_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 plugin "" "GAME;DESTINATION" SOURCES)
  cmake_path(ABSOLUTE_PATH plugin_GAME NORMALIZE)
  if(NOT plugin_DESTINATION)
    set(plugin_DESTINATION "${plugin_GAME}/plugins")
  endif()
  add_library(${name}_plugin MODULE ${plugin_SOURCES})
  set_target_properties(${name}_plugin PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${plugin_DESTINATION}")
  # The program that loads it has the engine's functions. A fused multiply-add would make play depend on the processor.
  if(NOT DIORAMA_INCLUDE_DIR)
    set(DIORAMA_INCLUDE_DIR "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../include")
  endif()
  target_include_directories(${name}_plugin PRIVATE "${DIORAMA_INCLUDE_DIR}")
  target_compile_options(${name}_plugin PRIVATE -ffp-contract=off -fno-math-errno)
  target_link_libraries(${name}_plugin PRIVATE m)
  diorama_generate(${name}_plugin "${plugin_GAME}")
endfunction()
