"""A result says who played. Wins are worked out from results, so nothing later can move one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bluffhouse.core.game import State
from bluffhouse.core.playthrough import SEAT_AND_MOVE
from bluffhouse.core.records import FORMAT, Record
from bluffhouse.locales import say
from bluffhouse.table.changes import BOT, Change
from bluffhouse.table.setup import Person, Result, Seat, Setup, read_setup

RESULTS_LISTED = 50
WINNERS_KEPT = 50
REMOVED = "server.parted.removed"


def add_result(
    setup: Setup,
    state: State,
    counted: bool,
    movers: Mapping[int, list[int | None]],
    first_holders: Sequence[int | None],
    began: int,
) -> None:
    """End the game that `began` at that version. `movers` made each seat's moves."""
    names, players, winner = setup.names, list[int | None](), state.winner if counted else None
    for index, seat in enumerate(setup.seats):
        assert seat is not None
        moved, won = movers.get(index, []), index == winner
        player = _holder_who_played(setup, seat, moved, seat.since <= began, won)
        if not (player or won):  # nobody gets out of a loss by going away
            player = _not_removed(setup, [*reversed(moved), first_holders[index]])
        players.append(player.id if player else None)
        if player:
            names[index] = player.name
        elif seat.person and counted:
            names[index] = say("server.stand-in-name", {"name": seat.name}, setup.language)
    result = Result(setup.number, setup.game, names, winner, list(state.scores), counted, players)
    setup.status, setup.paused, setup.results = "finished", False, [*setup.results, result]
    if len(setup.results) > RESULTS_LISTED and (key := _winner(setup.results.pop(0))):
        wins = setup.earlier_wins
        wins[key] = wins.pop(key, 0) + 1
        if len(wins) > WINNERS_KEPT:
            del wins[next(iter(wins))]  # whose last win is the oldest


def _holder_who_played(
    setup: Setup, seat: Seat, movers: list[int | None], dealt_in: bool, won: bool
) -> Person | None:
    """A win is the holder's, unless others made all the moves."""
    holder = setup.person(seat.person)
    # One can win without ever being asked to move.
    by_default = dealt_in and (not won or not movers or None in movers)
    return holder if by_default or not _ids(holder).isdisjoint(movers) else None


def _not_removed(setup: Setup, ids: list[int | None]) -> Person | None:
    people = filter(None, map(setup.person, ids))
    return next((it for it in people if not it.parting or it.parting.key != REMOVED), None)


def wins(setup: Setup) -> list[int]:
    """By seat. A person's earlier id counts for them, unless it has a seat of its own."""
    won = Counter(setup.earlier_wins) + Counter(filter(None, map(_winner, setup.results)))
    held = [(index, seat) for index, seat in enumerate(setup.seats) if seat]
    seats = {f"#{id}": index for index, seat in held for id in _ids(setup.person(seat.person))}
    seats |= {f"#{seat.person}" if seat.person else seat.name: index for index, seat in held}
    tally = [0] * len(setup.seats)
    for key, index in seats.items():
        tally[index] += won[key]
    return tally


def _winner(result: Result) -> str | None:
    """The winner's key in a tally: `#id` for a person, and its name for a bot."""
    if result.winner is None:
        return None
    person = result.players[result.winner]
    return f"#{person}" if person else result.names[result.winner]


def _ids(person: Person | None) -> set[int]:
    return {person.id, *person.was} if person else {BOT}


class FinishedGame(NamedTuple):
    record: Record  # whole: if the host ended the game, bots played it out
    result: Result
    played: Record  # as far as it was played at the table
    others_steps: frozenset[int]  # from 1, the moves that their seat's player did not make
    first_players: list[bool]  # by seat, whether its player is whoever first held it


def final_record(changes: Sequence[Change]) -> tuple[Record, Setup]:
    """A game's record, and the setup at its end. Raises ValueError if it has no end."""
    for change in changes:
        if change.setup and (setup := read_setup(change.setup)).status == "finished":
            names = setup.results[-1].names
            steps = [step for change in changes for step in change.steps.splitlines()]
            record = Record(
                format=FORMAT, game=setup.game, players=names, options=setup.options, steps=steps
            )
            return record, setup
    raise ValueError("the game has no end")


def finished_game(changes: Sequence[Change]) -> FinishedGame:
    """The record, with who played which of its moves. Raises ValueError if it has no end."""
    record, setup = final_record(changes)
    result, steps = setup.results[-1], record["steps"]
    movers = [change.mover for change in changes for _ in change.steps.splitlines()]
    # A move whose mover is not known counts as the player's own.
    own = [{None, *_ids(setup.person(player))} for player in result.players]
    others = frozenset(
        number
        for number, (step, mover) in enumerate(zip(steps, movers, strict=True), 1)
        if (move := SEAT_AND_MOVE.fullmatch(step)) and mover not in own[int(move[1])]
    )
    played = record
    if not result.counted:  # the last change with steps is the bots' playing it out
        played_out = [change.steps for change in changes if change.steps][-1].splitlines()
        played = record | {"steps": steps[: -len(played_out)]}
    first = read_setup(changes[0].setup or "").seats
    first_players = [bool(it and it.person in ids) for it, ids in zip(first, own, strict=False)]
    return FinishedGame(record, result, played, others, first_players)
