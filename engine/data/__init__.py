"""Reading tables and photos, built-in samples, and turning a table into model input."""
