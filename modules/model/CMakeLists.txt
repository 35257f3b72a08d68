# Assimp is not linked: only its headers are used, and importer.c loads it when a game first needs a model file.
find_path(ASSIMP_HEADERS assimp/cimport.h REQUIRED)
find_library(ASSIMP_LIBRARY assimp REQUIRED)
file(REAL_PATH ${ASSIMP_LIBRARY} assimp_file)
string(REGEX MATCH "libassimp\\.so\\.[0-9]+" assimp_name ${assimp_file})
pkg_check_modules(MODEL_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL cglm libxxhash)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(diorama_modules PRIVATE ${sources})
target_include_directories(diorama_modules SYSTEM PRIVATE ${ASSIMP_HEADERS} ${MODEL_LIBRARIES_INCLUDE_DIRS})
target_link_libraries(diorama_modules PRIVATE ${CMAKE_DL_LIBS} xxhash)
set_source_files_properties(importer.c TARGET_DIRECTORY diorama_modules
  PROPERTIES COMPILE_DEFINITIONS ASSIMP_NAME="${assimp_name}")
if(DIORAMA_SANITIZE)
  # A sanitizer can pass on Assimp's exceptions only if the C++ runtime was there when the program started.
  target_link_libraries(diorama_modules PRIVATE "-Wl,--push-state,--no-as-needed,-lstdc++,--pop-state")
endif()
