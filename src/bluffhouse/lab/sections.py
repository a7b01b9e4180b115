"""A report in words, laid out once for the terminal and the page alike."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, convert

from bluffhouse.core.measures import Group
from bluffhouse.core.names import plain
from bluffhouse.core.registry import load_game
from bluffhouse.lab.measures import groups
from bluffhouse.lab.stats import Difference, Estimate
from bluffhouse.lab.tally import Report
from bluffhouse.locales import catalogue, say

NOTHING = "–"


class Cell(Struct, frozen=True):
    """One measure under one rule set."""

    estimate: Estimate = Estimate(None, None, None, 0, 0)
    counts: dict[int, int] = {}
    difference: Difference | None = None


class Row(Struct, frozen=True):
    label: str
    is_share: bool
    cells: list[Cell]
    extras: tuple[str, ...] = ()

    def number(self, value: float | None, sign: str = "-") -> str:
        if value is None:
            return NOTHING
        text = f"{100 * value:{sign}z.1f}%" if self.is_share else f"{value:{sign}z.2f}"
        return text.replace("-", "−")

    def interval(self, of: Estimate, lang: str) -> str:
        if of.low is None:
            return NOTHING
        return say("lab.interval", {"low": self.number(of.low), "high": self.number(of.high)}, lang)

    def difference(self, of: Difference) -> str:
        """Between shares it is in percentage points."""
        return f"{self.number(of.value, '+')} ±{self.number(of.high - of.value)}".replace("%", "")


class Section(Struct, frozen=True):
    name: str
    title: str
    help: str
    rows: list[Row]
    chart: bool = True
    even: float | None = None
    extra_headings: tuple[str, ...] = ()


class Wording:
    def __init__(self, report: Report, lang: str) -> None:
        self.report, self.lang = report, lang
        self.game: str = report["game"]
        self.sets: list[Report] = report.get("rules", [report])
        self.names = [plain(it.get("name", "")) for it in self.sets]  # only `compare` has any

    def say(self, key: str, /, **args: Any) -> str:
        return say(key, args, self.lang)

    def title(self) -> str:
        report = self.report
        return self.say(
            f"lab.title.{report['command']}",
            game=self._first(f"{self.game}.title") or self.game,
            players=report["players"],
            games=report["games"],
            count=f"{report['games']:,}",
        )

    def notes(self) -> Iterator[str]:
        """What was played, and what a reader must know before trusting the figures."""
        report = self.report
        bots = [plain(bot["name"]) for bot in self.sets[0]["bots"]]
        yield self.say("lab.setup", bots=bots, seed=report["seed"])
        for name, found in zip(self.names, self.sets, strict=True):
            changes = list(self._changes(found["options"])) or self.say("lab.usual-rules")
            yield self.say("lab.rules-of" if name else "lab.rules", name=name, changes=changes)
            if found["unfinished"]:
                yield self.say("lab.unfinished", games=found["unfinished"])
        if report["interrupted"]:
            yield self.say("lab.interrupted", games=report["games"], of=report["games_asked_for"])
        if report["error"]:
            yield plain(self.say("lab.stopped-by", cause=report["error"]))

    def footnote(self) -> str:
        if len(self.sets) == 1:
            return self.say(f"lab.footnote.{self.report['command']}")
        return self.say("lab.footnote.compare", base=self.names[0])

    def verdict(self, difference: Difference) -> str:
        if not difference.noise:
            return self.say("lab.clear")
        return self.say("lab.noise" if difference.low <= 0 <= difference.high else "lab.weak")

    def sections(self) -> list[Section]:
        if self.report["command"] == "arena":
            return [self._bots()]
        mixed = [self._bots()] if len(self.sets[0]["bots"]) > 1 else []
        return mixed + [self._section(group) for group in self._groups()]

    def forfeits(self) -> Iterator[tuple[str, str]]:
        """Each cause of forfeits: what happened, and the evidence."""
        for it in self.report["forfeits"]:
            facts = {"bot": plain(it["bot"]), "games": it["count"], "game": it["game"]}
            lines = [it["traceback"] or ""]
            if it["refusal"]:
                lines.append(say(it["refusal"]["key"], it["refusal"]["args"], self.lang))
            if it["record"]:
                lines.append(self.say("lab.forfeit.record", **it))
            if it["not_saved"]:
                lines.append(say(it["not_saved"]["key"], it["not_saved"]["args"], self.lang))
            evidence = "\n".join(map(plain, "\n".join(lines).expandtabs().strip().split("\n")))
            yield self.say(f"lab.forfeit.{it['kind']}", **facts), evidence

    def _changes(self, options: dict[str, Any]) -> Iterator[str]:
        for option in load_game(self.game).schema(self.report["players"]):
            value = options[option.name]
            if not isinstance(value, dict):
                if value != option.default:
                    yield option.name + "=" + json.dumps(value).strip('"')
            elif any(isinstance(it, dict) for it in value.values()):
                if value != option.default:
                    yield self.say("lab.own-cards", option=option.name, cards=len(value))
            else:
                changed = (kind for kind in value if value[kind] != option.default[kind])
                yield from (f"{option.name}.{kind}={value[kind]}" for kind in changed)

    def _groups(self) -> list[Group]:
        """The groups of all the rule sets, each with the measures of all."""
        merged: dict[str, Group] = {}
        for found in self.sets:
            for group in groups(self.game, self.report["players"], found["options"]):
                measures = {**merged.get(group.name, group).measures, **group.measures}
                merged[group.name] = Group(group.name, measures, group.chart, group.even)
        return [group for group in merged.values() if group.measures]

    def _section(self, group: Group) -> Section:
        def words(suffix: str) -> str:
            return self._first(f"{self.game}.measure.{suffix}", f"lab.measure.{suffix}")

        rows = []
        for name, kind in group.measures.items():
            own = "" if name == "help" else words(f"{group.name}.{name}")
            label = own or self._first(f"{self.game}.term.{name}") or plain(name)
            cells = [_cell(found, group.name, name) for found in self.sets]
            rows.append(Row(label, kind == "share", cells))
        help_text = words(f"{group.name}.help")
        return Section(group.name, words(group.name), help_text, rows, group.chart, group.even)

    def _bots(self) -> Section:
        timed = self.report["command"] == "arena"
        rows = []
        for bots in zip(*(found["bots"] for found in self.sets), strict=True):
            cells = [
                Cell(convert(bot["win_share"], Estimate), {}, _change(found, "bots", bot["name"]))
                for bot, found in zip(bots, self.sets, strict=True)
            ]
            extras = self._timing(bots[0]) if timed else ()
            rows.append(Row(plain(bots[0]["name"]), True, cells, extras))
        title = self.say("lab.measure.bots")
        if not timed:
            return Section("bots", title, "", rows)
        rows.sort(key=lambda row: -(row.cells[0].estimate.value or 0))
        even = 1 / min(len(rows), self.report["players"])
        columns = ("wins", "per-move", "slowest", "forfeits")
        headings = tuple(self.say(f"lab.column.{column}") for column in columns)
        return Section("bots", title, "", rows, True, even, headings)

    def _timing(self, bot: Report) -> tuple[str, ...]:
        times = map(_duration, (bot["seconds_per_move"], bot["slowest_move"]))
        return f"{bot['wins']:,}", *times, f"{bot['forfeits']:,}"

    def _first(self, *keys: str) -> str:
        messages = catalogue(self.lang)
        return next((messages[key] for key in keys if key in messages), "")


def _cell(found: Report, group: str, name: str) -> Cell:
    if (measure := found["measures"].get(group, {}).get(name)) is None:
        return Cell()
    counts = {int(value): games for value, games in measure.get("counts", {}).items()}
    return Cell(convert(measure, Estimate), counts, _change(found, group, name))


def _change(found: Report, group: str, name: str) -> Difference | None:
    difference = found.get("differences", {}).get(group, {}).get(name)
    return convert(difference, Difference) if difference else None


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return NOTHING
    for unit, size in (("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.2f} s"


def extremes(cells: Sequence[Cell]) -> range:
    """From the least to the most that a spread reached."""
    seen = [value for cell in cells for value in cell.counts]
    return range(min(seen), max(seen) + 1) if seen else range(0)
