# What `diorama pack` loads to write the archive; see writing.h.
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip>=1.6)
add_library(diorama_zip MODULE writing.c)
set_target_properties(diorama_zip PROPERTIES PREFIX "" OUTPUT_NAME diorama-zip)
target_include_directories(diorama_zip PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(diorama_zip PRIVATE PkgConfig::ZIP)
add_dependencies(diorama_command diorama_zip)
