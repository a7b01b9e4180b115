"""The commands as people run them, and what they write."""

import csv
import json
from html.parser import HTMLParser

import pytest
from typer.testing import CliRunner

from bluffhouse import BluffhouseError
from bluffhouse.cli.main import build_app
from bluffhouse.core.registry import GAMES, load_game
from bluffhouse.lab import page, terminal
from bluffhouse.lab.sections import ReportText
from bluffhouse.locales import LANGUAGES
from tests.lab.helpers import DICE, EXAMPLES, WCS, cli, cli_json, job, report

PERUDO = EXAMPLES / "rules" / "perudo.toml"
EVERYTHING = {
    "dudo": ["calza=true", "spot_on=true"],
    "dahua": ["doubling=true", "jump=true", "straight=zero"],
    DICE: ["calza=on", "reroll=on"],
    WCS: [],
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


def test_simulate_prints_a_table_and_saves_any_game_for_replay(tmp_path):
    words = ["simulate", WCS, "--players", 3, "--games", 6, "--seed", 5, "--workers", 1]
    out, err = cli(*words, "--option", "rounds=3", "--csv", "all.csv", cwd=tmp_path)
    assert out.startswith("Wind Cloud Sun: 6 games, 3 players")
    assert "rounds=3" in out
    assert "Income by source" in out
    assert "Traceback" not in err
    cli(*words, "--option", "rounds=3", "--only", 4, "--records", "saved", cwd=tmp_path)
    [record] = (tmp_path / "saved").iterdir()
    row = list(csv.DictReader((tmp_path / "all.csv").read_text("utf-8").splitlines()))[3]
    assert cli_json("replay", record)["scores"] == [int(row[f"score_{n}"]) for n in range(3)]


def test_compare_writes_a_page_and_says_what_may_be_noise(tmp_path):
    words = ["compare", DICE, "default", PERUDO, "--bots", "odds,random", "--games", 30]
    out, _ = cli(*words, "--workers", 1, "--html", tmp_path / "page.html")
    verdicts = {line.split()[0]: line.split()[-1] for line in out.splitlines() if "±" in line}
    assert (verdicts["Rounds"], verdicts["First"], verdicts["odds"]) == ("clear", *["noise?"] * 2)
    assert Page((tmp_path / "page.html").read_text("utf-8")).tags.count("svg") >= 5


def test_an_arena_shows_a_crash_even_beside_json(tmp_path):
    bot = "class B:\n def __init__(self, seed): pass\n def choose(self): pass\nprint('hello')"
    (tmp_path / "b.py").write_text(bot, "utf-8")
    words = ["arena", DICE, "b.py:B", "odds", "--games", 2, "--workers", 1, "--json"]
    out, err = cli(*words, cwd=tmp_path)
    assert (tmp_path / json.loads(out)["forfeits"][0]["record"]).exists()
    assert "b.py:B crashed" in err
    assert "TypeError" in err


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_measure_has_words(game, lang):
    players = 3 if game == WCS else load_game(game).players[-1]  # with the most measures
    found = report(job(game=game, players=players, options=EVERYTHING[game], games=1))
    sections = ReportText(found, lang).sections()
    assert [section.name for section in sections] == ["gaps", *found["measures"]]
    measures = found["measures"] | {"gaps": found["gaps"]}
    for section in sections:
        assert section.title
        assert not {row.label for row in section.rows} & measures[section.name].keys()


def test_users_names_stay_text_in_the_page_the_sheet_and_the_terminal(tmp_path, capsys):
    names = ["<script>x</script>", "$\\frac$", "[bold]", "早市", "=1+1"]
    cards = [f"'{name}' = {{ corn = 1, sugar = 1, dye = 2 }}" for name in names]
    file = tmp_path / "=SUM(1).toml"
    file.write_text("\n".join(["[markets]", *cards]), "utf-8")
    found = report(job("compare", WCS, rules=["default", file], games=3), csv=tmp_path / "s.csv")
    html = Page(page.render([found], "zh-TW"))
    terminal.show(found, "en")
    printed = capsys.readouterr().out
    assert all(name in html.text and name in printed for name in names)
    assert "script" not in html.tags
    assert all(link.startswith(("#", "data:")) for link in html.links)
    assert (tmp_path / "s.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines()))
    assert [row["rules"] for row in rows] == ["default", "'=SUM(1)"] * 3


@pytest.mark.parametrize("command", ["simulate", "arena"])
def test_a_run_with_nothing_finished_can_still_be_shown(command, capsys):
    found = report(job(command, bots=["random", "odds"], max_steps=1, games=2))
    terminal.show(found, "en")
    assert "2 games passed the step limit" in capsys.readouterr().out
    assert "2 games passed the step limit" in Page(page.render([found], "en")).text


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("simulate chess", "no game “chess”"),
        ("simulate liars-dice --games 0", "--games must be"),
        ("simulate liars-dice --workers 0", "--workers must be"),
        ("simulate liars-dice --move-time nan", "--move-time must be"),
        ("simulate liars-dice --players 9", "2 to 6 players"),
        ("simulate liars-dice --bots nromal", "no bot “nromal”"),
        ("simulate liars-dice --players 2 --bots easy,easy,odds", "cannot sit"),
        ("simulate liars-dice --option calsa=on", "Did you mean “calza”"),
        ("simulate liars-dice --rules none.toml", "no such file"),
        ("simulate liars-dice --html no/folder/page.html", "cannot be written"),
        ("simulate liars-dice --html kept.csv", "a file of its own"),
        ("simulate liars-dice --records kept.csv", "cannot be written"),
        ("simulate liars-dice --cluster x --workers 2", "not both"),
        ("simulate liars-dice --cluster tcp://127.0.0.1:port", "No Dask scheduler"),
        ("simulate liars-dice --cluster=", "needs a Dask scheduler's address"),
        ("compare liars-dice default", "at least two"),
        ("arena liars-dice normal", "at least two"),
    ],
)
def test_bad_input_is_refused_before_any_file_is_touched(tmp_path, monkeypatch, words, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.csv").write_text("earlier results", "utf-8")
    result = CliRunner().invoke(build_app(), [*words.split(), "--csv", "kept.csv"])
    assert isinstance(result.exception, BluffhouseError)
    assert said in str(result.exception)
    assert [it.read_text("utf-8") for it in tmp_path.iterdir()] == ["earlier results"]
