"""Running a job for a person at a terminal: progress, Ctrl-C and the report."""

import logging
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Event

import typer
from rich import progress

from bluffhouse.cli.common import print_json
from bluffhouse.cli.interrupt import INTERRUPTED, stop_on_ctrl_c
from bluffhouse.cli.status import StatusLine
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.extras import require
from bluffhouse.core.records import Record
from bluffhouse.core.rulesfile import dump_rules
from bluffhouse.core.shell import command_line
from bluffhouse.core.textfile import write_text
from bluffhouse.lab import terminal
from bluffhouse.lab.changes import no_effect_notices
from bluffhouse.lab.files import check_writable, make_folder
from bluffhouse.lab.job import Job
from bluffhouse.lab.planning import check_range
from bluffhouse.lab.study import Files, study
from bluffhouse.lab.sweep import Sweep, run_sweep
from bluffhouse.lab.tally import Report
from bluffhouse.lab.workers import Cluster, InProcess, Local, Workers
from bluffhouse.processes.pool import cores
from bluffhouse.terminal.language import language, say, tell, warn
from bluffhouse.terminal.retelling import tell_game


def run(
    job: Job,
    files: Files,
    html: Path | None,
    as_json: bool,
    workers: int | None,
    cluster: str | None,
    rerun: Sequence[str] = (),
) -> None:
    """`rerun` is the command that, with `--only N` added, plays one game of this run again."""
    start_workers = InProcess if job.debug else _choose_workers(workers, cluster)
    check_outputs(html, files.csv)
    if files.records:
        make_folder(files.records)
    on_screen = _warn_of_settings(job)
    # One game that is played again is told move by move, since its figures say little.
    records: list[Record] = []
    keep = records.append if rerun and len(job.games) == 1 and not as_json else None
    if job.debug:  # a debugger needs the terminal, and Ctrl-C, to itself
        report = study(job, start_workers, files, Event(), on_record=keep)
    else:
        with stop_on_ctrl_c() as stop, _progress(len(job.games)) as advance:
            report = study(job, start_workers, files, stop, advance, keep)
    for record in records:
        tell_game(record)
        report["worst_losses"] = []  # it would only offer the same game again
    for loss in report.get("worst_losses", ()):
        loss["command"] = command_line([*rerun, "--only", str(loss["game"]), "--debug"])
    _output_report(report, html, as_json, on_screen)


def sweep(
    planned: Sweep,
    save: Path | None,
    html: Path | None,
    as_json: bool,
    workers: int | None,
    cluster: str | None,
) -> None:
    job = planned.job
    start_workers = _choose_workers(workers, cluster)
    check_outputs(html, save)
    on_screen = _warn_of_settings(job)
    with stop_on_ctrl_c() as stop, _progress(planned.total_games()) as advance:
        report = run_sweep(planned, start_workers, stop, advance)
    if save and report["confirmed"]:
        options = report["confirmed"]["options"]
        write_text(save, dump_rules(job.game, options, job.players, language()))
        print(say("lab.sweep.saved", file=excerpt(save, 200)), file=sys.stderr)
    _output_report(report, html, as_json, on_screen)


def check_outputs(html: Path | None, other: Path | None = None) -> None:
    if html:
        require("lab")
    if html and other and html.resolve() == other.resolve():
        raise BluffhouseError("lab.same-file")
    for path in filter(None, (html, other)):
        check_writable(path)


def write_page(html: Path, reports: Sequence[Report]) -> None:
    from bluffhouse.lab.page import render

    write_text(html, render(reports, language()))


def _warn_of_settings(job: Job) -> list[str]:
    """Before any time is spent. Returns the notices that will stand just above the report."""
    notices = no_effect_notices(job.game, job.players, [rules.options for rules in job.rules])
    warn([*(notice for rules in job.rules for notice in rules.overridden), *notices])
    return [*map(tell, notices)] if sys.stdout.isatty() and sys.stderr.isatty() else []


def _output_report(
    report: Report, html: Path | None, as_json: bool, on_screen: Container[str]
) -> None:
    try:
        if as_json:
            print_json(report)
        else:
            terminal.show(report, language(), on_screen)
    finally:  # the page is wanted even if the terminal's reader has gone
        if html and report["games"]:
            write_page(html, [report])
    if as_json:
        terminal.show_forfeits(report, language(), sys.stderr)
    if error := report["error"]:
        raise BluffhouseError(error["key"], **error["args"])
    if report["interrupted"]:
        raise typer.Exit(INTERRUPTED)


def _choose_workers(workers: int | None, cluster: str | None) -> Callable[[], Workers]:
    if cluster is None:
        return partial(
            Local, cores() if workers is None else check_range("--workers", workers, 1, 1024)
        )
    if workers is not None:
        raise BluffhouseError("lab.workers-or-cluster")
    # Dask logs a traceback for each batch that a stop cuts off. Real failures reach the report.
    for logger in ("tornado.application", "distributed.client"):
        logging.getLogger(logger).disabled = True
    told = Event()

    def tell_empty() -> None:
        if not told.is_set():
            told.set()
            print(say("lab.cluster.empty"), file=sys.stderr)

    return partial(Cluster, cluster, tell_empty)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each game."""
    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    bar = progress.Progress(say("lab.playing"), *columns)
    task = bar.add_task("", total=total)

    def advance(games: int = 1) -> None:
        bar.advance(task, games)
        status.show(say("lab.progress", done=bar.tasks[0].completed, total=total), bar)

    with StatusLine() as status:
        advance(0)
        yield advance
