"""What several estimation views share."""
