# A build with sanitizers is not for installing or handing out.
if(NOT DIORAMA_SANITIZE)
  add_test(NAME installed
    COMMAND ${DIORAMA_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/shipping/installed.py ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
endif()
