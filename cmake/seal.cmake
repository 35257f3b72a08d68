# diorama_seal(NAME LIBRARY...) makes the target diorama::NAME: the static libraries as one object that shows only the
# public API, so that the engine's inner names cannot clash with those of a program that embeds it.
function(diorama_seal name)
  set(object "${PROJECT_BINARY_DIR}/diorama_${name}.o")
  list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
  add_custom_command(
    OUTPUT "${object}"
    COMMAND "${CMAKE_LINKER}" -r --whole-archive ${archives} -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${object}"
    DEPENDS ${ARGN}
    VERBATIM)
  add_custom_target(diorama_${name}_object DEPENDS "${object}")
  add_library(diorama_${name} INTERFACE)
  add_library(diorama::${name} ALIAS diorama_${name})
  add_dependencies(diorama_${name} diorama_${name}_object)
  # The libraries come after it only for their headers and for what they need themselves.
  target_link_libraries(diorama_${name} INTERFACE "${object}" ${ARGN})
endfunction()
