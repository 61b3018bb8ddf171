"""What several classification views have in common."""
