# Its time goes on a validator in Python, and test_new has the command write schemas under a sanitizer.
if(DIORAMA_SANITIZE)
  set_tests_properties(test_json_schema PROPERTIES DISABLED ON)
endif()
