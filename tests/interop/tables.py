"""Tables that cover every player count and each option, and ways to play at them."""

from random import Random

import pytest

DICE, MARKET = "liars-dice", "wind-cloud-sun"
SPECIALS = ("port", "big", "tax", "black", "free")
# The names hold all the punctuation that means something in a game string.
ODD_MARKETS = {
    "夜市": {"corn": 20, "sugar": 0, "dye": 3},
    "a,b=(c)": {"corn": 1, "sugar": 2, "dye": 3, "bazaar": "x"},
    "50%2C;off:": {"corn": 0, "sugar": 0, "dye": 0, "bazaar": "triangle"},
    "7": {"corn": 2, "sugar": 2, "dye": 1},
    "sun": {"corn": 1, "sugar": 1, "dye": 1},
    "[State]|#/\\n)": {"corn": 3, "sugar": 1, "dye": 0},
}
OPTIONS = {
    DICE: [
        {},
        {"dice": 1},
        {"penalty": "one"},
        {"exact": "transfer"},
        {"exact": "challenger"},
        {"reroll": True},
        {"calza": True},
        {"opener": "winner"},
        {"opener": "loser"},
        {"cap": True, "exact": "transfer", "calza": True, "reroll": True, "dice": 2},
    ],
    MARKET: [
        {},
        {"balance": True},
        {"hidden_markets": True},
        {"rounds": 1},
        {"bank": 7},
        {"specials": dict.fromkeys(SPECIALS, 0), "rounds": 3},
        {"specials": {"port": 20, "tax": 0}, "rounds": 3},
        {"markets": ODD_MARKETS, "hidden_markets": True, "bank": 1000, "rounds": 3},
    ],
}
PLAYERS = {DICE: range(2, 7), MARKET: range(3, 5)}

EVERY_TABLE = [
    (game, n, options) for game in OPTIONS for n in PLAYERS[game] for options in OPTIONS[game]
]
EVERY_TABLE += [
    ("dudo", 2, {"hands": [1, 3]}),
    ("dudo", 3, {"dice": 2, "calza": True, "spot_on": True, "raises": "strict"}),
    ("dudo", 8, {"dice": 6, "hands": [6, *[1] * 7], "ones": "wild"}),
    ("dahua", 2, {"zhai": "off"}),
    ("dahua", 4, {"zhai": "plus-two", "straight": "zero", "jump": True, "doubling": True}),
    ("dahua", 8, {"dice": 6, "ending": "first-out"}),
    (DICE, 3, {"hands": [1, 5, 2]}),
]
# The tables with the most to hide.
SECRETIVE = [
    (DICE, 2, {"dice": 2, "reroll": True}),
    (DICE, 5, {"dice": 3, "reroll": True, "calza": True, "exact": "transfer"}),
    ("dudo", 4, {"dice": 3, "calza": True, "spot_on": True}),
    ("dahua", 3, {"jump": True, "doubling": True}),
    (MARKET, 4, {"balance": True}),
    (MARKET, 3, {"hidden_markets": True}),
    (MARKET, 4, {"markets": ODD_MARKETS, "hidden_markets": True, "rounds": 4}),
    (MARKET, 3, {"specials": dict.fromkeys(SPECIALS, 2)}),
    (MARKET, 4, {"specials": {**dict.fromkeys(SPECIALS, 0), "port": 5, "big": 1}}),
]


def at(tables):
    ids = ["-".join([game, str(players), *options]) for game, players, options in tables]
    return pytest.mark.parametrize(("game", "players", "options"), tables, ids=ids)


def record(game, players, steps, **options):
    names = list("abcdef")[:players]
    return {"format": 1, "game": game, "players": names, "options": options, "steps": steps}


def some_action(legal, rng):
    """Any action, but often a low one: in dice, those make long rounds with reveals."""
    return rng.choice(legal[:10] if rng.random() < 0.5 else legal)


def states(game, seed):
    """Every state of an OpenSpiel game of erratic play, its end included."""
    state, rng = game.new_initial_state(), Random(seed)
    while not state.is_terminal():
        yield state
        if state.is_chance_node():
            (action,) = rng.choices(*zip(*state.chance_outcomes(), strict=True))
        else:
            action = some_action(state.legal_actions(), rng)
        state = state.child(action)
    yield state


def by_name(state, *names):
    """An OpenSpiel state after the actions with these names."""
    for name in names:
        state = state.child(state.string_to_action(name))
    return state
