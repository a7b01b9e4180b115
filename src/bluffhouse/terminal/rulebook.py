"""A game's rules, from the same messages as the page's."""

from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table

from bluffhouse.core import rulebook
from bluffhouse.core.options import Cards, Choice
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.terminal.language import say, tell
from bluffhouse.terminal.words import card_title, option_line, term


def sections(table: Playthrough) -> list[dict[str, Any]]:
    """Each section's title and paragraphs. `decided` marks a gap that we filled in the rules."""
    return [
        {
            "title": tell(section.title),
            "paragraphs": [
                {"text": tell(it.text), "decided": it.decided} for it in section.paragraphs
            ],
        }
        for section in rulebook.sections(table.game.name, table.players, table.options)
    ]


def show(table: Playthrough, console: Console) -> None:
    game = table.game.name
    width = min(console.width, 100)

    def indented(text: str, style: str = "", indent: int = 2) -> None:
        console.print(Padding(text, (0, 0, 0, indent), expand=False), style=style, width=width)

    console.print(say(f"{game}.title"), style="bold underline")
    for section in sections(table):
        console.print("\n" + section["title"], style="bold")
        for paragraph in section["paragraphs"]:
            if paragraph["decided"]:
                indented(say("terminal.decided", text=paragraph["text"]), "italic", 4)
            else:
                indented(paragraph["text"])
    console.print("\n" + say("terminal.presets"), style="bold")
    for preset in table.game.presets:
        indented(f"{preset} · {say(f'{game}.preset.{preset}')}")
        indented(say(f"{game}.preset.{preset}.help"), indent=4)
    console.print("\n" + say("terminal.options"), style="bold")
    for option in table.game.schema(table.players):
        key = f"{game}.option.{option.name}"
        indented(f"{option.name} · {option_line(game, option, table.options[option.name])}")
        indented(say(f"{key}.help"), indent=4)
        if isinstance(option, Choice):
            for value in option.values:
                indented(say("terminal.option", name=value, value=say(f"{key}.{value}")), indent=6)
        if isinstance(option, Cards):
            console.print(
                Padding(
                    _cards(game, option, table.options[option.name]), (0, 0, 0, 3), expand=False
                )
            )


def _cards(game: str, option: Cards, deck: dict[str, Any]) -> Table:
    fields = (*option.numbers, *option.choices)
    names = Column(overflow="fold")
    cards = Table(names, *(term(game, field) for field in fields), box=box.SIMPLE_HEAD)
    for name, card in deck.items():
        values = (term(game, str(card.get(field, ""))) for field in fields)
        cards.add_row(card_title(game, name, card), *values)
    return cards
