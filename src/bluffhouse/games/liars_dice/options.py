"""For the solver, until it reads the rule set."""

from bluffhouse.games.liars_dice.rules import Rules

SCHEMA = Rules.schema(2)[:-1]
Options = Rules
