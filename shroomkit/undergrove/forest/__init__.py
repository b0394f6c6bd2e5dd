"""The forest: its grid, the tiles on it, and its graph."""
