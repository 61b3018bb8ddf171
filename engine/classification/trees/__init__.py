"""Decision trees, and the forests and boosted sums that are made of them."""
