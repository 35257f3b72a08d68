# Only for `diorama gen`: rows/systems.c plays these declarations on its own stage.
game: {}
