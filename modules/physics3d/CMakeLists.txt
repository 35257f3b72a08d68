# ODE and the C++ library behind it are loaded when a game first needs them, so only its name is built in.
pkg_check_modules(ODE REQUIRED ode)
diorama_load_later(ode.c ODE_FILE ode ${ODE_LIBRARY_DIRS})

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(diorama_modules PRIVATE ${sources})
target_include_directories(diorama_modules SYSTEM PRIVATE ${ODE_INCLUDE_DIRS})
target_link_libraries(diorama_modules PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
