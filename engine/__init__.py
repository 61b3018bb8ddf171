"""The maths and the data reading: NumPy only on the outside, usable alone from a notebook."""
