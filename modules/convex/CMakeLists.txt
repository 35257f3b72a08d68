# The geometry that physics works with. Chipmunk, which its 2D solver needs too, has no pkg-config file.
find_path(CHIPMUNK_INCLUDE chipmunk/chipmunk_private.h REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(diorama_modules PRIVATE ${sources})
target_include_directories(diorama_modules SYSTEM PRIVATE ${CHIPMUNK_INCLUDE})
target_link_libraries(diorama_modules PRIVATE ${CHIPMUNK_LIBRARY})
