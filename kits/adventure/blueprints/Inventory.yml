comment: A list of items. Import it, attach it, or make it a child, and any entity holds things.
inventory:
