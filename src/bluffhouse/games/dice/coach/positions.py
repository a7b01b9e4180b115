"""Positions of the study board: from a view, from a command line, and back to a view."""

import re
from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import asdict

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.playthrough import check_players
from bluffhouse.core.study import StudyPosition
from bluffhouse.core.text_input import fold
from bluffhouse.games.dice.engine import refusals, unseen
from bluffhouse.games.dice.engine.game import dice_game, rule_set
from bluffhouse.games.dice.engine.parsing import read_dice, read_move, split_moves
from bluffhouse.games.dice.engine.state import State
from bluffhouse.games.dice.engine.view import View, roll_cup
from bluffhouse.games.dice.rules.moves import DOUBLE, Dice, Reveal, Start, ends_round
from bluffhouse.games.dice.rules.rule_set import MODES, ORDINARY, PALIFICO

OUT_OF_TURN = re.compile(r"([1-9]):(.+)")  # the player's number, from 1, and their double


def position_of(view: View) -> StudyPosition:
    """Those who are out are left out, and the opener becomes seat 0."""
    assert view.seat is not None
    rules, seats, moves = view.options, unseen.in_turn_order(view), []
    turn = 0
    for seat, move in unseen.moves_of(view):
        jumps = move == DOUBLE and seat != seats[turn % len(seats)]
        moves.append(f"{seats.index(seat) + 1}:" * jumps + spelt(str(move)))
        turn += not isinstance(move, Reveal)
    usual = asdict(rule_set(rules.GAME))
    return {
        "game": rules.GAME,
        "options": {it: n for it, n in asdict(rules).items() if it != "hands" and n != usual[it]},
        "scores": [view.scores[seat] for seat in seats],
        "palifico": view.mode == PALIFICO,
        "seat": seats.index(view.seat),
        "cup": rules.spell(view.cup),
        "moves": moves,
    }


def spelt(move: str) -> str:
    """A record's spelling as one word: `3x4`, `reveal33` or `double`."""
    return move.removeprefix("bid ").replace(" ", "")


def state_of(position: StudyPosition) -> State:
    """Refuses one that cannot arise, and says why."""
    scores, game = tuple(position["scores"]), position["game"]
    rules = rule_set(game, position["options"], check_players(dice_game(game), len(scores)))
    refusals.check_position(rules, len(scores), scores, 0, position["palifico"])
    state = unseen.opening(rules, scores, 0, PALIFICO if position["palifico"] else ORDINARY)
    for number, text in enumerate(position["moves"], 1):
        try:
            state = _after(state, text)
        except BluffhouseError as error:
            about = {"number": number, "move": excerpt(text), "cause": error.message}
            raise BluffhouseError("dice.position.move", **about) from None
    return state


def _after(state: State, text: str) -> State:
    seat, jump = state.on_turn, OUT_OF_TURN.fullmatch(text)
    if jump and int(jump[1]) <= len(state.scores):
        seat, text = int(jump[1]) - 1, jump[2]
    move = read_move(type(state.options), text)
    if move in state.options.CALLS and ends_round(move):
        raise BluffhouseError("dice.position.ends")
    return unseen.after(state, seat, move)


def view_of(position: StudyPosition) -> View:
    """If the cup is not given, the view has none."""
    state, seat = state_of(position), position["seat"]
    if not 0 <= seat < len(state.scores):
        raise BluffhouseError("dice.position.seat", players=len(state.scores))
    if position["cup"] is None:
        return unseen.seen(state, seat, ())
    cup, due = read_dice(type(state.options), position["cup"]), len(state.cups[seat])
    if len(cup) != due:
        raise BluffhouseError("dice.position.cup", player=seat + 1, due=due, count=len(cup))
    if not state.options.stands(cup):
        raise BluffhouseError("dice.position.straight")
    return unseen.seen(state, seat, cup)


def typed_position(
    game: str,
    options: Mapping[str, Any],
    scores: list[int],
    kind: str | None,
    cup: str,
    bids: str,
) -> StudyPosition:
    """The cup is that of the player whom the bids leave on turn."""
    kinds = MODES[: PALIFICO + 1]
    if (kind := fold(kind or kinds[ORDINARY])) not in kinds:
        raise BluffhouseError("coach.odds.round", kind=excerpt(kind), kinds=kinds)
    position: StudyPosition = {
        "game": game,
        "options": dict(options),
        "scores": scores,
        "palifico": kind == MODES[PALIFICO],
        "seat": 0,
        "cup": cup,
        "moves": split_moves(dice_game(game).rule_set, bids),
    }
    return position | {"seat": state_of(position).on_turn}


def steps_to(view: View, hidden: Mapping[int, Dice], rng: Random) -> list[str]:
    """A record's steps that lead to a position with these cups. The view's seat becomes seat 0."""
    assert view.seat is not None
    rules, players, cups = view.options, len(view.scores), {**hidden, view.seat: view.cup}
    seats = [(view.seat + place) % players for place in range(players)]
    steps: list[str] = []  # the last first, since a cup before a reveal must hold what is revealed
    for seat, move in reversed(unseen.moves_of(view)):
        if isinstance(move, Reveal):
            steps += [str(rules.ROLL(seats.index(seat), cups[seat]))] * bool(cups[seat])
            cups[seat] = tuple(sorted(move.dice + roll_cup(rules, len(cups[seat]), rng)))
        steps.append(f"{seats.index(seat)} {move}")
    scores = tuple(view.scores[seat] for seat in seats)
    start = Start(seats.index(unseen.opener_of(view)), scores, view.mode == PALIFICO)
    rolls = [rules.ROLL(place, cups[seat]) for place, seat in enumerate(seats)]
    return [*map(str, (start, *rolls)), *reversed(steps)]
