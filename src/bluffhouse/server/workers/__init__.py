"""Bots and the coach. What is slow, or somebody else's code, runs in a worker process."""
