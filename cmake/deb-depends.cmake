# CPack runs this, for the fields of the .deb that depend on who builds it, and where.
if(NOT "$ENV{DEBFULLNAME}" STREQUAL "" AND "$ENV{DEBEMAIL}" MATCHES "^[^<>]+@[^<>]+$")
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
endif()

# Adds to a field the packages that hold some files.
function(add_owners field)
  string(REPLACE ", " ";" packages "${${field}}")
  foreach(file ${ARGN})
    # By its last two parts, since Debian lists some files under /lib that are in /usr/lib.
    get_filename_component(folder "${file}" DIRECTORY)
    get_filename_component(folder "${folder}" REALPATH)
    get_filename_component(folder "${folder}" NAME)
    get_filename_component(name "${file}" NAME)
    list(APPEND patterns "*/${folder}/${name}")
  endforeach()
  execute_process(COMMAND dpkg-query --search ${patterns} OUTPUT_VARIABLE lines COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "[:,][^\n]*\n" ";" owners "${lines}")
  list(APPEND packages ${owners})
  list(REMOVE_DUPLICATES packages)
  list(JOIN packages ", " packages)
  set(${field} "${packages}" PARENT_SCOPE)
endfunction()

add_owners(CPACK_DEBIAN_PACKAGE_DEPENDS ${CPACK_DIORAMA_LOADED})

# Only a program that links the static libraries needs their libraries' development files.
foreach(flag ${CPACK_DIORAMA_STATIC})
  string(REGEX REPLACE "^-l" "lib" name "${flag}")
  execute_process(COMMAND "${CPACK_DIORAMA_COMPILER}" -print-file-name=${name}.so
    OUTPUT_VARIABLE file OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(IS_ABSOLUTE "${file}")
    list(APPEND static_files "${file}")
  endif()
endforeach()
add_owners(CPACK_DEBIAN_PACKAGE_SUGGESTS ${static_files})
