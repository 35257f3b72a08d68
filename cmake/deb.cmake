# `make package`. dpkg-shlibdeps finds what is linked, and deb-depends.cmake adds what is loaded by name.
set(CPACK_GENERATOR DEB)
# Debian's tools want an address, and the project has none. deb-depends.cmake puts the packager's in its place.
set(CPACK_PACKAGE_CONTACT "The Diorama authors <no-address@diorama.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "data-driven game engine")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A game is YAML or JSON that describes entities, and Lua or C that drives them.
This package has the diorama command, its kits and examples, and the
libraries and headers for embedding the engine.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
# libepoxy and SDL load OpenGL.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1")
get_property(CPACK_DIORAMA_LOADED GLOBAL PROPERTY DIORAMA_LOADED_FILES)
if(DIORAMA_CJK_FONT)
  list(APPEND CPACK_DIORAMA_LOADED ${DIORAMA_CJK_FONT})
endif()
set(CPACK_DIORAMA_STATIC ${needed_by_engine})
set(CPACK_DIORAMA_COMPILER ${CMAKE_C_COMPILER})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/deb-depends.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
install(FILES LICENSE TYPE DOC RENAME copyright)
include(CPack)
