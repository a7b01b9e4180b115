"""For the experts, until they read the rule set."""

from bluffhouse.games.dice.state import State, first_in, still_in

__all__ = ["State", "first_in", "still_in"]
