# Sets `archives` to the target and our static libraries that it links, and `needed` to all that those link from outside.
function(diorama_find_parts target)
  set(archives "")
  set(needed "")
  set(waiting ${target})
  while(waiting)
    list(POP_FRONT waiting item)
    set(links "")
    if(NOT TARGET "${item}")
      list(APPEND needed "${item}")
    else()
      get_target_property(imported ${item} IMPORTED)
      if(imported)
        get_target_property(links ${item} INTERFACE_LINK_LIBRARIES)
      else()
        list(APPEND archives ${item})
        get_target_property(links ${item} LINK_LIBRARIES)
      endif()
    endif()
    if(links)
      list(FILTER links EXCLUDE REGEX "^::@")
      list(APPEND waiting ${links})
    endif()
  endwhile()
  list(REMOVE_DUPLICATES archives)
  list(REMOVE_DUPLICATES needed)
  set(archives ${archives} PARENT_SCOPE)
  set(needed ${needed} PARENT_SCOPE)
endfunction()

# diorama_seal(NAME TARGET FILE) makes diorama::NAME and diorama::NAME_shared, as libFILE.a and libFILE.so. Both hold one
# object that shows only the public API, so that the engine's inner names cannot clash with those of a program.
function(diorama_seal name target file)
  diorama_find_parts(${target})
  set(object "${PROJECT_BINARY_DIR}/diorama_${name}.o")
  list(TRANSFORM archives REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE files)
  add_custom_command(
    OUTPUT "${object}"
    COMMAND "${CMAKE_LINKER}" -r --whole-archive ${files} -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${object}"
    DEPENDS ${archives}
    VERBATIM)
  add_custom_target(diorama_${name}_object DEPENDS "${object}")
  set_property(GLOBAL PROPERTY DIORAMA_NEEDED_BY_${name} ${needed})

  add_library(diorama_${name} STATIC EXCLUDE_FROM_ALL "${object}")
  add_library(diorama_${name}_shared SHARED EXCLUDE_FROM_ALL "${object}")
  foreach(kind ${name} ${name}_shared)
    add_library(diorama::${kind} ALIAS diorama_${kind})
    add_dependencies(diorama_${kind} diorama_${name}_object)
    set_target_properties(diorama_${kind} PROPERTIES OUTPUT_NAME ${file} LINKER_LANGUAGE C
      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    target_include_directories(diorama_${kind} INTERFACE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(diorama_${kind} PRIVATE ${needed} PUBLIC m)
  endforeach()
  set_target_properties(diorama_${name}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_options(diorama_${name}_shared PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map" LINKER:--no-undefined)
endfunction()
