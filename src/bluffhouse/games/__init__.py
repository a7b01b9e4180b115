"""One folder for each game, and `dice` for what the dice games share."""
