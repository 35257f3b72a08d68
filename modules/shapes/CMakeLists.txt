target_sources(diorama_modules PRIVATE outlines.c)
