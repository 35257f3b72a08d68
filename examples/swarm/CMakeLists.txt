if(COMMAND diorama_plugin)
  # Within the engine's build it goes beside the command, where that looks after the game's own plugins/.
  diorama_plugin(swarm GAME . SOURCES swarm.c DESTINATION ${PROJECT_BINARY_DIR}/plugins)
  return()
endif()

# On its own: cmake -B build && cmake --build build. Add -DDIORAMA=THE_ENGINES_FOLDER if that is not installed.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
project(swarm C)
if(DIORAMA)
  set(DIORAMA_PROGRAM ${DIORAMA}/build/diorama CACHE FILEPATH "The diorama command")
  include(${DIORAMA}/cmake/games.cmake)
else()
  find_package(diorama REQUIRED)
endif()
diorama_plugin(swarm GAME . SOURCES swarm.c)
