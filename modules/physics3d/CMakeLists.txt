# ODE and the C++ library behind it are loaded when a game first needs them, so only its name is built in.
pkg_check_modules(ODE REQUIRED ode)
find_library(ODE_LIBRARY ode HINTS ${ODE_LIBRARY_DIRS} REQUIRED)
file(REAL_PATH "${ODE_LIBRARY}" file)
cmake_path(GET file FILENAME name)
string(REGEX REPLACE "(\\.so\\.[0-9]+).*" "\\1" name "${name}")

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(diorama_modules PRIVATE ${sources})
set_source_files_properties(ode.c TARGET_DIRECTORY diorama_modules PROPERTIES COMPILE_DEFINITIONS ODE_FILE="${name}")
target_include_directories(diorama_modules SYSTEM PRIVATE ${ODE_INCLUDE_DIRS})
target_link_libraries(diorama_modules PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
