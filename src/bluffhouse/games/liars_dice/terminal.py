"""Liar's Dice in a terminal."""

from collections.abc import Sequence

from rich.table import Table

from bluffhouse.core.messages import Message
from bluffhouse.games.dice.bots.probability import chance_true
from bluffhouse.games.liars_dice.moves import Move, spell
from bluffhouse.games.liars_dice.view import View
from bluffhouse.terminal.language import say
from bluffhouse.terminal.words import seat_table

ALWAYS_LISTS_MOVES = False  # there may be 180


def table(view: View, names: Sequence[str]) -> Table:
    seats = seat_table(*(say(f"terminal.dice.{key}") for key in ("count", "bid", "cup")))
    last_bids = dict(view.bids)
    for seat, dice in enumerate(view.scores):
        shown = spell(view.shown[seat])
        cup = spell(view.cup) if seat == view.seat else "?" * (dice - len(shown))
        cup = " ".join(cup) if view.winner is None else ""
        if shown:
            cup = say("terminal.dice.open", cup=cup, dice=" ".join(shown)).strip()
        seats.add_row(
            ("> " if seat in view.to_move else "  ") + names[seat],
            str(dice or say("terminal.dice.out")),
            str(last_bids.get(seat, "")).removeprefix("bid "),
            cup,
            style="bold" if seat == view.seat else "" if dice else "dim",
        )
    return seats


def question(view: View, coach: bool) -> list[Message]:
    dice, bid = sum(view.scores), view.bid
    if bid is None:
        return [Message("terminal.dice.open-bidding", {"dice": dice})]
    standing = {"count": bid.count, "face": bid.face, "seat": view.bidder, "dice": dice}
    lines = [Message("terminal.dice.standing", standing)]
    if coach:
        lines.append(Message("terminal.dice.chance", {"chance": f"{chance_true(view, bid):.0%}"}))
    if view.seat not in view.to_move:
        return [*lines, Message("terminal.dice.calza", {"cup": " ".join(spell(view.cup))})]
    lowest = view.legal[0]
    if view.must_raise:
        key = "must-raise"
    elif len(view.legal) == 1:
        key = "must-challenge"
    else:
        key = "answer-reroll" if view.options.reroll else "answer"
    return [*lines, Message(f"terminal.dice.{key}", {"bid": str(lowest).removeprefix("bid ")})]


def label(view: View, move: Move, names: Sequence[str]) -> str:
    return str(move)
