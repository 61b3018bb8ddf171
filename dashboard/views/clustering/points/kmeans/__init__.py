"""The pictures of k-means on points."""
