"""The compiled twin of the engine, and the batch simulator on it."""
