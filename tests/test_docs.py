import re
from pathlib import Path

import pytest
import typer

from bluffhouse import Match
from bluffhouse.cli.main import build_app
from bluffhouse.core.registry import GAMES, load_game

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    ("page", "outcome"),
    [
        ("docs/bot-authors/library.md", "match.finished"),
        ("docs/bot-authors/solver.md", "wins > 0"),
        ("docs/bot-authors/interop.md", "not table.agents and state.is_terminal() and MyBot()"),
    ],
)
def test_the_python_examples_run(page, outcome, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", read(ROOT / page), re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
    assert eval(outcome, names)


def test_the_commands_in_the_manual_exist_with_their_flags():
    commands = typer.main.get_command(build_app()).commands
    text = "\n".join(map(read, PAGES)).replace("\\\n", "")
    found = re.findall(r"(?:^|`|\$ )(?:bluffhouse|\./run) ([a-z]+)([^`#\n]*)", text, re.MULTILINE)
    assert len(found) > 30
    for name, rest in found:
        known = {flag for parameter in commands[name].params for flag in parameter.opts}
        assert set(re.findall(r"--[\w-]+", rest)) <= known, f"{name}{rest}"


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)" ]+)', read(page)):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_readme_lists_every_page():
    contents = read(ROOT / "README.md").partition("\n## Manual")[2]
    paths = [page.relative_to(ROOT).as_posix() for page in MANUAL]
    assert [path for path in paths if f"({path})" not in contents] == []


def test_the_pages_that_the_code_mentions_exist():
    folders = ("src", "examples", "benchmarks")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    mentioned = {path for file in files for path in re.findall(r"docs/[\w/-]+\.md", read(file))}
    assert mentioned
    assert {path for path in mentioned if not (ROOT / path).exists()} == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_option_and_preset_is_documented(game):
    page = read(ROOT / "docs/designers/options.md")
    section = page.partition(f"\n`{game}` is for")[2].partition("\n## ")[0]
    options = Match(game).record()["options"]
    assert set(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)) == set(options)
    assert [name for name in load_game(game).presets if f"| `{name}` |" not in page] == []


@pytest.mark.parametrize("game", ["liars-dice", "wind-cloud-sun"])
def test_every_view_field_is_documented(game):
    view = Match(game).view(0)
    fields = {*view.__struct_fields__} - {"cups", "due", "bidding"}  # not public
    fields |= {field for seat in getattr(view, "seats", ()) for field in seat.__struct_fields__}
    assert {
        field for field in fields if f"`{field}`" not in read(ROOT / "docs/bot-authors/library.md")
    } == set()
