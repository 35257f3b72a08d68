# The examples that have C code.
add_subdirectory(embed)
add_subdirectory(swarm)
