# Few machines have these locales installed, so they are compiled from their sources.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
add_custom_command(OUTPUT ${locales}/tr_TR/LC_NUMERIC
  COMMAND ${CMAKE_COMMAND} -E make_directory ${locales}
  COMMAND localedef -i de_DE -f ISO-8859-1 ${locales}/de_DE
  COMMAND localedef -i tr_TR -f ISO-8859-9 ${locales}/tr_TR)
target_sources(test_odd_files PRIVATE ${locales}/tr_TR/LC_NUMERIC)
target_compile_definitions(test_odd_files PRIVATE DIORAMA_LOCALES="${locales}")
