# Only its headers: the command starts faster without SDL.
pkg_check_modules(DECODER REQUIRED SDL2_image)
diorama_load_later(decoding.c DECODER_FILE SDL2_image ${DECODER_LIBRARY_DIRS})
# FreeType loads it at the start in any case.
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET GLOBAL libpng)

target_sources(diorama_modules PRIVATE decoding.c png_decoding.c)
target_include_directories(diorama_modules SYSTEM PRIVATE ${DECODER_INCLUDE_DIRS})
target_link_libraries(diorama_modules PRIVATE PkgConfig::PNG ${CMAKE_DL_LIBS})
