"""The readable engine: a round under any rule set."""
