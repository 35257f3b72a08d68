pkg_check_modules(TILEMAP_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(diorama_modules PRIVATE ${sources})
target_link_libraries(diorama_modules PRIVATE PkgConfig::TILEMAP_LIBRARIES)
