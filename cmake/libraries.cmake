# What the engine takes from the system besides the libraries that it links. Modules say so here, and the .deb and
# `diorama pack --standalone` follow.

# diorama_load_later(SOURCE MACRO LIBRARY [HINT...]) is for a library that a source of diorama_modules loads when a game
# first needs it. MACRO is the name to load it by.
function(diorama_load_later source macro library)
  find_library(${macro}_PATH ${library} HINTS ${ARGN} REQUIRED)
  file(REAL_PATH "${${macro}_PATH}" file)
  cmake_path(GET file FILENAME name)
  string(REGEX REPLACE "(\\.so\\.[0-9]+).*" "\\1" name "${name}")
  set_property(SOURCE ${source} TARGET_DIRECTORY diorama_modules APPEND PROPERTY COMPILE_DEFINITIONS ${macro}="${name}")
  set_property(GLOBAL APPEND PROPERTY DIORAMA_LOADED_NAMES "${name}")
  set_property(GLOBAL APPEND PROPERTY DIORAMA_LOADED_FILES "${file}")
endfunction()

# diorama_credit(FILE...) names files that are compiled into the engine, whose licences must go where it goes.
function(diorama_credit)
  set_property(GLOBAL APPEND PROPERTY DIORAMA_CREDITED_FILES ${ARGN})
endfunction()
