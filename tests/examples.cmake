add_dependencies(tests embed swarm_plugin)
