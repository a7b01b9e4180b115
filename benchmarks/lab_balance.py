"""Run the balance commands of docs/benchmarks.md, print their tables and redraw their charts.

    python benchmarks/lab_balance.py FOLDER

It takes some minutes. Each run's JSON is kept in FOLDER, and a run whose
JSON is there already is not repeated.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from msgspec.structs import replace

from bluffhouse.lab import charts, terminal
from bluffhouse.lab.sections import ReportText

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/benchmarks.md"


def commands():
    """The page's commands, by the name in the comment after each."""
    text = PAGE.read_text(encoding="utf-8").replace("\\\n", "")
    found = re.findall(r"^bluffhouse (.*?) +# ([\w-]+)$", text, re.MULTILINE)
    return {name: words.split() for words, name in found}


def run(words, saved):
    if not saved.exists():
        command = [sys.executable, "-m", "bluffhouse", *words, "--json"]
        done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True)
        saved.write_bytes(done.stdout)
    return json.loads(saved.read_bytes())


def section(report, name):
    return next(it for it in ReportText(report, "en").sections() if it.name == name)


def draw(reports):
    four, prices, dice = reports["four"], reports["prices"], reports["dice"]
    price_names, dice_names = ([it["name"] for it in one["rules"]] for one in (prices, dice))
    markets = section(prices, "market-wins")
    kinds = [markets.rows[0], *markets.rows[-3:]]  # the six ordinary markets are alike
    return {
        "seats-4": charts.intervals(section(four, "position"), "even"),
        "seats-3": charts.intervals(section(reports["three"], "position"), "even"),
        "seats-fair-3": charts.intervals(section(reports["fair-three"], "position"), "even"),
        "margin": charts.histogram(
            section(reports["balance"], "margin").rows[0], ["default", "balance"]
        ),
        "markets": charts.intervals(section(four, "market-wins"), "even"),
        "specials": charts.intervals(section(four, "special-wins"), "even"),
        "prices": charts.intervals(replace(markets, rows=kinds), "even", price_names),
        "dice-length": charts.histogram(section(dice, "length").rows[0], dice_names),
        "dice-seats": charts.intervals(section(dice, "position"), "even", dice_names),
    }


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    reports = {name: run(words, folder / f"{name}.json") for name, words in commands().items()}
    for report in reports.values():
        terminal.show(report, "en")
    for name, svg in draw(reports).items():
        (ROOT / "docs" / "images" / f"balance-{name}.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
