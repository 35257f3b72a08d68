# What bodies in 2D and in 3D share. Their geometry is in convex, and their solvers in physics2d and physics3d.
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(diorama_modules PRIVATE ${sources})
