"""Solved strategies for two players' last few dice, from the `solved.npz` in a game's folder.

A table has a row for each move that it makes: the cup, the move's number in its turn, and its
chance in thousandths. The rows are sorted by line of play, whose key is the bit set of the round's
turns. Of the openings that the solver merged, only the last has rows. `solver/build_tables.py`
makes them.
"""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.core.registry import folder_name
from bluffhouse.games.dice.duel.response import move_chances
from bluffhouse.games.dice.duel.rounds import WON, Duel, Floats, Position, duel_of, reachable
from bluffhouse.games.dice.engine.unseen import opener_of
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.arrays import chances_true
from bluffhouse.games.dice.rules.moves import Dice, Move
from bluffhouse.games.dice.rules.rule_set import RuleSet

MOST_DICE = 6
WHOLE = 1000
# The solver answers a bid that it has not stored with a challenge, and a network's answer can be
# exploited. But to challenge a bid as likely as this would lose to any rival who means it.
LIKELY_TRUE = 0.5
EXACT_DICE = 3  # with more, a best response takes too long


class Table(NamedTuple):
    duel: Duel
    lines: NDArray[np.int64]
    starts: NDArray[np.int64]  # each line's first row, and then the end
    cups: NDArray[np.uint8]
    moves: NDArray[np.uint8]
    shares: NDArray[np.uint16]

    def plan(self, turns: Sequence[int]) -> Floats:
        """`[move, cup]`, after the turns since the opening. All 0 where the table is silent."""
        moves = self.duel.round.moves[turns[-1] if turns else 0]
        plan = np.zeros((len(moves), len(self.duel.cups[len(turns) % 2].dice)))
        key = line_key(turns)
        rows = slice(*self.starts[self.lines.searchsorted((key, key + 1))])
        plan[self.moves[rows], self.cups[rows]] = self.shares[rows] / WHOLE
        return plan if len(moves) > 1 else np.ones_like(plan)

    def followed(self, turns: Sequence[int]) -> NDArray[np.bool_] | bool:
        """The cups with which the player on turn could have bid so, by the table."""
        if len(turns) < 2:
            return True
        round, before = self.duel.round, turns[-3] if len(turns) > 2 else 0
        if turns[-2] not in round.leads[before]:
            return False
        move = round.move_to(before, turns[-2])
        made: NDArray[np.bool_] = self.plan(turns[:-2])[move] > 0
        return made


def line_key(turns: Sequence[int]) -> int:
    return sum(1 << turn - 1 for turn in turns)


def table_file(game: str) -> Path:
    return Path(__file__).parents[2] / folder_name(game) / "solved.npz"


@lru_cache(maxsize=256)
def table_name(rules: RuleSet, position: Position) -> str:
    """A digest of all that the rules say about the game from a position on.

    So a table serves exactly those options under which that game is the one that was solved.
    """
    digest = sha256(json.dumps(position).encode())
    for each in reachable(rules, position):
        duel = duel_of(rules, each)
        round, calls = duel.round, [str(ending.call) for ending in duel.round.endings]
        turns = [(str(turn.bid), turn.stake) for turn in round.turns]
        digest.update(json.dumps([turns, round.leads, calls, duel.next_positions]).encode())
        for array in (*(cups.counts[round.target_of] for cups in duel.cups), duel.outcomes):
            digest.update(array.astype(np.uint8).tobytes())
    return digest.hexdigest()[:16]


def position_value(rules: RuleSet, position: Position) -> float | None:
    """The opener's, from -1 to +1, if the position is solved under these rules."""
    contents = _contents(rules.GAME)
    if contents is None or rules.reveals or sum(rules.sizes(position)) > MOST_DICE:
        return None
    rules.check_handled(contents["options"])  # a new option needs new tables
    made = contents["tables"].get(table_name(rules, position))
    return None if made is None else float(made["value"])


def strategies(view: View, cups: Sequence[Dice]) -> tuple[Sequence[Move], Floats] | None:
    """The moves, and `[cup, move]`, their chances if the seat held each of these cups.

    None if the position is not solved. A cup's row is all 0 where the table is silent: once the
    seat has left the strategy, and where the rival has left it with a bid that is likely true.
    """
    if (found := _locate(view)) is None:
        return None
    table, turns = found
    numbers = [*map(table.duel.cups[len(turns) % 2].dice.index, cups)]
    plan = table.plan(turns)
    silent = plan.sum(axis=0) == 0
    if view.bid and silent[numbers].any():
        sizes = len(view.cup), view.bidding.dice - len(view.cup)
        doubtful = chances_true(view.options, sizes, view.mode, view.bid) < LIKELY_TRUE
        plan[0] += silent * table.followed(turns) * doubtful
    return table.duel.round.moves[turns[-1] if turns else 0], plan.T[numbers]


def strategy(view: View) -> dict[Move, float] | None:
    """The chance of each move that the solved strategy makes here, or None if it is silent."""
    if (found := strategies(view, [view.cup])) is None:
        return None
    moves, (chances,) = found
    return {move: p for move, p in zip(moves, chances.tolist(), strict=True) if p} or None


def win_chances(view: View) -> dict[Move, float] | None:
    """The chance of winning the game after each move and best play, against the solved strategy.

    None with more than three dice, or if the opponent has made a bid that it hardly would.
    """
    if sum(view.sizes) > EXACT_DICE or (found := _locate(view)) is None:
        return None
    table, turns = found
    rules, later = view.options, {after for after, _ in table.duel.next_positions} - {WON}
    values = {at: _contents(rules.GAME)["tables"][table_name(rules, at)]["value"] for at in later}
    return move_chances(table.duel, values, table.plan, turns, view.cup)


def duel_position(view: View) -> Position:
    """Of a round between two."""
    opener = view.scores[opener_of(view)]
    return opener, sum(view.scores) - opener


def _locate(view: View) -> tuple[Table, list[int]] | None:
    """The table for a view, and the turns of its round since the opening."""
    if view.bidding.players != 2 or view.seat not in view.to_move:
        return None
    position = duel_position(view)
    if position_value(view.options, position) is None:
        return None
    duel = duel_of(view.options, position)
    game, name = view.options.GAME, table_name(view.options, position)
    turns = duel.round.turns_after([bid for _, bid in view.bids])
    merged = _contents(game)["tables"][name]["merged"]
    if turns and turns[0] in merged and not set(turns[1:2]) & set(merged):
        turns[0] = merged[-1]
    return Table(duel, *_arrays(game, name)), turns


@cache
def _contents(game: str) -> Any:
    """The options that the game had, and each table's position, options, value and merging."""
    if not table_file(game).exists():
        return None
    with np.load(table_file(game)) as stored:
        contents = json.loads(stored["contents"].item())
    if contents["game"] != game:
        raise ValueError(f"{table_file(game)} was made for {contents['game']}")
    return contents


@cache
def _arrays(game: str, name: str) -> tuple[Any, ...]:
    with np.load(table_file(game)) as stored:
        parts = ("steps", "lengths", "cups", "moves", "shares")
        steps, lengths, *rows = (stored[f"{name}.{part}"] for part in parts)
    return steps.cumsum(), np.append(0, lengths.cumsum(dtype=np.int64)), *rows
