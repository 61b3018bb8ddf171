"""The experiments of the estimation page."""
