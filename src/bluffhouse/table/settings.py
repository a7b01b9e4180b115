"""Choosing a table's game, options and clock."""

from collections.abc import Mapping
from typing import Any

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.options import Numbers, check_options
from bluffhouse.core.playthrough import check_players
from bluffhouse.core.registry import load_game
from bluffhouse.table import seating
from bluffhouse.table.draft import Draft
from bluffhouse.table.environment import STAND_IN

ADJUSTABLE = {"clock", "coach", "locked", "chat"}  # at any time; the rest only in the lobby


def set_up(draft: Draft, wanted: Mapping[str, Any]) -> None:
    setup = draft.edit()
    _choose_game(draft, wanted)
    known = draft.bots.levels(setup.game)
    for seat in setup.seats:
        if seat and seat.bot and seat.bot not in known:
            seat.bot = STAND_IN
    if "level" in wanted:
        setup.level = check_level(known, wanted["level"])
    elif setup.level not in known:
        setup.level = STAND_IN
    setup.guided = wanted.get("guided", setup.guided)
    adjust(draft, wanted)


def adjust(draft: Draft, wanted: Mapping[str, Any]) -> None:
    setup = draft.edit()
    seating.set_lock(draft, wanted.get("locked", setup.locked))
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


def check_level(known: list[str], level: str) -> str:
    if level not in known:
        raise BluffhouseError("core.unknown-level", level=excerpt(level), levels=known)
    return level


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
    seating.resize(setup, players)
