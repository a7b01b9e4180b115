"""The parts of Wind Cloud Sun that the PettingZoo and OpenSpiel adapters need."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from bluffhouse.core.messages import Event
from bluffhouse.core.playthrough import Step
from bluffhouse.games.wind_cloud_sun.engine import choices
from bluffhouse.games.wind_cloud_sun.engine.components import (
    PLANTS,
    SEATS,
    SPECIALS,
    WEATHER,
)
from bluffhouse.games.wind_cloud_sun.engine.moves import (
    Deck,
    MarketDraw,
    Move,
    NpcWeather,
    Outcome,
    Stash,
    Weather,
)
from bluffhouse.games.wind_cloud_sun.engine.state import State
from bluffhouse.games.wind_cloud_sun.engine.tracking import look, track
from bluffhouse.games.wind_cloud_sun.engine.view import View
from bluffhouse.games.wind_cloud_sun.shuffling import deal_to_fit

MOST_PIECES = 1 + 20 * len(SPECIALS) + SEATS


def view_lines(view: View) -> list[str]:
    lines = [
        f"round {view.round} of {view.options.rounds}, phase {view.phase}",
        f"bank {view.bank}, pile {view.pile}, deck {view.deck}"
        + _listed("top", view.top)
        + _listed("stash", [card.special for card in view.stash]),
    ]
    for number in range(SEATS):
        lines += _seat_lines(view, number)
    if view.offer:
        lines.append(f"{view.seller} {view.offer}")
    if view.winner is not None:
        lines.append(f"seat {view.winner} wins" + _listed("scores", list(map(str, view.scores))))
    return lines


def _seat_lines(view: View, number: int) -> list[str]:
    seat = view.seats[number]
    roles = {
        "npc": number >= view.players,
        "farmer": number == view.farmer and view.round > 0,
        "to move": number in view.to_move,
        "acting": number == view.acting and number not in view.to_move,
    }
    market = "?"
    if seat.market:
        market = f"{seat.market.name} {'/'.join([str(seat.price(plant)) for plant in PLANTS])}"
    return [
        ", ".join([f"seat {number}: market {market}", *filter(roles.get, roles)]),
        f"  coins {seat.coins}"
        + _listed("goods", seat.plants + ("triangle",) * seat.triangles + ("x",) * seat.xs)
        + _listed("ready clovers", [c.special for c in seat.clovers if c.ready])
        + _listed("new clovers", [c.special for c in seat.clovers if not c.ready])
        + _listed("bought", seat.bought)
        + _listed("weather", seat.weather or ())
        + _listed("last weather", () if seat.weather else seat.last_weather or ()),
    ]


def _listed(label: str, cards: Sequence[str | None]) -> str:
    return f", {label} {' '.join([card or '?' for card in cards])}" if cards else ""


def every_piece(options: Mapping[str, Any]) -> list[str]:
    return [
        *(f"start {seat}" for seat in range(SEATS)),
        *pieces(Deck(SPECIALS)),
        *pieces(NpcWeather(WEATHER)),
        *(f"market {name}" for name in options["markets"]),
    ]


def pieces(outcome: Outcome) -> list[str]:
    if isinstance(outcome, Deck):
        return [f"special {card}" for card in outcome.cards]
    if isinstance(outcome, NpcWeather):
        return [f"npc {card}" for card in outcome.cards]
    return [f"market {outcome.name}" if isinstance(outcome, MarketDraw) else str(outcome)]


def extra_observations(state: State) -> Sequence[Event]:
    if state.phase != "stash":
        return ()
    return [look(state.deck[:3], state.farmer)]


def resample(
    start: State, steps: Sequence[Step], seat: int, seen: Sequence[Event], rng: Random
) -> list[Move | Outcome]:
    specials = start.options.specials
    deck, stashes = deal_to_fit(specials, track(len(specials), seen).clues, rng)
    fresh = [step.move for step in steps]
    for number, move in enumerate(fresh):
        if isinstance(move, Deck):
            fresh[number] = Deck(deck)
        elif isinstance(move, Stash):
            fresh[number] = Stash(stashes.pop(0))

    # Weather and markets are secret only since the last reveal.
    reveals = [n for n, step in enumerate(steps) if any("duel" in e.key for e in step.events)]
    first = reveals[-1] + 1 if reveals else 0
    last_weather = {s.seat: s.move.cards for s in steps[:first] if isinstance(s.move, Weather)}
    for number, step in enumerate(steps[first:], first):
        if isinstance(step.move, Weather) and step.seat != seat:
            fresh[number] = rng.choice(choices.weathers(last_weather.get(step.seat)))
    if start.options.hidden_markets:
        names = [market.name for market in start.options.markets]
        while (draws := _redraw_markets(names, steps, first, seat, rng)) is None:
            pass
        for number, draw in draws.items():
            fresh[number] = draw
    return fresh


def _redraw_markets(
    names: list[str], steps: Sequence[Step], first: int, seat: int, rng: Random
) -> dict[int, MarketDraw] | None:
    """New draws for the face-down markets, or None if one took a card that `seat` saw drawn."""
    held: dict[int, str] = {}
    draws = {}
    for number, step in enumerate(steps):
        if isinstance(draw := step.move, MarketDraw):
            free = [name for name in names if name not in held.values()]
            if number >= first and all(event.only != seat for event in step.events):
                draw = draws[number] = MarketDraw(draw.seat, rng.choice(free))
            elif draw.name not in free:
                return None
            held[draw.seat] = draw.name
    return draws
