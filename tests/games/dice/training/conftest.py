import pytest


def pytest_ignore_collect(config):
    """Without PyTorch these cannot even be imported."""
    return config.option.markexpr != "training" or None


@pytest.fixture(autouse=True, scope="package")
def one_thread():
    pytest.importorskip("torch").set_num_threads(1)
