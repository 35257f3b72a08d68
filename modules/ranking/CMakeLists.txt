target_sources(diorama_modules PRIVATE ranking.c)
