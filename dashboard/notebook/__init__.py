"""The Python interface: every view as a function, and its run in a notebook."""
