"""The table: the round, each seat, the stash and the duels."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from bluffhouse.core.messages import Message
from bluffhouse.games.wind_cloud_sun.engine.components import PLANTS, Clover, Market
from bluffhouse.games.wind_cloud_sun.engine.presenting import Duel, duels
from bluffhouse.games.wind_cloud_sun.engine.view import BEFORE_REVEAL, View
from bluffhouse.terminal.language import say, tell
from bluffhouse.terminal.words import term

NAME_WIDTH = 10


def short_names(names: Sequence[str]) -> list[str]:
    texts = [Text(name) for name in names]
    for text in texts:
        text.truncate(NAME_WIDTH, overflow="ellipsis")
    return [text.plain for text in texts]


def listed(words: Iterable[str]) -> str:
    return say("core.list-separator").join(words)


def table(view: View, names: Sequence[str]) -> Group:
    names = short_names(names)
    status = {
        "round": view.round,
        "rounds": view.options.rounds,
        "phase": view.phase,
        "farmer": view.farmer,
        "bank": view.bank,
        "pile": view.pile,
    }
    heading = Text(tell(Message("terminal.market.status", status), names), "bold underline")
    return Group(heading, _seats(view, names), *_stash(view), *_duels(view, names))


def _seats(view: View, names: Sequence[str]) -> Table:
    prices, coins, score, goods = (
        say(f"terminal.market.{key}") for key in ("prices", "coins", "score", "goods")
    )
    seats = Table(
        Column("", no_wrap=True),
        Column(prices, no_wrap=True),
        Column(coins, no_wrap=True, justify="right"),
        Column(score, no_wrap=True, justify="right"),
        Column(goods, overflow="fold"),  # Chinese has no spaces to wrap at
        box=None,
        padding=(0, 2, 0, 0),
        pad_edge=False,
        header_style="dim",
    )
    for number, seat in enumerate(view.seats):
        held = map(_term, seat.plants + ("triangle",) * seat.triangles + ("x",) * seat.xs)
        seats.add_row(
            f"{number} {names[number]}",
            _prices(seat.market),
            str(seat.coins),
            str(seat.score) if number < view.players else "",
            _counted([*held, *map(_clover, seat.clovers)]),
            style="bold" if number == view.seat else "",
        )
    return seats


def _term(word: str) -> str:
    return term("wind-cloud-sun", word)


def _counted(things: Iterable[str]) -> str:
    counts = Counter(things).items()
    return listed(thing if count == 1 else f"{thing}×{count}" for thing, count in counts)


def _prices(market: Market | None) -> str:
    if market is None:
        return "?"
    prices = "/".join(str(market.price(plant)) for plant in PLANTS)
    return f"{prices} +{_term(market.bazaar)}" if market.bazaar else prices


def _clover(clover: Clover) -> str:
    special = _term(clover.special) if clover.special else say("terminal.market.clover")
    return special if clover.ready else say("terminal.market.new", special=special)


def _stash(view: View) -> list[RenderableType]:
    cards = [_term(card.special) if card.special else "?" for card in view.stash]
    return [say("terminal.market.stash", cards=_counted(cards))] if cards else []


def _duels(view: View, names: Sequence[str]) -> list[RenderableType]:
    """This round's six duels, or until they are revealed last round's. The seat's own are first."""
    past = view.phase in BEFORE_REVEAL
    if past and view.round == 1:
        return []
    fought = duels(*[seat.last_weather if past else seat.weather for seat in view.seats])
    ordered = sorted(fought, key=lambda duel: view.seat not in duel.seats)
    grid = Table.grid(Column(style="dim"), Column(style="bold"), Column(), padding=(0, 2, 0, 0))
    label = say("terminal.market.last-duels" if past else "terminal.market.duels")
    for row in range(3):
        pair = [_duel(duel, view.seat, names) for duel in ordered[row::3]]
        grid.add_row("" if row else label, *pair)
    return [grid]


def _duel(duel: Duel, seat: int | None, names: Sequence[str]) -> str:
    first, second = (1, 0) if duel.seats[1] == seat else (0, 1)
    sign = "=" if duel.winner is None else ">" if duel.winner == duel.seats[first] else "<"
    card, against = (_term(duel.cards[side] or "?") for side in (first, second))
    return f"{names[duel.seats[first]]} {card} {sign} {against} {names[duel.seats[second]]}"
