"""A move, and what its player could see, as messages."""

from collections.abc import Sequence
from typing import Any

from bluffhouse.core.coaching import Decision
from bluffhouse.core.messages import Message
from bluffhouse.games.wind_cloud_sun.bots.memory import remembered_top
from bluffhouse.games.wind_cloud_sun.engine import moves, presenting
from bluffhouse.games.wind_cloud_sun.engine.components import PLANTS, SEATS
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE
from bluffhouse.games.wind_cloud_sun.engine.view import View


def words(key: str, **args: object) -> Message:
    return Message(f"coach.market.{key}", args)


def facts(view: View) -> dict[str, Any]:
    """None: the view already says what each move pays."""
    return {}


def summarise(decisions: Sequence[Decision]) -> tuple[dict[str, int], list[Message]]:
    """Nothing: the final score is already told item by item."""
    return {}, []


def describe(view: View, move: Move) -> Message:
    """A move with the cards and the rivals that it concerns, which its spelling leaves out."""
    match move:
        case moves.Weather() if view.seat is not None:
            duels = zip(move.cards, CLOCKWISE[view.seat][1:], strict=True)
            cards = [words("against", card=card, rival=rival) for card, rival in duels]
            return words("do-weather", cards=cards)
        case moves.Draw(place=int(place)) if special := view.stash[place].special:
            return words("do-draw-known", special=special)
        case moves.Draw(place=int(place)) if (by := view.stash[place].by) is not None:
            return words("do-draw-chosen", number=place + 1, seat=by)
        case moves.Accept() | moves.Refuse() if view.offer:
            return words(f"do-{move.kind}", seat=view.seller, plant=view.offer.plant)
        case moves.Pass() if view.phase != "clover":
            return words(f"do-pass-{view.phase}")
    return presenting.describe(move)


def knew(view: View, move: Move, better: Move) -> list[Message]:
    assert view.seat is not None
    number = view.seat if view.acting is None else view.acting
    seat = view.seats[number]
    lines = [] if number == view.seat else [words("knew-npc", seat=number)]
    rivals = [coins for other, coins in enumerate(view.scores) if other != view.seat]
    lines.append(words("knew-coins", coins=view.scores[view.seat], most=max(rivals)))
    lines.append(words("knew-market", **{plant: seat.price(plant) for plant in PLANTS}))
    if goods := [*seat.plants, *["triangle"] * seat.triangles, *["x"] * seat.xs]:
        lines.append(words("knew-goods", goods=goods))
    if view.phase == "clover":
        lines.append(words("knew-clovers", specials=[clover.special for clover in seat.clovers]))
    if view.top:
        lines.append(words("knew-top", specials=view.top))
    if view.phase in ("harvest", "balance") and (top := remembered_top(view)):
        lines.append(words("knew-deck", special=top))
    if view.phase == "keep":
        lines.append(words("knew-held", markets=[s.market.title for s in view.seats if s.market]))
    if view.phase == "weather":
        return [*lines, *_forbidden_cards(view, number)]
    if view.offer is not None and view.phase == "answer":
        offer = {"plant": view.offer.plant, "gain": view.pays(view.offer)}
        lines.append(words("knew-offer", seat=view.seller, **offer))
    paying = [choice for choice in (move, better) if view.pays(choice)]
    return lines + [words("knew-pays", move=describe(view, m), coins=view.pays(m)) for m in paying]


def _forbidden_cards(view: View, number: int) -> list[Message]:
    """The card that each rival played against this seat last round, and so may not play again."""
    barred = [
        words("barred", seat=rival, card=last[(number - rival) % SEATS - 1])
        for rival in range(view.players)
        if rival != number and (last := view.seats[rival].last_weather)
    ]
    return [words("knew-barred", barred=barred)] if barred else []
