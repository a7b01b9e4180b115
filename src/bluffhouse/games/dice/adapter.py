"""What PettingZoo and OpenSpiel need of a dice game beyond its rules and encoding."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from bluffhouse.core.messages import Event
from bluffhouse.core.playthrough import Step
from bluffhouse.games.dice.engine.state import State
from bluffhouse.games.dice.engine.view import View, roll_cup
from bluffhouse.games.dice.rules.moves import (
    DOUBLE,
    FACES,
    REDOUBLE,
    Call,
    Dice,
    Move,
    Outcome,
    Reveal,
    Roll,
)
from bluffhouse.games.dice.rules.rule_set import MODES, RuleSet


class DiceAdapter:
    def __init__(self, rules: type[RuleSet]) -> None:
        self.rules = rules
        # Straights that are rolled again have no bound, but OpenSpiel uses this only to bound a
        # whole game, in which most actions are bids and are followed by no roll at all.
        self.MOST_PIECES = 1 + rules.MOST_DICE
        self._dice = {face: f"die {rules.spell((face,))}" for face in FACES}

    def view_lines(self, view: View) -> list[str]:
        spell = self.rules.spell
        lines = [f"round {view.round}" + f", {MODES[view.mode]}" * bool(view.mode)]
        for seat, dice in enumerate(view.sizes):
            shown = view.shown[seat]
            cup = spell(view.cup) if seat == view.seat else ""
            line = f"seat {seat}: " + (cup.ljust(dice - len(shown), "?") if dice else "out")
            line += f" open {spell(shown)}" if shown else ""
            line += f", lives {view.scores[seat]}" if dice and self.rules.SCORE == "lives" else ""
            line += ", had palifico" * (seat in view.had_palifico)
            line += f", doubled to {view.stake}" * (seat == view.doubler)
            line += (", must raise" if view.must_raise else ", to move") * (seat in view.to_move)
            lines.append(line + ", wins" * (seat == view.winner))
        if view.bids:
            lines.append(", ".join([f"{seat} {bid}" for seat, bid in view.bids]))
        elif last := view.showdown:
            call = f"{last.caller} {last.call}"
            lines.append(f"last: {last.bidder} {last.bid}, {call}, found {last.found}")
        return lines

    def every_piece(self, options: Mapping[str, Any]) -> list[str]:
        return [*self._dice.values(), *(f"start {seat}" for seat in range(self.rules.PLAYERS[-1]))]

    def pieces(self, outcome: Outcome) -> list[str]:
        if isinstance(outcome, Roll):
            return [self._dice[die] for die in outcome.dice]
        return [str(outcome)]

    def extra_observations(self, state: State) -> Sequence[Event]:
        return ()

    def resample(
        self, start: State, steps: Sequence[Step], seat: int, seen: Sequence[Event], rng: Random
    ) -> list[Move | Outcome]:
        """Roll afresh the other seats' dice that were never shown, nor found when cups opened."""
        rules, fresh = start.options, []
        opened = False
        revealed: dict[int | None, Dice] = {}
        for step in reversed(steps):
            move = step.move
            if isinstance(move, Call) and move not in (DOUBLE, REDOUBLE):
                opened = True
            elif isinstance(move, Reveal):
                revealed[step.seat] = move.dice
            elif isinstance(move, Roll) and move.seat != seat and rules.stands(move.dice):
                shown = revealed.pop(move.seat, ())
                if shown or not opened:
                    rest = roll_cup(rules, len(move.dice) - len(shown), rng)
                    move = rules.ROLL(move.seat, tuple(sorted(shown + rest)))
            fresh.append(move)
        return fresh[::-1]
