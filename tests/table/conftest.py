import pytest

from tests.table.world import World


@pytest.fixture
def make():
    """Makes a `World`, and closes it afterwards."""
    made = []
    yield lambda *args, **more: made.append(World(*args, **more)) or made[-1]
    for world in reversed(made):
        world.close()
