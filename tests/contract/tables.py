"""Seeded tables with any options, and games played on them."""

from contextlib import suppress
from random import Random

from bluffhouse import Match, make_bot
from bluffhouse.bots.driver import next_move
from bluffhouse.core.options import BadOption, Cards, Choice, Counts, Flag, Numbers
from bluffhouse.core.registry import load_game

DICE, MARKET = "liars-dice", "wind-cloud-sun"


def _any_value(option, rng):
    if isinstance(option, Flag):
        return rng.random() < 0.5
    if isinstance(option, Choice):
        return rng.choice(option.values)
    if rng.random() < 0.6:
        return option.default
    if isinstance(option, Numbers):
        length = rng.randint(option.fewest, option.most)
        return [rng.randint(option.low, min(option.high, 20)) for _ in range(length)]
    if isinstance(option, Counts):
        return {kind: rng.randrange(3) for kind in option.default}
    if isinstance(option, Cards):
        return {
            f"Card{number}": {field: rng.randrange(4) for field in option.numbers}
            | {field: rng.choice((None, *values)) for field, values in option.choices.items()}
            for number in range(rng.randint(5, 8))
        }
    return rng.randint(option.low, min(option.high, 60))


def any_table(game, seed):
    rng = Random(seed)
    rules = load_game(game)
    players = rng.choice(rules.players)
    while True:
        options = {option.name: _any_value(option, rng) for option in rules.schema(players)}
        with suppress(BadOption):  # some values do not go together
            return Match(game, players, options, seed=seed)


def positions(match, level="random", seed=0):
    """Play to the end, stopping at each position, the last included."""
    rng = Random(seed)
    bots = {
        seat: make_bot(match.game.name, level, seed * 7 + seat) for seat in range(match.players)
    }
    yield match
    while not match.finished:
        match.play(*next_move(match, bots, rng))
        yield match


def many_positions(game, games):
    """Random play finds the odd corners, and sound play the long games."""
    for seed in range(games):
        yield from positions(any_table(game, seed), ("random", "easy")[seed % 2], seed)


def played(match, level="random", seed=0):
    *_, last = positions(match, level, seed)
    return last
