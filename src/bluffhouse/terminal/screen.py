"""One decision on one screen: the news (recent events), the table, the question and the moves.

The table and the question are always whole. The moves and the news share the remaining lines, and
say so when they leave something out.
"""

from collections.abc import Sequence
from typing import Any

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.text import Text

from bluffhouse.core.game import Move
from bluffhouse.core.messages import Event, Message
from bluffhouse.core.names import plain
from bluffhouse.core.terminal import GameTerminal
from bluffhouse.terminal.language import say, tell

NEWS_LINES = 3  # kept for the latest events, however many moves there are
MOST_COLUMNS = 4


class Screen:
    def __init__(self, game: GameTerminal, names: Sequence[str], console: Console) -> None:
        self.game, self.names, self.console = game, names, console

    def line(self, message: Message, style: str = "") -> Text:
        opens_round = message.key.endswith(".round")
        return Text(plain(tell(message, self.names)), "bold" if opens_round else style)

    def news(self, events: Sequence[Event]) -> list[Text]:
        left_out = getattr(self.game, "NOT_NEWS", ())
        return [self.line(event) for event in events if event.key not in left_out]

    def moves(self, view: Any) -> dict[Move, Text]:
        width = len(str(len(view.legal)))
        return {
            move: Text(f"{number:>{width}}) {self.game.label(view, move, self.names)}")
            for number, move in enumerate(view.legal, 1)
        }

    def fitted(
        self, view: Any, events: Sequence[Event], lines: int, coach: bool, with_table: bool = True
    ) -> Group:
        asked = self.game.question(view, coach) if view.legal else []
        table = [self.game.table(view, self.names)] if with_table else []
        position = Group(*table, *[self.line(message, "cyan") for message in asked])
        lines -= self.height(position)
        news, moves = self.news(events), Group()
        if self.game.ALWAYS_LISTS_MOVES:
            moves = self._fit_moves(view, lines - min(NEWS_LINES, len(news)))
        return Group(self._fit_news(news, lines - self.height(moves)), position, moves)

    def height(self, drawn: RenderableType) -> int:
        return len(self.console.render_lines(drawn, pad=False))

    def _fit_news(self, news: list[Text], lines: int) -> RenderableType:
        """A sentence to a line if there is room; otherwise a paragraph of the latest ones."""
        if self.height(spaced := Group("", *news)) <= lines:
            return spaced
        earlier = Text(say("terminal.earlier"), "dim")
        for skipped in range(len(news)):
            paragraph = Text(" ").join([earlier] * bool(skipped) + news[skipped:])
            if self.height(paragraph) <= lines:
                return paragraph
        return earlier if news else Group()

    def _fit_moves(self, view: Any, lines: int) -> Group:
        """A move to a line if there is room; otherwise columns of the most important ones."""
        labels = self.moves(view)
        listed = Group(*labels.values())
        if self.height(listed) <= lines:
            return listed
        priority = getattr(self.game, "priority", lambda view, move: 0)
        ranked = sorted(labels, key=lambda move: -priority(view, move))
        for count in range(min(len(ranked), MOST_COLUMNS * max(1, lines)), 0, -1):
            shown = [text for move, text in labels.items() if move in ranked[:count]]
            hidden = len(ranked) - count
            more = [Text(say("terminal.more-moves", count=hidden), "dim")] if hidden else []
            listed = Group(Columns(shown, padding=(0, 2), column_first=True), *more)
            if self.height(listed) <= lines:
                break
        return listed
