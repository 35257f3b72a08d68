# What bodies in 2D and in 3D share. Their geometry and their solvers are in physics2d and physics3d.
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(diorama_modules PRIVATE ${sources})
