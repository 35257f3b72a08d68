pkg_check_modules(TEXT_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL freetype2 harfbuzz fribidi libunibreak)

# Each is a cache variable, for systems that keep their fonts elsewhere.
set(folders /usr/share/fonts/truetype /usr/share/fonts /usr/local/share/fonts)
set(suffixes open-sans dejavu droid TTF)
find_file(DIORAMA_FONT OpenSans-Semibold.ttf PATHS ${folders} PATH_SUFFIXES ${suffixes} REQUIRED)
find_file(DIORAMA_BOLD_FONT OpenSans-ExtraBold.ttf PATHS ${folders} PATH_SUFFIXES ${suffixes} REQUIRED)
find_file(DIORAMA_FALLBACK_FONT DejaVuSans.ttf PATHS ${folders} PATH_SUFFIXES ${suffixes} REQUIRED)
find_file(DIORAMA_CJK_FONT DroidSansFallbackFull.ttf PATHS ${folders} PATH_SUFFIXES ${suffixes})
diorama_credit(${DIORAMA_FONT} ${DIORAMA_BOLD_FONT} ${DIORAMA_FALLBACK_FONT})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(diorama_ui OBJECT ${sources})
set_source_files_properties(fonts.c PROPERTIES
  COMPILE_DEFINITIONS "FONT=\"${DIORAMA_FONT}\";BOLD_FONT=\"${DIORAMA_BOLD_FONT}\";FALLBACK_FONT=\"${DIORAMA_FALLBACK_FONT}\";CJK_FONT=\"${DIORAMA_CJK_FONT}\""
  OBJECT_DEPENDS "${DIORAMA_FONT};${DIORAMA_BOLD_FONT};${DIORAMA_FALLBACK_FONT}")
target_link_libraries(diorama_ui PRIVATE diorama PkgConfig::TEXT_LIBRARIES)
target_sources(diorama_modules PRIVATE $<TARGET_OBJECTS:diorama_ui>)
target_link_libraries(diorama_modules PRIVATE PkgConfig::TEXT_LIBRARIES)
