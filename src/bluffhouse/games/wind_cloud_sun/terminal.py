"""Wind Cloud Sun in a terminal."""

from collections.abc import Sequence

from rich.console import Group

from bluffhouse.core.messages import Message
from bluffhouse.games.wind_cloud_sun.engine.components import PLANTS, Clover, Market
from bluffhouse.games.wind_cloud_sun.engine.moves import Accept, Move, Offer, Sell, Use, Weather
from bluffhouse.games.wind_cloud_sun.engine.presenting import describe
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE
from bluffhouse.games.wind_cloud_sun.engine.view import View
from bluffhouse.terminal.language import say, tell
from bluffhouse.terminal.words import seat_table, term

ALWAYS_LISTS_MOVES = True  # they are few, and a newcomer cannot guess their spelling


def _term(word: str | None) -> str:
    return term("wind-cloud-sun", word) if word else "?"


def _listed(words: Sequence[str]) -> str:
    return say("core.list-separator").join(words)


def table(view: View, names: Sequence[str]) -> Group:
    status = Message(
        "terminal.market.status",
        {
            "round": view.round,
            "rounds": view.options.rounds,
            "phase": view.phase,
            "farmer": view.farmer,
            "bank": view.bank,
            "pile": view.pile,
        },
    )
    headers = ("prices", "coins", "goods", "clovers", "score")
    seats = seat_table(*(say(f"terminal.market.{key}") for key in headers))
    for number, seat in enumerate(view.seats):
        goods = seat.plants + ("triangle",) * seat.triangles + ("x",) * seat.xs
        seats.add_row(
            f"{number} {names[number]}",
            _prices(seat.market),
            str(seat.coins),
            _listed([_term(good) for good in goods]),
            _listed([_clover(clover) for clover in seat.clovers]),
            str(seat.score) if number < view.players else "",
            style="bold" if number == view.seat else "",
        )
    stash = [_term(card.special) for card in view.stash]
    return Group(
        "", tell(status, names), seats, *([say("terminal.market.stash", cards=stash)] * bool(stash))
    )


def _prices(market: Market | None) -> str:
    if market is None:
        return "?"
    prices = "/".join(str(market.price(plant)) for plant in PLANTS)
    return f"{prices} +{_term(market.bazaar)}" if market.bazaar else prices


def _clover(clover: Clover) -> str:
    special = _term(clover.special)
    return special if clover.ready else say("terminal.market.new", special=special)


def question(view: View, coach: bool) -> list[Message]:
    lines = []
    if view.phase == "weather" and view.seat is not None:
        lines.append(Message("terminal.market.beats"))
        mine = view.seats[view.seat].last_weather
        for step, rival in enumerate(CLOCKWISE[view.seat][1:]):
            if mine and (theirs := view.seats[rival].last_weather):
                cards = {"rival": rival, "mine": mine[step], "theirs": theirs[2 - step]}
                lines.append(Message("terminal.market.last-duel", cards))
    key = "task" if view.acting in (None, view.seat) else "task-for-npc"
    return [*lines, Message(f"terminal.market.{key}", {"phase": view.phase})]


def label(view: View, move: Move, names: Sequence[str]) -> str:
    if isinstance(move, Weather) and view.seat is not None:
        duels = zip(move.cards, CLOCKWISE[view.seat][1:], strict=True)
        return _listed(
            [say("terminal.market.against", card=card, name=names[rival]) for card, rival in duels]
        )
    words = tell(describe(move), names)
    if isinstance(move, Sell | Offer | Accept | Use):
        return say("terminal.market.pays", move=words, coins=view.pays(move))
    return words
