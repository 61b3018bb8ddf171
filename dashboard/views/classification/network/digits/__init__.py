"""The pictures of handwritten digits: one network that reads them, and two kinds of network compared."""
