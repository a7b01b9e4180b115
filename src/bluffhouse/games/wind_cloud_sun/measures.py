"""What the lab measures in a game of Wind Cloud Sun. The NPC is left out of all of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from bluffhouse.core.measures import Group, Summary, Values, add, means, shares, sole_seat_with
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.wind_cloud_sun.engine.components import SPECIALS
from bluffhouse.games.wind_cloud_sun.engine.goods import EVENT
from bluffhouse.games.wind_cloud_sun.engine.state import State

ENDINGS = ("rounds", "bank", "pile")
SOURCES = ("home", "away", "fees", "triangles", "specials", "basic", "taxed", "clovers", "goods")
USES = ("use", "use-sell", "use-tax", "use-free")
# The events whose coins all count for one source of income.
PAYMENTS = {
    "sell": "home",
    "use-basic": "basic",
    "trade-triangles": "triangles",
    "wage": "wage",
    "starting-coins": "start",
}
COUNTED = {EVENT + kind: kind for kind in (*USES, *PAYMENTS, "accept", "clover-special")}


def groups(players: int, options: Mapping[str, Any]) -> list[Group]:
    markets = options["markets"]
    specials = [special for special in SPECIALS if options["specials"][special]]
    wage = ["wage"] if players == 3 else []
    start = ["start"] if any(options["coins"][:players]) else []
    return [
        Group("income", means(*SOURCES, *wage, *start)),
        Group("market-points", means(*markets), gap="market-spread", deck="markets"),
        Group("market-wins", shares(*markets), even=1 / players, deck="markets"),
        Group("special-coins", means(*specials)),
        Group("special-uses", means(*specials)),
        Group("special-wins", shares(*specials), even=1 / players),
        Group("clovers", {"each": "mean", "most": "spread"}, chart=False),
        Group("ties", shares("games"), chart=False),
        Group("bank", {"dry": "share", "early": "share", "left": "spread"}, chart=False),
        Group("scores", means("each", "winner", "gap"), chart=False),
        Group("poorest", {"wins": "share", "gain": "mean"}, chart=False),
    ]


def summarise(match: Playthrough, states: Sequence[State]) -> Summary:
    end, players = states[-1], match.players
    # Nothing is gained between the end of a round and the first move of the next.
    openings = list({state.round: state for state in reversed(states)}.values())[::-1]
    scores = [[seat.score for seat in state.seats[:players]] for state in (*openings, end)]
    values = _from_events(match)
    for opening, (before, after) in zip(openings, pairwise(scores), strict=True):
        for number, seat in enumerate(opening.seats[:players]):
            assert seat.market is not None
            add(values, "market-points", seat.market.name, after[number] - before[number])
            add(values, "market-wins", seat.market.name, number == end.winner)

    final = scores[-1]
    kept = [len(seat.clovers) for seat in end.seats[:players]]
    for_clovers = sum(seat.items()["clovers"] for seat in end.seats[:players])
    for_goods = sum(final) - for_clovers - sum(seat.coins for seat in end.seats[:players])
    values |= {
        ("income", "clovers"): (for_clovers, players),
        ("income", "goods"): (for_goods, players),
        ("clovers", "each"): (sum(kept), players),
        ("clovers", "most"): (max(kept), 1),
        ("ties", "games"): (final.count(max(final)) > 1, 1),
        ("bank", "dry"): (not end.bank, 1),
        ("bank", "early"): (not end.bank and end.round < end.options.rounds, 1),
        ("bank", "left"): (end.bank, 1),
        ("scores", "each"): (sum(final), players),
        ("scores", "winner"): (max(final), 1),
        ("scores", "gap"): (max(final) - min(final), 1),
    }

    half = len(openings) // 2
    coins = [seat.coins for seat in openings[half].seats[:players]]
    if (poorest := sole_seat_with(coins, min(coins))) is not None:
        gains = [late - early for early, late in zip(scores[half], final, strict=True)]
        others = sum(gains) - gains[poorest]
        add(values, "poorest", "wins", poorest == end.winner)
        add(values, "poorest", "gain", gains[poorest] * (players - 1) - others, players - 1)
    assert end.ending is not None
    return Summary(end.first_farmer, end.ending, scores[1:], values)


def _from_events(match: Playthrough) -> Values:
    players = match.players
    values: Values = {}
    income: Counter[str] = Counter()
    events = [event for step in match.steps for event in step.events if event.key in COUNTED]
    for kind, args in [(COUNTED[event.key], event.args) for event in events]:
        if kind == "accept":
            income["fees"] += args["fee"] * (args["host"] < players)
        elif kind == "use-tax":
            income["taxed"] -= sum(payer < players for payer in args["payers"])
        if args["seat"] >= players:
            continue
        if kind == "accept":
            income["away"] += args["coins"] - args["fee"]
        elif kind == "clover-special":
            add(values, "special-wins", args["special"], args["seat"] == match.winner)
        elif kind in USES:
            income["specials"] += args["coins"]
            add(values, "special-coins", args["special"], args["coins"])
        else:
            income[PAYMENTS[kind]] += args["coins"]
    for source in (*SOURCES, "wage", "start"):
        values["income", source] = income[source], players
    for special in SPECIALS:
        _, uses = values.get(("special-coins", special), (0, 0))
        values["special-uses", special] = uses, 1
    return values
