"""Cross-validation: planning it, running it, and making it lie."""
