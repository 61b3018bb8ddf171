"""Side-by-side measurements against peers. Run them with scripts/bench."""
