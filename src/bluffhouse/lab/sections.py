"""A report in words, laid out once for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from bluffhouse.core.measures import Group
from bluffhouse.core.names import isolated, plain
from bluffhouse.core.options import check_options
from bluffhouse.core.registry import load_game, load_spec
from bluffhouse.lab.changes import changed_options, no_effect_notices, spell_change
from bluffhouse.lab.measures import GAPS, groups, kinds
from bluffhouse.lab.stats import Difference, Estimate
from bluffhouse.lab.tally import Report
from bluffhouse.locales import catalogue, say

NOTHING = "–"
LARGEST_FORECAST = 1_000_000
LEVEL_WITHIN = 0.1  # of win share: a draw with a wider margin shows nothing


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


class ReportText:
    def __init__(self, report: Report, lang: str) -> None:
        self.report, self.lang = report, lang
        self.game: str = report["game"]
        self.sets: list[Report] = report.get("rules", [report])
        self.names = [isolated(it.get("name", "")) for it in self.sets]  # only in `compare`

    def say(self, key: str, /, **args: Any) -> str:
        return say(key, args, self.lang)

    def title_facts(self) -> dict[str, Any]:
        games = self.report["games"]
        game = self._first_message(f"{self.game}.title") or self.game
        return {
            "game": game,
            "players": self.report["players"],
            "games": games,
            "count": f"{games:,}",
        }

    def title(self) -> str:
        return self.say(f"lab.title.{self.report['command']}", **self.title_facts())

    def setup(self) -> str:
        bots = [isolated(bot["name"]) for bot in self.sets[0]["bots"]]
        return self.say("lab.setup", bots=bots, seed=self.report["seed"])

    def notes(self) -> Iterator[str]:
        """What was played, and what a reader must know before trusting the figures."""
        recorded = self.report["command"] == "report"
        if not recorded:
            yield self.setup()
        for name, found in zip(self.names, self.sets, strict=True):
            if "changes" in found:
                changes = self.changes(found["options"], self.sets[0]["options"])
                key = "lab.differs" if changes else "lab.same-rules"
                yield self.say(key, name=name, base=self.names[0], changes=changes)
            else:
                changes = self.changes(found["options"]) or [self.say("lab.usual-rules")]
                yield self.say("lab.rules-of" if name else "lab.rules", name=name, changes=changes)
            if found["unfinished"]:
                key = "lab.report.unfinished" if recorded else "lab.unfinished"
                yield self.say(key, games=found["unfinished"])
        yield from self.no_effect_notes(self.sets)
        yield from self.early_stop_notes()

    def no_effect_notes(self, rule_sets: Sequence[Report]) -> list[str]:
        options = [found["options"] for found in rule_sets]
        notices = no_effect_notices(self.game, self.report["players"], options)
        return [say(it.key, it.args, self.lang) for it in notices]

    def early_stop_notes(self) -> Iterator[str]:
        report = self.report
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
        word = self.say("lab.noise" if difference.low <= 0 <= difference.high else "lab.weak")
        games = difference.games_to_settle
        return self.say("lab.to-settle", verdict=word, games=_rounded_up(games)) if games else word

    def pairs(self) -> Iterator[str]:
        """An arena's verdict on each pair of bots."""
        for pair in self.report.get("head_to_head", ()):
            if pair["difference"]:
                difference = convert(pair["difference"], Difference)
                ahead, behind = map(isolated, pair["bots"][:: 1 if difference.value >= 0 else -1])
                lead, reach = abs(difference.value), difference.high - difference.value
                games = difference.games_to_settle
                if not difference.noise:
                    key = "beats"
                elif games:  # a margin of 1 is wider than any lead
                    key = "unsettled" if reach < 1 else "too-few"
                else:
                    key = "level" if reach < LEVEL_WITHIN else "too-few"
                figures = {"lead": f"{100 * lead:.1f}", "reach": f"{100 * reach:.1f}"}
                bots = {"ahead": ahead, "behind": behind}
                yield self.say(f"lab.pair.{key}", games=_rounded_up(games or 1), **figures, **bots)

    def head_to_head(self) -> list[list[str]]:
        """An arena's table, headings included: the row's wins to the column's."""
        scores = {}
        for pair in self.report.get("head_to_head", ()):
            (first, second), wins = pair["bots"], pair["wins"]
            scores[first, second] = f"{wins[0]:,} : {wins[1]:,}"
            scores[second, first] = f"{wins[1]:,} : {wins[0]:,}"
        bots = [bot["name"] for bot in self.sets[0]["bots"]]
        rows = [[isolated(row), *(scores.get((row, it), NOTHING) for it in bots)] for row in bots]
        return [["", *map(isolated, bots)], *rows] if scores else []

    def worst_losses(self) -> Iterator[tuple[str, str]]:
        """Each loss in words, and the command that plays it again."""
        for loss in self.report.get("worst_losses", ()):
            facts = loss | {"bot": isolated(loss["bot"])}
            yield self.say("lab.loss", **facts), plain(loss.get("command", ""))

    def sections(self) -> list[Section]:
        if self.report["command"] == "arena":
            return [self._bots()]
        mixed = [self._bots()] if len(self.sets[0]["bots"]) > 1 else []
        return mixed + [it for it in map(self._section, self._groups) if it.rows]

    def forfeits(self) -> Iterator[tuple[str, str]]:
        """Each cause of forfeits: what happened, and the evidence."""
        for it in self.report["forfeits"]:
            facts = {"bot": isolated(it["bot"]), "games": it["count"], "game": it["game"]}
            lines = [it["traceback"] or ""]
            if it["refusal"]:
                lines.append(say(it["refusal"]["key"], it["refusal"]["args"], self.lang))
            if it["record"]:
                lines.append(self.say("lab.forfeit.record", **it))
            if it["not_saved"]:
                lines.append(say(it["not_saved"]["key"], it["not_saved"]["args"], self.lang))
            evidence = "\n".join(map(plain, "\n".join(lines).expandtabs().strip().split("\n")))
            yield self.say(f"lab.forfeit.{it['kind']}", **facts), evidence

    def changes(self, options: Report, base: Report | None = None) -> list[str]:
        """How some options differ from `base`, or else from the usual."""
        base = base or check_options(load_game(self.game).schema(self.report["players"]), {})
        return [
            self.say("lab.own-cards", option=name, cards=len(value))
            if isinstance(value, dict)
            else isolated(spell_change(name, value))
            for name, value in changed_options(options, base).items()
        ]

    def measure_words(self, suffix: str) -> str:
        return self._first_message(f"{self.game}.measure.{suffix}", f"lab.measure.{suffix}")

    def label(self, group: str, name: str) -> str:
        if deck := next((it.deck for it in self._groups if it.name == group), None):
            return self._card_label(deck, name)
        own = self.measure_words(f"{group}.{name}")
        return own or self._first_message(f"{self.game}.term.{name}") or isolated(name)

    def _card_label(self, deck: str, name: str) -> str:
        """An edited card may have another title. If the rule sets disagree, its name is shown."""
        decks = [found["options"][deck] for found in self.sets]
        titles = {load_spec(self.game).card_title(name, it[name]) for it in decks if name in it}
        translated = (
            self._first_message(f"{self.game}.card.{titles.pop()}") if len(titles) == 1 else ""
        )
        return translated or isolated(name)

    @cached_property
    def _groups(self) -> list[Group]:
        """The groups of all the rule sets, each with the measures of all."""
        players, rule_sets = self.report["players"], [found["options"] for found in self.sets]
        known = kinds(self.game, players, rule_sets)
        gaps = {name: kind for (group, name), kind in known.items() if group == GAPS}
        merged = {GAPS: Group(GAPS, gaps, chart=False)}
        for options in rule_sets:
            for group in groups(self.game, players, options):
                measures = {**merged.get(group.name, group).measures, **group.measures}
                merged[group.name] = replace(group, measures=measures)
        return list(merged.values())

    def _section(self, group: Group) -> Section:
        rows = []
        for name, kind in group.measures.items():
            cells = [_cell(found, group.name, name) for found in self.sets]
            if any(cells):
                label = self.label(group.name, name)
                rows.append(Row(label, kind == "share", [cell or Cell() for cell in cells]))
        title, help_text = map(self.measure_words, (group.name, f"{group.name}.help"))
        return Section(group.name, title, help_text, rows, group.chart, group.even)

    def _bots(self) -> Section:
        timed = self.report["command"] == "arena"
        rows = []
        for bots in zip(*(found["bots"] for found in self.sets), strict=True):
            cells = [
                Cell(
                    convert(bot["win_share"], Estimate), {}, _difference(found, "bots", bot["name"])
                )
                for bot, found in zip(bots, self.sets, strict=True)
            ]
            extras = self._timing(bots[0]) if timed else ()
            rows.append(Row(isolated(bots[0]["name"]), True, cells, extras))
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

    def _first_message(self, *keys: str) -> str:
        messages = catalogue(self.lang)
        return next((messages[key] for key in keys if key in messages), "")


def _cell(found: Report, group: str, name: str) -> Cell | None:
    measures = found[GAPS] if group == GAPS else found["measures"].get(group, {})
    if (measure := measures.get(name)) is None:
        return None
    counts = {int(value): games for value, games in measure.get("counts", {}).items()}
    return Cell(convert(measure, Estimate), counts, _difference(found, group, name))


def _difference(found: Report, group: str, name: str) -> Difference | None:
    difference = found.get("differences", {}).get(group, {}).get(name)
    return convert(difference, Difference) if difference else None


def _rounded_up(games: int) -> str:
    """To two significant figures, since the forecast is rough."""
    if games > LARGEST_FORECAST:
        return f">{LARGEST_FORECAST:,}"
    unit = 10 ** max(len(str(games)) - 2, 0)
    return f"{-(-games // unit) * unit:,}"


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return NOTHING
    for unit, size in (("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.2f} s"


def observed_range(cells: Sequence[Cell]) -> range:
    """From the lowest value seen in any game to the highest."""
    seen = [value for cell in cells for value in cell.counts]
    return range(min(seen), max(seen) + 1) if seen else range(0)
