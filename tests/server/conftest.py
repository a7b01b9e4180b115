import pytest

from tests.server.harness import Server
from tests.server.programs import Postgres


def shared_server(tmp_path_factory, *args, **more):
    with Server(tmp_path_factory.mktemp("server"), *args, **more) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    yield from shared_server(tmp_path_factory, "--away-seconds", 3600)


@pytest.fixture(scope="package")
def brisk(tmp_path_factory):
    """A server on which a minute's absence takes a second."""
    yield from shared_server(tmp_path_factory, "--away-seconds", 1, "--idle-seconds", 2)


@pytest.fixture(scope="package")
def postgres():
    running = Postgres()
    yield running
    running.remove()
