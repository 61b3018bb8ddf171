"""The user's own Python objects, put behind the same interfaces as the built-in algorithms."""
