"""What several clustering views share."""
