"""A game that exists only to prove that a game is one folder: call the coin that a rival hides."""
