"""A decision: its question, and its moves in words."""

from collections.abc import Sequence
from math import inf

from bluffhouse.core.messages import Message
from bluffhouse.games.wind_cloud_sun.engine.moves import (
    PASS,
    Accept,
    Draw,
    Move,
    Offer,
    Sell,
    Use,
    Weather,
)
from bluffhouse.games.wind_cloud_sun.engine.presenting import describe
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE
from bluffhouse.games.wind_cloud_sun.engine.view import View
from bluffhouse.games.wind_cloud_sun.terminal.position import listed, short_names
from bluffhouse.terminal.language import say, tell


def question(view: View, coach: bool) -> list[Message]:
    lines = []
    if view.phase == "weather":
        lines.append(Message("terminal.market.beats"))
    if view.offer is not None:
        offer = {"seat": view.seller, "plant": view.offer.plant, "gain": view.pays(view.offer)}
        lines.append(Message("terminal.market.offered", offer))
    key = "task" if view.acting in (None, view.seat) else "task-for-npc"
    return [*lines, Message(f"terminal.market.{key}", {"phase": view.phase})]


def priority(view: View, move: Move) -> float:
    """Passing is always listed, and then the moves that pay most."""
    return inf if move == PASS else view.pays(move)


def label(view: View, move: Move, names: Sequence[str]) -> str:
    names = short_names(names)
    if isinstance(move, Weather) and view.seat is not None:
        duels = zip(move.cards, CLOCKWISE[view.seat][1:], strict=True)
        return listed(
            [say("terminal.market.against", card=card, name=names[rival]) for card, rival in duels]
        )
    words = tell(describe(move), names)
    if isinstance(move, Sell | Offer | Accept | Use):
        return say("terminal.market.pays", move=words, coins=view.pays(move))
    if isinstance(move, Draw) and move.place is not None:
        card = view.stash[move.place]
        if card.special:
            return say("terminal.market.known", move=words, special=card.special)
        if card.by is not None:
            return say("terminal.market.put-by", move=words, name=names[card.by])
    return words
