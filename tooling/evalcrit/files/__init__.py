"""Reading and writing files: encodings, YAML with positions, limits and atomic writes."""
