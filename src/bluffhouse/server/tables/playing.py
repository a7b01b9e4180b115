"""Actions that choose, start, play, pause and follow a game."""

import asyncio
from collections.abc import Mapping
from random import Random
from typing import Any

from bluffhouse.bots import bot_names
from bluffhouse.bots.driver import next_move
from bluffhouse.core.errors import IllegalMove, UnreadableMove
from bluffhouse.core.game import Move
from bluffhouse.core.match import Match
from bluffhouse.core.options import Numbers, check_options
from bluffhouse.core.playthrough import check_players
from bluffhouse.core.registry import load_game
from bluffhouse.server.errors import Refusal
from bluffhouse.server.tables import handover, seating
from bluffhouse.server.tables.draft import Draft
from bluffhouse.server.workers.bots import STAND_IN, Bots

CHANGEABLE_IN_PLAY = {"clock", "coach", "locked", "chat"}
LONGEST_SKIP = 5000  # moves; with some options a game can go on for ever


def configure(draft: Draft, wanted: Mapping[str, Any], bots: Bots) -> None:
    setup = draft.edit()
    draft.host_only()
    if not wanted.keys() <= CHANGEABLE_IN_PLAY:
        draft.only_when("lobby")
        _choose_game(draft, wanted)
        known = bots.levels(setup.game)
        for seat in setup.seats:
            if seat and seat.bot and seat.bot not in known:
                seat.bot = STAND_IN
        if "level" in wanted:
            setup.level = bots.check(setup.game, wanted["level"])
        elif setup.level not in known:
            setup.level = STAND_IN
        setup.guided = wanted.get("guided", setup.guided)
    if wanted.get("locked", setup.locked) != setup.locked:
        setup.locked = not setup.locked
        setup.people = [person for person in setup.people if not person.asking]
        draft.tell("locked" if setup.locked else "unlocked")
    if wanted.get("chat", setup.chat) != setup.chat:
        setup.chat = not setup.chat
        draft.tell("chat-on" if setup.chat else "chat-off")
    coached, clock = setup.coached, setup.clock
    setup.coach = wanted.get("coach", setup.coach)
    setup.clock = wanted.get("clock", setup.clock)
    if setup.status == "playing":
        if setup.coached != coached:
            draft.tell("coach-on" if setup.coached else "coach-off")
        if setup.clock != clock:
            setup.clock_from = draft.now
            draft.tell("clock" if setup.clock else "no-clock", seconds=setup.clock)


def _choose_game(draft: Draft, wanted: Mapping[str, Any]) -> None:
    setup = draft.edit()
    game, size = load_game(wanted.get("game", setup.game)), len(setup.seats)
    fitted = min(max(size, game.players[0]), game.players[-1])
    players = check_players(game, wanted.get("players", fitted))
    chosen = {}
    if game.name == setup.game:
        # What was left at its default follows the default for the new size.
        defaults = check_options(game.schema(size), None)
        chosen = {
            option.name: value
            for option in game.schema(players)
            if (value := setup.options.get(option.name)) not in (None, defaults[option.name])
            # A number for each seat does not fit another size.
            and not (isinstance(option, Numbers) and not option.fewest <= len(value) <= option.most)
        }
    setup.options = check_options(game.schema(players), wanted.get("options", chosen))
    game.initial(players, setup.options)  # refuses options that do not go together
    setup.game = game.name
    seating.resize(draft, players)


def start(draft: Draft) -> None:
    setup = draft.edit()
    draft.host_only()
    draft.only_when("lobby")
    for index, seat in enumerate(setup.seats):
        setup.seats[index] = seat or seating.bot_seat(setup, setup.level)
        handover.note_holder(setup, index)
    setup.status = "playing"
    match = Match(setup.game, options=setup.options, names=setup.names)
    draft.add_steps([str(step) for step in match.steps], match.state)


def next_game(draft: Draft, at_once: bool) -> None:
    setup = draft.edit()
    draft.host_only()
    draft.only_when("finished")
    if setup.club:
        raise Refusal(409, "server.club.one-game")
    setup.status, setup.guided = "lobby", False
    setup.number += 1
    setup.first_version, setup.first_turn = draft.version, draft.ledger.turn + 1
    for person in setup.people:
        person.seen_by = None
        person.latecomer &= person.reclaim is not None
    for index, seat in enumerate(setup.seats):
        if seat and seat.bot and not seat.person and seat.name not in bot_names(setup.language):
            setup.seats[index] = seating.bot_seat(setup, seat.bot)  # it had a leaver's name
    if at_once:
        start(draft)


def pause(draft: Draft, paused: bool) -> None:
    setup = draft.edit()
    draft.host_only()
    draft.only_when("playing")
    if setup.paused != paused:
        setup.paused, setup.clock_from = paused, draft.now
        draft.tell("paused" if paused else "resumed", name=draft.person().name)


def move(draft: Draft, turn: int, text: str) -> None:
    """Make a person's move. A repeat of an accepted one changes nothing."""
    seat, match = draft.playing_seat(), draft.ledger.match
    if match is None:
        raise Refusal(409, "server.is-lobby")
    question = turn - draft.setup.first_turn
    answer = match.answer(seat, question)
    if answer is None and question == match.turn:
        if draft.setup.paused:
            raise Refusal(409, "server.paused")
        play(draft, match, seat, text)
        if seat in draft.ledger.bots:
            seating.take_back(draft)
    elif answer is None or not _spells(match, text, answer):
        if answer is not None:
            raise Refusal(409, "server.already-moved")
        first = match.steps[question].seat if 0 <= question < len(match.steps) else None
        if first is None:
            raise Refusal(409, "server.old-turn")
        raise Refusal(409, "server.too-late", seat=first)


def play(draft: Draft, match: Match, seat: int, move: Move | str) -> None:
    draft.plan = plan = match.prepare(seat, move)
    draft.add_steps([str(step) for step, _ in plan], plan[-1][1])
    if draft.ledger.bots:
        handover.let_in(draft, plan[-1][1])


async def skip(draft: Draft, bots: Bots) -> None:
    """Let quick bots finish a game that only bots are left in, as one change."""
    draft.seat()
    draft.only_when("playing")
    match = draft.ledger.in_play
    if match is None:
        raise Refusal(409, "server.paused")
    if not draft.ledger.only_bots_left:
        raise Refusal(409, "server.not-skippable")
    rest = Match.from_record(match.record())
    await _play_on(rest, bots, draft.setup.bots())
    _add_rest(draft, match, rest, counted=True)
    draft.tell("skipped", name=draft.person().name)


async def end(draft: Draft, bots: Bots) -> None:
    """The host ends the game. Bots finish it, so that its record is whole, but nobody scores."""
    draft.host_only()
    draft.only_when("playing")
    match = draft.ledger.match
    assert match is not None
    rest = Match.from_record(match.record())
    for level in (STAND_IN, "random"):  # careful players can keep some games going for ever
        await _play_on(rest, bots, dict.fromkeys(range(match.players), level))
    if not rest.finished:
        raise Refusal(409, "server.not-ended")
    _add_rest(draft, match, rest, counted=False)
    draft.tell("ended", name=draft.person().name)


async def _play_on(match: Match, bots: Bots, levels: Mapping[int, str]) -> None:
    players = {seat: bots.quick(match.game.name, level) for seat, level in levels.items()}
    rng = Random()
    for _ in range(LONGEST_SKIP):
        if not (chosen := next_move(match, players, rng)):
            break
        match.play(*chosen)
        await asyncio.sleep(0)


def _add_rest(draft: Draft, match: Match, rest: Match, counted: bool) -> None:
    draft.add_steps([str(step) for step in rest.steps[len(match.steps) :]], rest.state, counted)
    handover.let_in(draft, rest.state)


def _spells(match: Match, text: str, move: Move) -> bool:
    try:
        return str(match.game.read_move(text)) == str(move)
    except (UnreadableMove, IllegalMove):
        return False
