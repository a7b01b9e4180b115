"""The parts of Liar's Dice that `parts.GameAdapter` describes."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from bluffhouse.core.messages import Event
from bluffhouse.core.playthrough import Step
from bluffhouse.games.liars_dice import GAME
from bluffhouse.games.liars_dice.moves import (
    BOX,
    FACES,
    Calza,
    Challenge,
    Dice,
    Move,
    Outcome,
    Reveal,
    Roll,
    spell,
)
from bluffhouse.games.liars_dice.state import State
from bluffhouse.games.liars_dice.view import View

MOST_PIECES = 1 + BOX

_DICE = {face: f"die {spell((face,))}" for face in FACES}


def picture(view: View) -> list[str]:
    lines = [f"round {view.round}"]
    for seat, dice in enumerate(view.scores):
        shown = view.shown[seat]
        cup = spell(view.cup) if seat == view.seat else ""
        line = f"seat {seat}: " + (cup.ljust(dice - len(shown), "?") if dice else "out")
        line += f" open {spell(shown)}" if shown else ""
        line += (", must raise" if view.must_raise else ", to move") * (seat in view.to_move)
        lines.append(line + ", wins" * (seat == view.winner))
    if view.bids:
        lines.append(", ".join([f"{seat} {bid}" for seat, bid in view.bids]))
    elif last := view.showdown:
        call = "calza" if last.calza else "challenge"
        lines.append(f"last: {last.bidder} {last.bid}, {last.caller} {call}, found {last.found}")
    return lines


def every_piece(options: Mapping[str, Any]) -> list[str]:
    return [*_DICE.values(), *(f"start {seat}" for seat in range(GAME.players[-1]))]


def pieces(outcome: Outcome) -> list[str]:
    return [_DICE[die] for die in outcome.dice] if isinstance(outcome, Roll) else [str(outcome)]


def glimpses(state: State) -> Sequence[Event]:
    return ()


def resample(
    start: State, steps: Sequence[Step], seat: int, seen: Sequence[Event], rng: Random
) -> list[Move | Outcome]:
    """Roll afresh the other seats' dice that were never revealed, nor found when cups opened."""
    fresh = []
    opened = False
    revealed: dict[int | None, Dice] = {}
    for step in reversed(steps):
        move = step.move
        if isinstance(move, Challenge | Calza):
            opened = True
        elif isinstance(move, Reveal):
            revealed[step.seat] = move.dice
        elif isinstance(move, Roll) and move.seat != seat:
            shown = revealed.pop(move.seat, ())
            if shown or not opened:
                rest = rng.choices(FACES, k=len(move.dice) - len(shown))
                move = Roll(move.seat, tuple(sorted([*shown, *rest])))
        fresh.append(move)
    return fresh[::-1]
