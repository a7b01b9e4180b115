"""One game at the terminal: prompting the person, asking the bots, and printing events."""

import sys
import time
import traceback
from collections.abc import Mapping
from contextlib import suppress
from random import Random
from shutil import get_terminal_size
from typing import Any

from rich.columns import Columns
from rich.console import Group
from rich.live import Live

from bluffhouse.bots import make_bot
from bluffhouse.bots.driver import asking_order
from bluffhouse.core.bot import Bot
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.match import Match
from bluffhouse.core.messages import Message
from bluffhouse.core.names import plain
from bluffhouse.core.registry import load_spec
from bluffhouse.core.text_input import fold
from bluffhouse.locales import typed_words
from bluffhouse.terminal import rulebook
from bluffhouse.terminal.answers import print_moves
from bluffhouse.terminal.language import say, tell
from bluffhouse.terminal.saving import SaveFile
from bluffhouse.terminal.screen import Screen
from bluffhouse.terminal.seating import PLAYER
from bluffhouse.terminal.words import heading, make_console, seat_names

BOT_PAUSE = 0.35
MOST_HEADING_LINES = 4
HINTED_MOVES = 4
COMMANDS = {
    word: command
    for command in ("moves", "hint", "rules", "table", "log", "quit")
    for word in typed_words(f"terminal.typed.{command}")
}
DECLINING = ("", *typed_words("terminal.typed.decline"))


class Session:
    def __init__(
        self, match: Match, bots: Mapping[int, Bot], file: SaveFile, seed: int | None, coach: bool
    ) -> None:
        self.match, self.bots, self.file, self.coach = match, bots, file, coach
        self.console = make_console()
        self.names = seat_names(match)
        self.screen = Screen(load_spec(match.game.name).terminal(), self.names, self.console)
        self.rng = Random(seed)
        self.steps_printed = 0
        self.hint_listed = False  # so a number would seem to mean one of the hint's moves
        self.lines_used = 0  # above the next question, by text that must stay in view

    def run(self) -> None:
        with suppress(ImportError):  # Windows has none
            import readline  # noqa: F401 - importing it gives input() line editing
        try:
            self.console.print(heading(self.match), style="bold")
            self._print(self._help(), "dim")
            self.lines_used = min(MOST_HEADING_LINES, self.screen.height(heading(self.match)) + 1)
            while not self.match.finished:
                self._next_move()
                self.file.update()
            self._draw(self.match.view(PLAYER))
        except (EOFError, KeyboardInterrupt):
            print()
        finally:
            print(self.file.close())

    def _print(self, text: str, style: str = "") -> None:
        self.console.print(text, style=style, soft_wrap=True)

    def _say(self, message: Message, style: str = "") -> None:
        self._print(plain(tell(message, self.names)), style)

    def _help(self) -> str:
        return say("terminal.help-coach" if self.coach else "terminal.help")

    def _draw(self, view: Any, with_table: bool = True) -> None:
        """The news since the last time, the table and any question, above a line for the prompt."""
        lines = get_terminal_size().lines - self.lines_used - 1
        events = self.match.events(PLAYER, self.steps_printed)
        self.console.print(self.screen.fitted(view, events, lines, self.coach, with_table))
        self.steps_printed, self.lines_used = len(self.match.steps), 0

    def _tell_news(self, since: int) -> None:
        for event in self.match.events(PLAYER, since):
            self.console.print(self.screen.line(event), soft_wrap=True)
        self.steps_printed = len(self.match.steps)

    def _wait_for_bot(self) -> None:
        """Show the news for a moment. It is printed for good with the next question."""
        if PLAYER not in self.match.game.in_play(self.match.state):
            self._tell_news(self.steps_printed)  # no question will come
        elif self.console.is_interactive and self._last_step_is_news():
            news = self.screen.news(self.match.events(PLAYER, self.steps_printed))
            latest = Group(*news[-(self.console.height // 3) :])
            with Live(latest, console=self.console, transient=True, auto_refresh=False):
                time.sleep(BOT_PAUSE)

    def _last_step_is_news(self) -> bool:
        return bool(self.screen.news(self.match.events(PLAYER, len(self.match.steps) - 1)))

    def _next_move(self) -> None:
        # The person is asked first, so no bot can beat them to an interruption.
        if self.match.legal(PLAYER) and self._ask_person():
            return
        self._wait_for_bot()
        for seat in asking_order(self.match, self.bots, self.rng):
            try:
                if self._ask_bot(seat, self.bots[seat]):
                    return
            except Exception as error:
                print("\n".join(map(plain, traceback.format_exc().splitlines())), file=sys.stderr)
                self._say(Message("terminal.bot-failed", {"seat": seat, "cause": repr(error)}))
                if self._ask_bot(seat, make_bot(self.match.game.name, seed=len(self.match.steps))):
                    return

    def _ask_bot(self, seat: int, bot: Bot) -> bool:
        move = bot.choose(self.match.view(seat))
        if move is None and seat not in self.match.to_move:
            return False
        self.match.play(seat, move)
        return True

    def _ask_person(self) -> bool:
        """Ask until a move is made. Returns False if the person lets an interruption go."""
        view = self.match.view(PLAYER)
        optional, self.hint_listed = PLAYER not in view.to_move, False
        self._draw(view, with_table=not optional)
        while True:
            typed = input("> ")
            if not self.console.is_terminal:
                print(plain(typed[:200]))  # so that a transcript has the answers too
            text = fold(typed)
            if optional and text in DECLINING:
                return False
            try:
                if self._handle_input(typed, text, view):
                    return True
            except BluffhouseError as error:
                self._say(error.message, "red")

    def _handle_input(self, typed: str, text: str, view: Any) -> bool:
        """Returns whether a move was made."""
        command = COMMANDS.get(text)
        if command == "quit":
            raise EOFError
        if command == "moves":
            # Not in the pager, which would take the numbers off the screen before one is typed.
            self.console.print(Columns(self.screen.moves(view).values(), padding=(0, 2)))
            self.hint_listed = False
        elif command == "log":
            with self.console.pager():
                self._tell_news(0)
            self._draw(view, with_table=False)
        elif command == "rules":
            with self.console.pager():
                rulebook.show(self.match, self.console)
            self._draw(view)
        elif command == "table":
            self._draw(view)
        elif command == "hint":
            self._hint(view)
        elif not text:
            self._print(self._help(), "dim")
        elif text.isascii() and text.isdigit():
            if self.hint_listed:
                raise BluffhouseError("terminal.type-hinted")
            if not 1 <= int(text) <= len(view.legal):
                raise BluffhouseError("terminal.no-such-number", last=len(view.legal))
            self.match.play(PLAYER, view.legal[int(text) - 1])
        else:
            self.match.play(PLAYER, typed)
        return len(self.match.steps) > self.steps_printed

    def _hint(self, view: Any) -> None:
        if not self.coach:
            raise BluffhouseError("terminal.no-coach")
        from bluffhouse import coach

        hint = coach.hint(self.match.game.name, view)
        self._say(hint.why, "green")
        if hint.answer and len(hint.answer.moves) > 1:
            self.hint_listed = True
            print_moves(
                self.console, hint.answer.moves[:HINTED_MOVES], hint.answer.source == "solved"
            )
        elif hint.move is not None:
            self._say(Message("terminal.hint", {"move": str(hint.move)}), "green")
