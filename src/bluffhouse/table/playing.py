"""Actions that start, play, pause and end a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bluffhouse.core.errors import IllegalMove, UnreadableMove
from bluffhouse.core.game import Move, State
from bluffhouse.core.match import Match
from bluffhouse.core.records import FORMAT
from bluffhouse.table import seating
from bluffhouse.table.changes import BOT
from bluffhouse.table.draft import Draft
from bluffhouse.table.environment import QUICK, STAND_IN
from bluffhouse.table.errors import Refusal

LONGEST_GAME = 100_000  # steps and versions; with some options people could play on for ever


def start(draft: Draft, steps: Sequence[str] = ()) -> None:
    """`steps` set up a position. Their moves count as a bot's, so that no review judges them."""
    setup = draft.edit()
    for index, seat in enumerate(setup.seats):
        setup.seats[index] = seat or seating.bot_seat(setup, setup.level)
    setup.status, setup.solo = "playing", len(setup.seated()) == 1
    game = {"game": setup.game, "players": setup.names, "options": setup.options}
    match = Match.from_record({"format": FORMAT, **game, "steps": steps})
    draft.add_steps([str(step) for step in match.steps], match.state, BOT if steps else None)


def next_game(draft: Draft, at_once: bool) -> None:
    setup = draft.edit()
    setup.status, setup.guided = "lobby", False
    setup.number += 1
    setup.first_version, setup.first_turn = draft.version, draft.ledger.turn + 1
    if at_once:
        start(draft)


def pause(draft: Draft, paused: bool) -> None:
    setup = draft.edit()
    if setup.paused != paused:
        setup.paused, setup.clock_from = paused, draft.now
        draft.tell("paused" if paused else "resumed", draft.person)


def move(draft: Draft, turn: int, text: str, stored: Callable[[], None] | None = None) -> None:
    """Make a person's move, and then call `stored`. A repeat of an accepted one changes nothing."""
    draft.on_stored = stored
    person, match = draft.person.id, _match(draft)
    seat, first_step = draft.ledger.access(person)
    if seat is None:
        raise Refusal(409, "server.next-round")
    game_turn = turn - draft.setup.first_turn
    if game_turn < first_step:  # a reply could reveal a former holder's secret move
        raise Refusal(409, "server.old-turn")
    earlier_move = match.answer(seat, game_turn)
    if earlier_move is None and game_turn == match.turn:
        if draft.setup.paused:
            raise Refusal(409, "server.paused")
        if draft.ledger.size > LONGEST_GAME:
            raise Refusal(409, "server.limit.game")
        play(draft, seat, text, person)
        if seat in draft.ledger.bots:
            seating.take_back(draft)
    elif earlier_move is None or not _is_spelling_of(match, text, earlier_move):
        if earlier_move is not None:
            raise Refusal(409, "server.already-moved")
        first = match.steps[game_turn].seat if game_turn < len(match.steps) else None
        if first is None:
            raise Refusal(409, "server.old-turn")
        raise Refusal(409, "server.too-late", seat=first)


def play(draft: Draft, seat: int, move: Move | str, mover: int) -> None:
    draft.plan = plan = _match(draft).prepare(seat, move)
    draft.add_steps([str(step) for step, _ in plan], plan[-1][1], mover)


def hint(draft: Draft) -> tuple[Any, int]:
    """The view on which the coach may advise the caller, and its turn."""
    access = draft.ledger.access(draft.person.id)
    if access.seat is None:
        raise Refusal(409, "server.next-round")
    if not draft.setup.coached:
        raise Refusal(409, "server.no-coach")
    if not (view := draft.ledger.view(access)).legal:
        raise Refusal(409, "server.nothing-to-hint")
    return view, draft.ledger.turn


async def skip(draft: Draft) -> None:
    """Let quick bots finish a game that only bots are left in, as one change."""
    if draft.setup.paused:
        raise Refusal(409, "server.paused")
    if not draft.ledger.only_bots_left:
        raise Refusal(409, "server.not-skippable")
    draft.add_steps(*await _play_on(draft, draft.ledger.bots), BOT)
    draft.tell("skipped", draft.person)


async def end(draft: Draft) -> None:
    """Nobody wins. Programs expect a whole record, so the quickest bots play the game out."""
    steps, state = await _play_on(draft, dict.fromkeys(range(len(draft.setup.seats)), "random"))
    if state.winner is None:
        raise Refusal(409, "server.not-ended")
    draft.add_steps(steps, state, BOT, counted=False)
    draft.tell("ended", draft.person)


async def _play_on(draft: Draft, levels: Mapping[int, str]) -> tuple[list[str], State]:
    quick = {seat: level if level in QUICK else STAND_IN for seat, level in levels.items()}
    return await draft.bots.play_on(_match(draft).record(), quick)


def _match(draft: Draft) -> Match:
    assert draft.ledger.match is not None  # no role may do these in the lobby
    return draft.ledger.match


def _is_spelling_of(match: Match, text: str, move: Move) -> bool:
    try:
        return str(match.game.read_move(text)) == str(move)
    except (UnreadableMove, IllegalMove):
        return False
