type: Floor
