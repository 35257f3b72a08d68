# On its own, with the engine installed: cmake -B build && cmake --build build && build/embed .
if(NOT TARGET diorama::core)
  cmake_minimum_required(VERSION 3.22)
  project(embed C)
  find_package(diorama REQUIRED)
endif()
add_executable(embed embed.c)
target_link_libraries(embed PRIVATE diorama::core)
