target_link_libraries(test_lettering PRIVATE diorama_window test_pictures)
target_compile_definitions(test_lettering PRIVATE ANOTHER_FONT="${DIORAMA_FALLBACK_FONT}")
