add_dependencies(tests diorama-bench)
