"""The board's tips and automatic moves, run in Node on hundreds of simulated guided games."""

from collections import Counter

import msgspec
import pytest

from bluffhouse import Match, make_bot
from bluffhouse.games.wind_cloud_sun.engine.components import BEATS, GROWS
from bluffhouse.locales import LANGUAGES, say
from tests.games.wind_cloud_sun.node import call_each
from tests.games.wind_cloud_sun.positions import MARKET

GAMES, ROUNDS = 300, 4


class Decision(msgspec.Struct):
    match: Match  # played to its end
    view: object
    automatic: dict | None = None
    lessons: list = []


@pytest.fixture(scope="module")
def games():
    """Each game's decisions for seat 0, with what the board makes of them."""
    games, tables = [], []
    for seed in range(GAMES):
        match, decisions = Match(MARKET, 4, {"rounds": ROUNDS}, seed), []
        # The newcomer plays at random in half of the games, and takes the most coins in the rest.
        bots = [make_bot(MARKET, ("random", "easy")[seed % 2], seed)]
        bots += [make_bot(MARKET, "easy", seed)] * 3
        while not match.finished:
            view = match.view(match.to_move[0])
            if view.seat == 0:
                decisions.append(Decision(match, view))
                uses = [
                    event for event in view.history if "use" in event.key or "pass" in event.key
                ]
                tables.append({"view": match.game.present(view), "seat": 0, "events": uses})
            match.play(view.seat, bots[view.seat].choose(view))
        games.append(decisions)
    automatic = call_each("automatic.js", "automaticMove", [(table, False) for table in tables])
    lessons = call_each("lessons.js", "lessons", [(table,) for table in tables])
    for number, decision in enumerate(decision for game in games for decision in game):
        decision.automatic, decision.lessons = automatic[number], lessons[number]
    return games


def later(decision, kind, seat=0):
    """The arguments of a seat's events of this kind, from the decision to the game's end."""
    events = decision.match.view(0).history[len(decision.view.history) :]
    return [e.args for e in events if f"event.{kind}" in e.key and e.args.get("seat") == seat]


def goal(decision, rounds, **_):
    end = decision.match.view()
    richest = end.scores[end.winner] == max(end.scores)
    return richest and end.round == rounds and decision.view.phase == "weather"


def layouts(decision, **_):
    view = decision.view
    last = view.seats[0].last_weather
    repeats = [a == b for move in view.legal for a, b in zip(move.cards, last, strict=True)]
    return len(view.legal) == 2 and not any(repeats)


def duels(decision, **_):
    shown = decision.match.game.present(decision.view)
    fought = shown["duels" if shown["revealed"] else "last_duels"]
    return len(fought) == 6 and all(
        duel.gains[0]
        == ("triangle" if mine == theirs else GROWS[mine] if BEATS[mine] == theirs else "x")
        for duel in fought
        for mine, theirs in [duel.cards]
    )


def offer(decision, fee, **_):
    view = decision.view
    return all(view.pays(m) == view.seats[m.host].price(m.plant) - fee for m in view.legal[:-1])


def clover(decision, **_):
    """A clover that is held is used or shown in a later round, or else scores at the end."""
    held, end = decision.view.seats[0].clovers, decision.match.view().seats[0]
    settled = later(decision, "use") + later(decision, "pass-clover")
    if held and decision.view.round < ROUNDS and not settled:
        return False
    return bool(end.clovers) == (end.items()["clovers"] > 0)


def end(decision, **_):
    seat = decision.match.view().seats[0]
    points = (0, 1, 3, 6, 10, 15)[len(seat.clovers)]
    score = seat.coins + seat.triangles + seat.xs + bool(seat.plants) + points
    return decision.view.round == decision.match.view().round and score == decision.match.scores[0]


def kinds(decision):
    return {move.kind for move in decision.view.legal}


CLAIMS = {
    "goal": goal,
    "layouts": layouts,
    "duels": duels,
    "offer": offer,
    "clover": clover,
    "end": end,
    "stash": lambda it, **_: it.view.farmer == 0 and kinds(it) == {"stash"},
    "draw": lambda it, **_: it.view.farmer == 0 and len(it.view.legal) == len(it.view.stash) + 1,
    "sell": lambda it, **_: max(map(it.view.pays, it.view.legal)) > 0,
    "answer": lambda it, fee, **_: list(map(it.view.pays, it.view.legal)) == [fee, 0],
    "use": lambda it, **_: kinds(it) == {"use"},
    "stuck": lambda it, **_: kinds(it) == {"pass"} and later(it, "pass-clover"),
    "keep": lambda it, **_: kinds(it) == {"keep"} and it.view.round < ROUNDS,
    "market": lambda it, **_: it.view.seats[0].market is not None,
    "explain": lambda it, **_: it.view.round > 1,
}


def test_every_tip_is_true_whenever_it_could_be_shown(games):
    offered = Counter()
    for decision in (decision for game in games for decision in game):
        for lesson in decision.lessons:
            assert CLAIMS[lesson["id"]](decision, **lesson["args"]), (lesson, decision.view)
            offered[lesson["id"]] += 1
            args = lesson["args"]
    assert offered.keys() == CLAIMS.keys()
    for tip in offered:
        assert all(len(say(f"{MARKET}.board.tip.{tip}", args, lang)) <= 150 for lang in LANGUAGES)


def test_even_a_player_who_never_taps_got_it_learns_of_clovers(games):
    for game in games:
        read = []
        for decision in game:
            unread = [lesson["id"] for lesson in decision.lessons if lesson["id"] not in read]
            read += [] if decision.automatic else unread[:1]
        assert {"goal", "layouts", "clover", "end"} <= set(read)
        assert ("use" in read) == any(kinds(decision) == {"use"} for decision in game)


def test_a_clover_plays_itself_only_after_the_first_and_says_why_it_pays_nothing(games):
    explained = 0
    for game in games:
        uses = [decision for decision in game if kinds(decision) == {"use"}]
        assert not any(decision.automatic for decision in uses[:1])
        for decision in uses[1:]:
            (first, *others), automatic = decision.view.legal, decision.automatic
            assert bool(automatic) == (not others)
            if automatic and not decision.view.pays(first):
                assert "pays nothing" in say(**automatic["why"])
                explained += 1
    assert explained > 3
