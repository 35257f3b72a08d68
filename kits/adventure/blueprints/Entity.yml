comment: An entity with nothing but its id and its place in the tree.
