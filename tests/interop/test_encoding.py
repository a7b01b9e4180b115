"""The action numbers and observations of Wind Cloud Sun."""

import re
from pathlib import Path
from random import Random

from bluffhouse import Match
from bluffhouse.core.messages import History
from bluffhouse.games.wind_cloud_sun.encoding import ENCODING, SEAT, TABLE
from tests.interop.tables import EVERY_TABLE, MARKET, SPECIALS, at, record

MANUAL = Path(__file__).parents[2] / "docs/bot-authors/encodings.md"
TABLES = [table for table in EVERY_TABLE if table[0] == MARKET]
LONGEST = {"rounds": 16, "bank": 1000, "specials": dict.fromkeys(SPECIALS, 20)}


def positions(players, options):
    match, rng = Match(MARKET, players, options, seed=players), Random(0)
    while not match.finished:
        yield match
        seat = rng.choice(match.to_move)
        match.play(seat, rng.choice(match.legal(seat)))
    yield match


@at([*TABLES, (MARKET, 3, LONGEST), (MARKET, 4, LONGEST)])
def test_each_move_has_one_action_and_no_observation_holds_a_secret(game, players, options):
    rng, high = Random(0), ENCODING.high
    for match in positions(players, options):
        for view in map(match.view, (None, *range(players))):
            actions = ENCODING.legal(view)
            assert len(actions) == len(view.legal)
            assert {ENCODING.move(view, [action]): (action,) for action in actions} == {
                move: ENCODING.spell(view, move) for move in view.legal
            }
            seen = ENCODING.observe(view)
            assert ((seen >= 0) & (seen <= high)).all()
            other = match.game.view(match.game.sample(view, rng), view.seat, History())
            assert ENCODING.observe(other).tobytes() == seen.tobytes()


def spans(fields):
    first = 0
    for name, (length, _) in fields.items():
        yield name, range(first, first + length)
        first += length


def test_an_observation_holds_what_its_fields_name():
    steps = [
        "start 1",
        "deck tax big port port",
        *("market 1 flat", "market 2 x-bazaar", "market 3 corn-dye", "market 0 dye-sugar"),
        "1 stash big port tax",
        *(f"{seat} weather sun wind cloud" for seat in (0, 2, 3)),
        "1 weather cloud wind sun",
        "2 sell x",
    ]
    specials = {"port": 2, "big": 1, "tax": 1, "black": 0, "free": 0}
    view = Match.from_record(record(MARKET, 4, steps, specials=specials)).view(1)
    seen = ENCODING.observe(view).tolist()
    table = {name: seen[span.start : span.stop] for name, span in spans(TABLE)}
    assert table["specials"] == [2, 1, 1, 0, 0]
    assert (table["round"], table["bank"], table["pile"]) == ([1], [108 - 1 - 2], [17])
    assert table["stash"][:6] == [0, 1, 0, 0, 0, 0]
    own, left = [
        {name: seen[first + span.start : first + span.stop] for name, span in spans(SEAT)}
        for first in (121, 187)
    ]
    assert (own["farmer"], own["coins"], left["coins"]) == ([1], [1], [2])
    assert own["weather"] == [0, 0, 1, 0, 1, 0, 1, 0, 0]
    assert (own["prices"], left["prices"]) == ([1, 1, 1, 0, 0], [2, 2, 2, 0, 2])


def test_the_manual_lists_every_field_and_action_where_it_is():
    manual = MANUAL.read_text(encoding="utf-8").partition("\n## Wind Cloud Sun")[2]
    rows = re.findall(r"^\| (\d+)(?:–(\d+))? \| `([^`]+)`(?: … `([^`]+)`)?", manual, re.MULTILINE)
    listed = [(range(int(a), int(b or a) + 1), first, last or first) for a, b, first, last in rows]
    fields = [*spans(TABLE), *spans(SEAT)]
    assert [(name, span) for span, name, _ in listed[-len(fields) :]] == fields
    actions = listed[: -len(fields)]
    assert [action for span, *_ in actions for action in span] == list(range(ENCODING.actions))
    for span, first, last in actions:
        assert (ENCODING.name(span[0]), ENCODING.name(span[-1])) == (first, last)
