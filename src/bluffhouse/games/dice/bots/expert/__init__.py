"""The expert: solved endgames, and trained networks elsewhere."""
