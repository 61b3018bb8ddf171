"""What several views of the optimization page share."""
