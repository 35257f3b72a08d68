add_compile_options(${library_options})

# Modules see include/ and nothing of src/.
add_library(diorama_modules STATIC modules.c)
target_link_libraries(diorama_modules PUBLIC diorama)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
