"""The action numbers and observations of Liar's Dice."""

from bluffhouse import Match
from bluffhouse.core.encoding import load_encoding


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
