import re
from pathlib import Path

import pytest

from bluffhouse import Match

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", read(ROOT / page), re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
    assert names["match"].finished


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
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read(PAGES[0])] == []


@pytest.mark.parametrize("game", ["liars-dice", "wind-cloud-sun"])
def test_every_view_field_is_documented(game):
    view = Match(game).view(0)
    fields = {*view.__struct_fields__} - {"cups", "due"}  # for replays and for sampling
    fields |= {field for seat in getattr(view, "seats", ()) for field in seat.__struct_fields__}
    assert {
        field for field in fields if f"`{field}`" not in read(ROOT / "docs/library.md")
    } == set()
