"""What several views of dimensionality draw alike."""
