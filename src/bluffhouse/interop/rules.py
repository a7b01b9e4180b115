"""What the adapters add to a game's rules: one seat at a time, rewards and a step limit."""

from collections.abc import Container, Mapping, Sequence
from functools import partial
from operator import index
from typing import Any

from bluffhouse.bots.user import find_bot
from bluffhouse.core.bot import Bot, BotFactory
from bluffhouse.core.encoding import load_encoding
from bluffhouse.core.errors import BluffhouseError, IllegalMove, OutOfTurn, excerpt
from bluffhouse.core.game import State
from bluffhouse.core.integers import plain_int
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import load_spec

MAX_STEPS = 10_000
MOST_MAX_STEPS = 1_000_000  # OpenSpiel counts a game's chance nodes in 32 bits


class Rules:
    """A game with its players, options and step limit, all checked."""

    def __init__(
        self,
        game: str,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        max_steps: int = MAX_STEPS,
    ) -> None:
        max_steps = plain_int(max_steps)
        if type(max_steps) is not int or not 1 <= max_steps <= MOST_MAX_STEPS:
            value = excerpt(repr(max_steps))
            raise BluffhouseError("interop.max-steps", value=value, most=MOST_MAX_STEPS)
        self.unplayed = Playthrough(game, players, options)
        self.game = self.unplayed.game
        self.players = self.unplayed.players
        self.options = self.unplayed.options
        self.max_steps = max_steps
        self.encoding = load_encoding(game, self.players, self.options)
        self.adapter = load_spec(game).adapter()

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.game.name, self.players, self.options, self.max_steps)

    def check_seat(self, seat: Any) -> None:
        if seat not in range(self.players):
            raise OutOfTurn("core.no-such-seat", seat=excerpt(repr(seat)), last=self.players - 1)

    def bot_factory(self, bot: str | Bot) -> BotFactory:
        """Builds a level or a `my_bot.py:MyBot`, or hands back a bot that is already built."""
        if isinstance(bot, str):
            return find_bot(self.game.name, bot)
        if isinstance(bot, type) or not hasattr(bot, "choose"):
            raise BluffhouseError("interop.not-a-bot", value=excerpt(repr(bot)))
        return partial(_already_built, bot)

    def next_actor(self, state: State, declined: Container[int]) -> int:
        """Who is asked: first those that may interrupt, clockwise from the player on turn."""
        on_turn = state.to_move[0]
        if waiting := [seat for seat in state.may_interrupt if seat not in declined]:
            return min(waiting, key=lambda seat: (seat - on_turn) % self.players)
        return on_turn

    def returns(self, state: State) -> list[float]:
        """A winner takes 1 from the others. With none, those in play share what the rest lost."""
        left = self.game.in_play(state) if state.winner is None else (state.winner,)
        loss = 1 / (self.players - 1)
        gain = (self.players - len(left)) / (self.players - 1) / len(left)
        return [gain if seat in left else -loss for seat in range(self.players)]


def _already_built(bot: Bot, seed: int | None) -> Bot:
    return bot


def check_action(action: Any, legal: Sequence[int]) -> int:
    """A legal action, given as any kind of whole number, as a plain int."""
    try:
        number = index(action)
    except TypeError:
        raise IllegalMove("interop.not-an-action", action=excerpt(repr(action))) from None
    if number not in legal:
        shown = excerpt(", ".join(map(str, legal)), 80)
        raise IllegalMove("interop.illegal-action", action=number, legal=shown)
    return number
