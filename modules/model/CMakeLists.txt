# Assimp is not linked: only its headers are used, and importer.c loads it when a game first needs a model file.
find_path(ASSIMP_HEADERS assimp/cimport.h REQUIRED)
diorama_load_later(importer.c ASSIMP_NAME assimp)
pkg_check_modules(MODEL_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL cglm libxxhash)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(diorama_modules PRIVATE ${sources})
target_include_directories(diorama_modules SYSTEM PRIVATE ${ASSIMP_HEADERS} ${MODEL_LIBRARIES_INCLUDE_DIRS})
target_link_libraries(diorama_modules PRIVATE ${CMAKE_DL_LIBS} xxhash)
find_file(CGLM_HEADER cglm/cglm.h HINTS ${MODEL_LIBRARIES_INCLUDE_DIRS} REQUIRED)
diorama_credit(${CGLM_HEADER})
if(DIORAMA_SANITIZE)
  # A sanitizer can pass on Assimp's exceptions only if the C++ runtime was there when the program started.
  target_link_libraries(diorama_modules PRIVATE "-Wl,--push-state,--no-as-needed,-lstdc++,--pop-state")
endif()
