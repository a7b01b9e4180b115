"""One run from start to finish: games in, files and a report out."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Event

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.records import Record
from bluffhouse.lab.files import CsvFile, Forfeits, save_record
from bluffhouse.lab.job import Job
from bluffhouse.lab.play import Result
from bluffhouse.lab.runner import results
from bluffhouse.lab.tally import Report, Tally
from bluffhouse.lab.workers import Workers


class Files(Struct, frozen=True):
    csv: Path | None
    records: Path | None
    forfeits: Path


def study(
    job: Job,
    start_workers: Callable[[], Workers],
    files: Files,
    stop: Event,
    progress: Callable[[], None] = lambda: None,
    on_record: Callable[[Record], None] | None = None,
) -> Report:
    """A failure after some games have been played is the report's `error`, so none are lost."""
    job = replace(job, keep_records=bool(files.records or on_record))
    tally, forfeits = Tally(job), Forfeits(job, files.forfeits)
    deal: list[Result] = []
    csv_file: CsvFile | None = None
    failure = None

    def tally_deal() -> None:
        nonlocal csv_file
        games, deal[:] = list(deal), []
        tally.add(games)
        if files.csv and not csv_file:
            csv_file = stack.enter_context(closing(CsvFile(job, files.csv)))
        for game in games:
            forfeits.add(game)
            if csv_file:
                csv_file.add(game)
            if on_record and game.record:
                on_record(game.record)
            if files.records:
                save_record(job, game.number, game.record, files.records)

    try:
        with ExitStack() as stack:
            for result in stack.enter_context(closing(results(job, start_workers, stop))):
                deal.append(result)
                if (result.number + 1) % job.games_per_deal == 0 or result.number == job.games[-1]:
                    tally_deal()
                progress()
    except BluffhouseError as error:
        if not tally.games:
            raise
        failure = error.message
    return tally.report() | {"forfeits": forfeits.report(), "error": to_builtins(failure)}
