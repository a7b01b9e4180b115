"""What a run writes as it goes: a row for each game, records, and the evidence of forfeits."""

import csv
import os
import re
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.names import spreadsheet_text
from bluffhouse.core.records import write_record
from bluffhouse.core.textfile import writing
from bluffhouse.lab.job import Job
from bluffhouse.lab.measures import groups
from bluffhouse.lab.play import Forfeit, Result

MOST_CAUSES_PER_BOT = 5  # and kind of forfeit; further causes are counted with the last


def check_writable(path: Path) -> None:
    """Find out now, and not after an hour's games, without touching what is there."""
    with writing(path):
        existed = os.path.lexists(path)
        if not path.is_fifo():
            path.open("ab").close()
        if not existed:
            path.unlink()


def make_folder(folder: Path) -> None:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


class CsvFile:
    """The CSV file."""

    def __init__(self, job: Job, path: Path) -> None:
        self.job, self.path = job, path
        self.keys = list(
            dict.fromkeys(
                (group.name, name)
                for rules in job.rules
                for group in groups(job.game, job.players, rules.options)
                for name in group.measures
                if group.name not in ("position", "ending")
            )
        )
        seats = range(job.players)
        header = ["game", "seed", *(["rules"] if job.command == "compare" else [])]
        header += ["ending", "first_seat", "winner_seat", "winner_position", "winner_bot"]
        header += ["forfeits", *(f"bot_{n}" for n in seats), *(f"score_{n}" for n in seats)]
        header += [f"{group}.{name}" for group, name in self.keys]
        texts = [*header, *(it.name for it in job.rules), *(it.name for it in job.entrants)]
        # Excel reads UTF-8 only after a BOM, which other programs would rather not see.
        encoding = "utf-8" if "".join(texts).isascii() else "utf-8-sig"
        with writing(path):
            self.file = path.open("w", encoding=encoding, errors="replace", newline="")
            self.rows = csv.writer(self.file)
            self.rows.writerow(map(spreadsheet_text, header))

    def add(self, result: Result) -> None:
        job, number = self.job, result.number
        bots = [spreadsheet_text(job.entrants[entrant].name) for entrant in result.lineup]
        row: list[object] = [job.shown_number(number), job.seed_of(number)]
        if job.command == "compare":
            row.append(spreadsheet_text(job.rules_of(number).name))
        if result.winner is None or result.first is None:
            row += ["unfinished", "", "", "", ""]
        else:
            position = (result.winner - result.first) % job.players + 1
            credited = "" if result.credited is None else bots[result.credited]
            row += [result.ending, result.first, result.winner, position, credited]
        row += [" ".join(f"{it.kind}@{it.seat}" for it in result.forfeits), *bots, *result.scores]
        for key in self.keys:
            total, out_of = result.values.get(key, (0, 0))
            row.append(f"{total / out_of:.6g}" if out_of else "")
        with writing(self.path):
            self.rows.writerow(row)

    def close(self) -> None:
        with writing(self.path):
            self.file.close()


def save_record(job: Job, number: int, record: Any, folder: Path, suffix: str = "") -> Path:
    rules = f"-rules{number % len(job.rules) + 1}" if job.command == "compare" else ""
    path = folder / f"{job.game}-seed{job.seed}-game{job.shown_number(number)}{rules}{suffix}.json"
    make_folder(folder)
    write_record(path, record)
    return path


class Forfeits:
    """Counts forfeits by bot and cause, and saves the first record of each cause."""

    def __init__(self, job: Job, folder: Path) -> None:
        self.job, self.folder = job, folder
        self.causes: dict[tuple[int, str], dict[str, dict[str, Any]]] = {}

    def add(self, result: Result) -> None:
        for forfeit in result.forfeits:
            causes = self.causes.setdefault((result.lineup[forfeit.seat], forfeit.kind), {})
            cause = _cause(forfeit)
            if cause not in causes and len(causes) < MOST_CAUSES_PER_BOT:
                causes[cause] = self._first(result, forfeit)
            causes.get(cause, next(reversed(causes.values())))["count"] += 1

    def report(self) -> list[dict[str, Any]]:
        return [entry for causes in self.causes.values() for entry in causes.values()]

    def _first(self, result: Result, forfeit: Forfeit) -> dict[str, Any]:
        bot = self.job.entrants[result.lineup[forfeit.seat]].name
        facts = {"bot": bot, "kind": forfeit.kind, "seat": forfeit.seat, "seed": forfeit.bot_seed}
        path, problem = None, None
        if forfeit.record:
            record = {**forfeit.record, "forfeit": facts}
            name = re.sub(r"\W+", "-", bot.rpartition(":")[2])[:40]
            suffix = f"-{name}-seat{forfeit.seat}"
            try:
                path = str(save_record(self.job, result.number, record, self.folder, suffix))
            except BluffhouseError as error:
                problem = error.message  # a folder that cannot be written must not stop the run
        return facts | {
            "count": 0,
            "game": self.job.shown_number(result.number),
            "record": path,
            "not_saved": to_builtins(problem),
            "traceback": forfeit.traceback or None,
            "refusal": to_builtins(forfeit.refusal),
        }


def _cause(forfeit: Forfeit) -> str:
    """What forfeits for one bug have in common: the rule broken, or the line that failed."""
    if forfeit.refusal:
        return str(forfeit.refusal.args["cause"].key)
    places = re.findall(r'File ".*", line \d+', forfeit.traceback)
    return places[-1] if places and forfeit.kind == "crash" else ""
