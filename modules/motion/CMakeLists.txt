target_sources(diorama_modules PRIVATE motion.c)
