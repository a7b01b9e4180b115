"""Reports on games that were played elsewhere, by people or bots."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import check_record
from bluffhouse.lab.job import Job, RuleSet
from bluffhouse.lab.measures import measure, of_game
from bluffhouse.lab.play import Result
from bluffhouse.lab.tally import Report, RuleSetTally


class RecordTallies:
    """One tally for each kind of table, since figures from different rules do not add up."""

    def __init__(self) -> None:
        self._tallies: dict[tuple[str, int, str], RuleSetTally] = {}

    def add(self, record: Mapping[str, Any]) -> None:
        """Raises BluffhouseError, and counts nothing, if the record does not replay."""
        checked = check_record(record)
        game = Playthrough.before(checked)
        states = [
            game.state for _ in game.follow(checked["steps"]) if game.to_move or game.finished
        ]
        name = game.game.name
        summary = of_game(name).summarise(game, states) if game.finished else None
        values = measure(game, summary, len(states) - 1)
        kind = name, game.players, json.dumps(game.options)
        if kind not in self._tallies:
            rules = RuleSet("", game.options)
            job = Job("report", name, game.players, (rules,), (), range(0), 0, 0, 0)
            self._tallies[kind] = RuleSetTally(job, rules)
        result = Result(0, (), None, game.winner, None, None, game.scores, values, [], [], None)
        self._tallies[kind].add([result])

    def reports(self) -> list[Report]:
        """The most played first."""
        common = {"command": "report", "interrupted": False, "forfeits": [], "error": None}
        reports = [
            {**common, "game": game, "players": players, "games": tally.games, **tally.report()}
            for (game, players, _), tally in self._tallies.items()
        ]
        return sorted(reports, key=lambda report: -report["games"])


def record_files(paths: Sequence[Path]) -> Iterator[Path]:
    """The files named, and the JSON files anywhere within the folders named, each once."""
    seen = set()
    for path in paths:
        if not path.exists():
            raise BluffhouseError("lab.report.missing", path=str(path))
        for file in _json_files(path) if path.is_dir() else [path]:
            if file.resolve() not in seen:
                seen.add(file.resolve())
                yield file


def _json_files(folder: Path) -> Iterable[Path]:
    files = (file for file in folder.rglob("*") if file.suffix.lower() == ".json")
    return sorted(file for file in files if file.is_file() and not file.name.startswith("."))
