"""The public tree of a round between two players, and what searches it."""
