"""A designer's cards are called exactly what the rules file calls them."""

import json
import re
from pathlib import Path

import pytest

from bluffhouse import Match
from bluffhouse.core.options import read_options
from bluffhouse.core.registry import load_game
from bluffhouse.core.rulesfile import dump_rules, parse_rules
from bluffhouse.lab.sections import ReportText
from bluffhouse.locales import LANGUAGES, say
from tests.lab.helpers import WCS, job, report

FILE = Path(__file__).parents[1] / "core/inputs/card-names.toml"
NAMES = ["Harbour", "Port", "Fairground", "Hill", "Dale", "Quay"]
# Names that folding would change, or that are also words of the game or of TOML.
AWKWARD = ["Straße", "ＡＢ", "True", "１２", "port", "corn", "x", "help", "corn-market"]
DECK = {name: {"corn": 1, "sugar": 2, "dye": 1} for name in AWKWARD}


def test_the_rules_a_game_and_its_record_have_the_names(bluffhouse, tmp_path):
    assert ", ".join(NAMES) in bluffhouse("rules", WCS, "--rules", FILE).stdout
    bluffhouse("play", WCS, "--rules", FILE, "--seed", 1, "--save", "a", typed="1\n" * 400)
    record = json.loads((tmp_path / "a").read_text(encoding="utf-8"))
    assert list(record["options"]["markets"]) == NAMES
    drawn = re.findall(r"draws (.*): corn", bluffhouse("replay", "a").stdout)
    assert set(drawn) == set(NAMES)


def test_a_sweep_names_the_card_that_it_varies(bluffhouse):
    flags = ["--vary", "MARKETS.port.corn=1,2", "--measure", "market-points.port", "--games", 2]
    flags += ["--rules", FILE, "--bots", "easy", "--workers", 1, "--goal", "high", "--json"]
    varied = [it["varied"] for it in json.loads(bluffhouse("sweep", WCS, *flags).stdout)["rules"]]
    assert sorted(it["markets.Port.corn"] for it in varied) == [1, 2]


def test_every_way_of_giving_a_deck_keeps_its_names():
    bare = "".join(f"{name} = {{ corn = 1, sugar = 2, dye = 1 }}\n" for name in AWKWARD)
    as_json = json.dumps(DECK, ensure_ascii=False)
    for text in (f"[markets]\n{bare}", f"markets = '{as_json}'"):
        assert parse_rules(WCS, text) == {"markets": DECK}
    assert read_options(load_game(WCS).schema(4), [f"markets={as_json}"]) == {"markets": DECK}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_name_is_never_translated(bluffhouse, tmp_path, lang):
    template = dump_rules(WCS, {"markets": DECK}, lang=lang)
    assert "#" not in template.partition("\n[markets]\n")[2]

    (tmp_path / "r.toml").write_text(template, encoding="utf-8")
    rules = bluffhouse("rules", WCS, "--rules", "r.toml", "--lang", lang).stdout
    assert re.findall(r"(?m)^ +(\S+) +1 +2 +1 *$", rules) == AWKWARD

    drawn = set()
    for seed in range(10):
        for event in Match(WCS, 4, {"markets": DECK}, seed).view().history:
            if name := event.args.get("market"):
                drawn.add(name)
                assert re.search(f"{name}[:：」]", say(event.key, event.args, lang))
    assert drawn == set(AWKWARD)

    studied = report(job(game=WCS, rules=[tmp_path / "r.toml"], games=4), tmp_path)
    labels = {
        it.name: [row.label for row in it.rows] for it in ReportText(studied, lang).sections()
    }
    assert labels["market-points"] == labels["market-wins"] == AWKWARD
