import os
import re
from contextlib import closing

import psutil
import pytest

from bluffhouse.core.registry import load_game
from bluffhouse.processes.pool import Pool
from bluffhouse.processes.worker import Failure


@pytest.fixture
def pool():
    with closing(Pool(1)) as pool:
        yield pool


def failure_of(future):
    with pytest.raises(Failure) as raised:
        future.result()
    return raised.value


def test_a_worker_outlives_errors_and_noise_but_not_idleness(pool):
    first = pool.submit(os.getpid).result()
    assert "ZeroDivisionError" in failure_of(pool.submit(divmod, 1, 0)).trace
    assert failure_of(pool.submit(load_game, "chess")).refusal.key == "core.unknown-game"
    assert pool.submit(os.write, 1, b"noise\n").result() == 6
    pool.end_idle(3600)
    assert pool.submit(os.getpid).result() == first
    pool.end_idle(0)
    assert not psutil.pid_exists(first)


def test_a_call_that_hangs_or_exits_costs_only_its_worker(pool):
    code = "import re, bluffhouse.processes.child as c; c.limit_time(0.1); re.match('(a*)*b', 'a' * 60)"  # noqa: E501
    hang = failure_of(pool.submit(exec, code, {}))
    assert hang.kind == "hang"
    assert re.fullmatch(r"Stack \(most recent call first\):\n.* in match", hang.trace)
    assert failure_of(pool.submit(os._exit, 7)).trace == "Exit status 7"
    assert pool.submit(abs, -1).result() == 1
