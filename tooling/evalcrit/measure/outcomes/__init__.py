"""How trials ended."""
