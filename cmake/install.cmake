# `cmake --install`. No installed file names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(staged ${PROJECT_BINARY_DIR}/install)
set(own_folder ${CMAKE_INSTALL_LIBDIR}/diorama)
set(data_folder ${CMAKE_INSTALL_DATADIR}/diorama)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/diorama)
file(MAKE_DIRECTORY ${staged})

# The way from one installed folder to another.
function(diorama_way variable from to)
  cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from} OUTPUT_VARIABLE ${variable})
  set(${variable} ${${variable}} PARENT_SCOPE)
endfunction()

function(diorama_install_link folder name target)
  diorama_way(way ${folder} ${target})
  file(CREATE_LINK ${way} ${staged}/${name} SYMBOLIC)
  install(FILES ${staged}/${name} DESTINATION ${folder})
endfunction()

# Installs what the command prints when it is given these arguments.
function(diorama_install_output name folder)
  add_custom_command(OUTPUT ${staged}/${name} COMMAND diorama_command ${ARGN} > ${staged}/${name} DEPENDS diorama_command)
  target_sources(diorama_installed PRIVATE ${staged}/${name})
  install(FILES ${staged}/${name} DESTINATION ${folder})
endfunction()

# Each library in this folder and below that is made to be loaded.
function(diorama_install_modules folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL MODULE_LIBRARY)
      install(TARGETS ${target} DESTINATION ${own_folder})
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner ${folders})
    diorama_install_modules(${inner})
  endforeach()
endfunction()

function(diorama_install_library name description)
  get_target_property(file diorama_${name} OUTPUT_NAME)
  add_dependencies(diorama_installed diorama_${name} diorama_${name}_shared)
  install(TARGETS diorama_${name} diorama_${name}_shared)
  # What the static library needs goes by name, since another machine may keep it elsewhere.
  get_property(needed GLOBAL PROPERTY DIORAMA_NEEDED_BY_${name})
  list(TRANSFORM needed REPLACE "^.*/lib([^/]+)\\.(so|a)$" "\\1")
  list(TRANSFORM needed PREPEND -l REGEX "^[^-]")
  list(REMOVE_DUPLICATES needed)
  set(needed_by_${name} "${needed}" PARENT_SCOPE)
  list(JOIN needed " " needed)
  foreach(folder INCLUDEDIR DATADIR)
    diorama_way(way_to_${folder} ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_${folder}})
  endforeach()
  configure_file(cmake/diorama.pc.in ${staged}/${file}.pc @ONLY)
  install(FILES ${staged}/${file}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

add_custom_target(diorama_installed ALL)
install(DIRECTORY include/diorama TYPE INCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
diorama_install_library(core "The core of the Diorama game engine")

if(NOT DIORAMA_CORE_ONLY)
  diorama_install_library(engine "The Diorama game engine, with Lua and its other modules")

  # The command finds all else beside its real file, as it does in the build's folder.
  install(TARGETS diorama_command DESTINATION ${own_folder})
  install(FILES LICENSE DESTINATION ${own_folder})
  diorama_install_modules(${PROJECT_SOURCE_DIR}/modules)
  diorama_install_modules(${PROJECT_SOURCE_DIR}/app)
  diorama_install_link(${CMAKE_INSTALL_BINDIR} diorama ${own_folder}/diorama)
  diorama_install_link(${own_folder} kits ${data_folder}/kits)
  diorama_install_link(${own_folder} example-games ${data_folder}/examples)
  install(DIRECTORY kits examples DESTINATION ${data_folder}
    REGEX "/(\\.[^/]*|build|plugins|examples/CMakeLists\\.txt)$" EXCLUDE)

  if(NOT CMAKE_CROSSCOMPILING)
    diorama_install_output(diorama.1 ${CMAKE_INSTALL_MANDIR}/man1 man)
    diorama_install_output(diorama.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completions bash)
    diorama_install_output(_diorama ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions completions zsh)
    diorama_install_output(diorama.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completions fish)
  endif()
endif()

foreach(folder INCLUDEDIR DATADIR)
  diorama_way(way_to_${folder} ${package_folder} ${CMAKE_INSTALL_${folder}})
endforeach()
configure_file(cmake/diorama-config.cmake.in ${staged}/diorama-config.cmake @ONLY)
write_basic_package_version_file(${staged}/diorama-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${staged}/diorama-config.cmake ${staged}/diorama-config-version.cmake cmake/games.cmake
  DESTINATION ${package_folder})

if(NOT DIORAMA_CORE_ONLY)
  include(cmake/deb.cmake)
endif()
