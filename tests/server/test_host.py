"""Who is host, and what a host can do about a stranger."""

import pytest

from bluffhouse import Match
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.names import clean_name
from tests.server import positions
from tests.server.harness import ok, play_out, refused, wait_for
from tests.server.party import ask, notices, table, wins


def is_host(message):
    return "table" in message and message["table"]["you"]["host"]


def test_hosting_passes_to_somebody_who_is_there_and_goes_back_to_the_maker(brisk):
    ann = brisk.create(players=3)
    _, cy = ann.invite("Bo"), ann.invite("Cy")
    with cy.connect() as cys:
        cys.until(is_host)
        assert refused(cy.request("DELETE", "/seats/0")) == (403, "server.absent-host")
        with ann.connect() as anns:
            anns.until(is_host)
    assert notices(anns)[-2:] == ["host", "host"]


def test_a_host_who_leaves_hands_on_the_job_to_somebody_who_is_there(server):
    ann, _, third = server.party(players=3)
    with third.connect():
        ok(ann.request("DELETE", "/seats/0"))
    assert table(third)["you"]["host"]


def test_a_bot_takes_a_leavers_seat_under_a_name_of_its_own(server):
    ann, bo = server.party(options={"dice": 1})
    ok(ann.request("DELETE", "/seats/0"))
    assert ann.request("GET").status_code == 401
    assert table(bo)["seats"][0]["name"] == play_out([bo])["players"][0] != "Ann"


def test_the_host_hands_the_job_over_for_good(server):
    ann, bo = server.party(players=3, people=2)
    for seat in (2, 9):
        assert refused(ann.request("PUT", "/host", seat=seat)) == (409, "server.cannot-host")
    ok(ann.request("PUT", "/host", seat=1))
    assert refused(ann.post("/pause")) == (403, "server.host-only")
    ok(bo.post("/pause"))


def test_an_empty_lobby_makes_its_next_guest_host(server):
    ann = server.create(locked=True)
    ok(ann.request("DELETE", "/seats/0"))
    assert table(ann.invite("Bo"))["you"]["host"]


def test_a_paused_game_goes_on_when_its_last_player_leaves(server):
    ann, _ = server.seat_record(positions.dice("1", "2"), {1: "easy"}, paused=True)
    ok(ann.request("DELETE", "/seats/0"))
    assert wait_for(lambda: ann.spectator().get()["finished"])


def test_a_locked_table_drops_its_requests_and_lets_nobody_in(server):
    ann = server.create(players=3)
    asker, _ = ask(ann, "Spam")
    ok(ann.request("PATCH", locked=True))
    assert (table(ann)["requests"], asker.request("GET").status_code) == ([], 401)
    for route in ("/seats", "/requests"):
        assert refused(ann.spectator().post(route, name="Spam")) == (409, "server.locked")
    ok(ann.request("PATCH", locked=False))
    assert ann.invite("Bo").seat == 1


def test_the_host_removes_somebody_who_stalls_and_a_bot_plays_on(server):
    ann, bo = server.seat_record(positions.dice("1", "2", then=["0 bid 2x*"]))
    with bo.connect() as socket:
        ok(ann.request("DELETE", "/seats/1"))
        assert socket.answer()["key"] == "server.parted.removed"
    assert wait_for(lambda: ann.get()["finished"])


@pytest.mark.parametrize("record", [positions.dice("123", "345"), positions.before_weather()])
def test_a_game_that_the_host_ends_has_a_whole_record_and_counts_for_nobody(server, record):
    ann, *_ = server.seat_record(record, paused=True)
    ok(ann.post("/end"))
    assert Match.from_record(ann.get("/record")).finished
    assert (table(ann)["games"][0]["counted"], any(wins(ann))) == (False, False)
    assert refused(ann.post("/end")) == (409, "server.is-finished")
    ok(ann.post("/next", start=True))


INVISIBLE = "\ufe0f\u200b\u200d\u034f\u00ad\u180b\u17b4\u3164\u2800\U000e0100\U000e0041"


@pytest.mark.parametrize("hidden", INVISIBLE, ids=ascii)
def test_invisible_characters_make_neither_a_name_nor_another_name(hidden):
    def reason(name, *taken):
        with pytest.raises(BluffhouseError) as refusal:
            clean_name(name, taken)
        return refusal.value.reason

    for name in (f"Zoé Li{hidden}", f"Zoé {hidden} Li", f"Zoe{hidden}\u0301 Li"):
        assert reason(name, "Zoé Li") == "core.name.taken"
    assert reason(hidden) == reason(f"{hidden} \u0301") == "core.name.empty"
    assert clean_name(f"❤{hidden}") == f"❤{hidden}"
