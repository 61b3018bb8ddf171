"""From a table to an honest model: seal a test set, race, tune, pick, and only then test."""
