comment: Another name for Thing.
import: Thing
