"""A rule set, the chances that follow from it, and its table of arrays."""
