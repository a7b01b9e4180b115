"""Every decision fits a terminal of 80×24, with all that was printed since the last one."""

import pytest
from rich.cells import cell_len

from bluffhouse import Match, make_bot
from bluffhouse.core.language import choose_language
from bluffhouse.core.registry import GAMES, load_game, load_spec
from bluffhouse.locales import LANGUAGES
from bluffhouse.terminal.language import tell
from bluffhouse.terminal.saving import SaveFile
from bluffhouse.terminal.session import Session
from tests.contract.tables import any_table

NAMES = ["Wolfgang Amadeus", "歐陽司馬諸葛上官大小姐", "Bartholomew-Fitz", *"DEFGHIJ"]


@pytest.fixture
def play(monkeypatch, capsys):
    """Play a match. Returns the view at each question, and the lines above its prompt."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(SaveFile, "close", lambda file: "")

    def play(match, lang, level="normal", typed=()):
        bots = {seat: make_bot(match.game.name, level, seat) for seat in range(match.players)}
        person, screens, typed = bots.pop(0), [], list(typed)

        def answer(prompt):
            view = match.view(0)
            # The first line is the echo of the last answer.
            screens.append((view, capsys.readouterr().out.splitlines()[bool(screens) :]))
            return typed.pop(0) if typed else str(person.choose(view) or "")

        monkeypatch.setattr("builtins.input", answer)
        choose_language(lang)
        Session(match, bots, SaveFile(match, None, []), 1, True).run()
        assert match.finished
        capsys.readouterr()
        return screens

    yield play
    choose_language(None)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_decision_fits(play, game, lang):
    most = load_game(game).players[-1]
    tables = [(Match(game, most, seed=1, names=NAMES[:most]), "normal")]
    tables += [(any_table(game, seed), "random") for seed in (2, 3)]
    for number, (match, level) in enumerate(tables):
        screens = play(match, lang, level)
        # A heading that lists many options may scroll away.
        for view, lines in screens[bool(number) :]:
            assert len(lines) < 24 and max(map(cell_len, lines)) <= 80, "\n".join(lines)
            asked = load_spec(game).terminal().question(view, True)[-1]
            assert "".join(tell(asked, match.names).split()) in "".join("".join(lines).split())


@pytest.mark.parametrize("game", GAMES)
def test_the_log_tells_every_event(play, game):
    match = Match(game, seed=1)
    (view, _), (_, lines), *_ = play(match, "en", typed=["log"])
    assert all(tell(event, [*match.names, "NPC"]) in lines for event in view.history)
