"""The experiments of the optimization page."""
