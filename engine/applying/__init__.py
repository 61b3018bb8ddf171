"""Using a trained model on rows that it has not seen."""
