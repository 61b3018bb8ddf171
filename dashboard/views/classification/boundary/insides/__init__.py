"""What each model shows of itself beside the map."""
