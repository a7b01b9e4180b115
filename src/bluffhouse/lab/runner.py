"""A job's results, one by one and in order, however many workers play them."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import closing
from threading import Event
from time import monotonic

from msgspec.structs import replace

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.lab.job import Job
from bluffhouse.lab.play import Batch, Result
from bluffhouse.lab.workers import Workers
from bluffhouse.processes.worker import Failure

BATCH_SECONDS = 0.25
LARGEST_BATCH = 100
BATCHES_AHEAD = 8  # per worker; a limit, so that memory does not grow with the run
HANGS_IN_A_ROW = 3


def results(
    job: Job, start_workers: Callable[[], Workers], stop: Event
) -> Generator[Result, None, None]:
    """Ends early once `stop` is set, with the same first results as a full run."""
    hangs = [0] * len(job.entrants)
    while job.games and not stop.is_set():
        with closing(start_workers()) as workers:
            for result in _in_order(job, workers, stop):
                yield result
                hung = {result.lineup[it.seat] for it in result.forfeits if it.kind == "hang"}
                for entrant in set(result.lineup):
                    hangs[entrant] = hangs[entrant] + 1 if entrant in hung else 0
                # A bot that keeps hanging is benched: it forfeits its other games without a wait.
                # Later games in progress restart, so this happens at the same game on any machine.
                if benched := {entrant for entrant in hung if hangs[entrant] >= HANGS_IN_A_ROW}:
                    rest = range(result.number + 1, job.games.stop)
                    job = replace(job, games=rest, benched=job.benched | benched)
                    break
            else:
                return


def _in_order(job: Job, workers: Workers, stop: Event) -> Iterator[Result]:
    left, size = job.games, 1
    sent: deque[Future[Batch]] = deque()
    slots, counted = workers.slots(), monotonic()
    while (left or sent) and not stop.is_set():
        if monotonic() - counted > 1:  # a cluster's workers come and go
            slots, counted = workers.slots(), monotonic()
        running = [future for future in sent if not future.done()]
        while left and len(running) < 2 * slots and len(sent) < BATCHES_AHEAD * slots:
            # Batches shrink towards the end, so that all workers finish together.
            count = min(size, len(left) // (2 * slots) + 1)
            running.append(workers.submit(job, left[:count]))
            sent.append(running[-1])
            left = left[count:]
        if not sent[0].done():
            wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
            continue
        batch = _outcome(sent.popleft())
        fitting = int(BATCH_SECONDS * len(batch.results) / max(batch.seconds, 1e-6))
        size = max(1, min(fitting, 2 * size, LARGEST_BATCH))
        yield from batch.results


def _outcome(future: Future[Batch]) -> Batch:
    try:
        return future.result()
    except BluffhouseError:
        raise
    except Failure as failure:
        last_line = failure.trace.rpartition("\n")[2]
        if failure.kind == "exit":
            raise BluffhouseError("lab.worker-died", status=int(last_line.split()[-1])) from None
        raise BluffhouseError("lab.batch-failed", cause=excerpt(last_line, 300)) from failure
    except CancelledError:
        raise BluffhouseError("lab.cluster.cancelled") from None
    except Exception as error:
        cause = excerpt(f"{type(error).__name__}: {error}", 300)
        raise BluffhouseError("lab.batch-failed", cause=cause) from error
