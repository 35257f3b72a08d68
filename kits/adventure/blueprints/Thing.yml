comment: An entity in 2D space.
components: [transform]
