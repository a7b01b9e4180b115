"""The bots that play any dice game."""
