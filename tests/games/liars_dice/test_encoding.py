"""The action numbers and observations of Liar's Dice."""

from random import Random

import pytest

from bluffhouse import Match
from bluffhouse.core.encoding import load_encoding
from bluffhouse.core.messages import History
from bluffhouse.games.dice.encoding import dice_encoding
from tests.games.dice.tables import positions

ENCODING = dice_encoding("liars-dice")

TABLES = [
    (2, {"dice": 1}),
    (2, {"reroll": True, "exact": "transfer"}),
    (4, {"reroll": True, "calza": True, "dice": 3}),
    (6, {"calza": True}),
]


def sequences(view, pending=()):
    for action in ENCODING.legal(view, pending):
        longer = (*pending, action)
        if ENCODING.complete(view, longer):
            yield longer
        else:
            yield from sequences(view, longer)


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_each_legal_move_has_exactly_one_sequence(players, options):
    for match in positions(players, options, games=3):
        for view in map(match.view, range(players)):
            moves = [*view.legal, None] if view.seat in view.may_interrupt else view.legal
            found = list(sequences(view))
            assert len(found) == len(moves)
            assert {ENCODING.move(view, actions): actions for actions in found} == {
                move: ENCODING.spell(view, move) for move in moves
            }


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_observations_keep_their_bounds_and_hold_no_secret(players, options):
    rng, high = Random(0), ENCODING.high
    for match in positions(players, options, games=3):
        for seat in (None, *range(players)):
            view = match.view(seat)
            seen = ENCODING.observe(view)
            assert seen.shape == high.shape
            assert ((seen >= 0) & (seen <= high)).all()
            other = match.game.view(match.game.sample(view, rng), seat, History())
            assert ENCODING.observe(other).tobytes() == seen.tobytes()


def test_the_documented_numbers_hold():
    steps = ["start 2", "roll 0 12", "roll 1 3*", "roll 2 55", "2 bid 1x5", "0 bid 2x1"]
    options = {"dice": 2, "reroll": True}
    record = {"format": 1, "game": "liars-dice", "players": list("abc"), "steps": steps}
    match = Match.from_record({**record, "options": options})
    encoding, view = load_encoding("liars-dice", 3, match.options), match.view(1)
    assert encoding.legal(view)[:5] == [0, 6, 9, 17, 18]
    names = [encoding.name(action) for action in range(encoding.actions)]
    assert len(set(names)) == 190
    assert names[:5] == ["challenge", "calza", "decline", "reroll", "pick 1"]
    assert (names[17], names[189]) == ("bid 2x2", "bid 30x*")
    seen = encoding.observe(view, [6])
    assert len(seen) == 298
    options_and_dice = {0: 2, 4: 1, 11: 1, 14: 1, 17: 1, 21: 2}
    seats_1_2_0 = {28: 2, 29: 1, 43: 2, 56: 1, 58: 2, 60: 1, 67: 2}
    track = {122: 2, 124: 3}
    filled = {entry: value for entry, value in enumerate(seen) if value}
    assert filled == options_and_dice | seats_1_2_0 | track
