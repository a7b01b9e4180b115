"""A dice game in a terminal."""

from collections.abc import Sequence

from rich.table import Table

from bluffhouse.core.messages import Message
from bluffhouse.games.dice.engine.sight import chance_true
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Call, Move
from bluffhouse.games.dice.rules.rule_set import MODES
from bluffhouse.terminal.language import say
from bluffhouse.terminal.words import seat_table

ALWAYS_LISTS_MOVES = False  # there may be hundreds


def table(view: View, names: Sequence[str]) -> Table:
    rules = view.options
    words = f"{rules.GAME}.terminal"
    seats = seat_table(*(say(f"{words}.{key}") for key in ("count", "bid", "cup")))
    last_bids = {seat: bid.spelling for seat, bid in view.bids}
    for seat, (score, dice) in enumerate(zip(view.scores, view.sizes, strict=True)):
        shown = rules.spell(view.shown[seat])
        cup = rules.spell(view.cup) if seat == view.seat else "?" * (dice - len(shown))
        cup = " ".join(cup) if view.winner is None else ""
        if shown:
            cup = say(f"{words}.open", cup=cup, dice=" ".join(shown)).strip()
        seats.add_row(
            ("> " if seat in view.to_move else "  ") + names[seat],
            str(score or say(f"{words}.out")),
            last_bids.get(seat, ""),
            cup,
            style="bold" if seat == view.seat else "" if score else "dim",
        )
    return seats


def question(view: View, coach: bool) -> list[Message]:
    rules, dice, bid = view.options, view.bidding.dice, view.bid

    def words(key: str, **args: object) -> Message:
        return Message(f"{rules.GAME}.terminal.{key}", args)

    lines = [words(MODES[view.mode])] if view.mode else []
    lowest = [other.spelling for other in rules.lowest_bids(view.bidding, bid)]
    if bid is None:
        return [*lines, words("open-bidding", dice=dice, lowest=lowest)]
    lines.append(words("standing", seat=view.bidder, dice=dice, **rules.bid_args(bid)))
    if coach:
        lines.append(words("chance", chance=f"{chance_true(view, bid):.0%}"))
    calls = [words(f"call.{move}") for move in view.legal if isinstance(move, Call)]
    if view.seat not in view.to_move:
        return [*lines, words("interrupt", cup=" ".join(rules.spell(view.cup)), calls=calls)]
    if view.stake > 1:
        return [*lines, words(f"answer-{view.stake}")]
    if not lowest:
        return [*lines, words("must-call", calls=calls)]
    key = "must-raise" if view.must_raise else "answer-reroll" if rules.reveals else "answer"
    return [*lines, words(key, bid=lowest[0], lowest=lowest, calls=calls)]


def label(view: View, move: Move, names: Sequence[str]) -> str:
    return str(move)
