import pytest

from tests.browser.acting import caught_up


@pytest.fixture
def sit(visit, server):
    """Sit at a position, in the first seat unless told. Returns the page and every player."""

    def sit(record, seat=0, coach=False, guided=False, bots=None, **how):
        players = server.seat_record(record, bots, coach=coach, guided=guided)
        page = visit(players[seat].link, **how)
        caught_up(page, players[seat])
        return page, players

    return sit
