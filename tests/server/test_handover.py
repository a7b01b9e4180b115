"""Seats that change hands, and a host who would use that to read a cup."""

from tests.server import positions
from tests.server.harness import ok, refused
from tests.server.party import ask, notices, wait_until_gone

CUPS = ("12345", "33441", "5*5*2")


def secrets_told(socket):
    return [event for event in socket.events if event["only"] is not None]


def test_no_host_can_take_a_seat_that_is_in_use(server):
    ann, bo = server.seat_record(positions.dice("12", "34"))
    spy, request = ask(ann, "Spy")
    ok(bo.request("PUT", "/seats/1/bot"))
    assert refused(ann.post(request, seat=1)) == (409, "server.seat-in-use")
    assert refused(spy.move("bid 1x1")) == refused(spy.post("/reclaim")) == (403, "server.no-seat")
    assert spy.get()["view"]["cup"] == []
    ok(ann.request("DELETE", request))
    assert spy.request("GET").status_code == 401


def test_a_new_holder_gets_only_what_a_spectator_does_until_the_next_round(server):
    ann, *_ = server.seat_record(positions.dice(*CUPS), {1: "easy", 2: "easy"}, coach=True)
    spy, request = ask(ann, "Spy")
    with spy.connect() as socket:
        told = socket.reach(ok(ann.post(request, seat=1))["version"])
        assert told["table"]["seats"][1]["next_round"]
        tries = [spy.move("reveal 3"), spy.post("/hint")]
        assert set(map(refused, tries)) == {(409, "server.next-round")}
        with spy.connect() as again:
            watched = ann.spectator().get()
            for position in (told, spy.get(), again.first):
                assert all(position[part] == watched[part] for part in ("view", "legal", "coach"))
            assert secrets_told(socket) == secrets_told(again) == []

        ok(ann.move("bid 15x5"))  # whoever challenges it keeps their dice
        seated = socket.until(lambda message: message["view"]["round"] == 2)
        assert (len(seated["view"]["cup"]), seated["table"]["seats"][1]["bot"]) == (5, None)
        assert notices(socket) == ["given", "next-round"]


def test_a_former_holder_who_returns_is_told_and_sees_no_cup(brisk):
    ann, bo = brisk.seat_record(positions.dice("12", "34"))
    cy, request = ask(ann, "Cy")
    with ann.connect(), cy.connect() as cys:
        wait_until_gone(ann, 1)
        cys.reach(ok(ann.post(request, seat=1))["version"])
        with bo.connect() as bos:
            you = bos.first["table"]["you"]
        assert (you["seat"], you["parting"]["args"]) == (None, {"other": "Cy"})
        assert refused(bo.post("/reclaim")) == (403, "server.no-seat")
    assert (secrets_told(cys), secrets_told(bos), bo.get()["view"]["cup"]) == ([], [], [])


def test_all_are_told_when_a_seats_secrets_outlast_the_round(server):
    ann, *_ = server.seat_record(positions.before_weather(), {3: "easy"})
    cy, request = ask(ann, "Cy")
    with ann.spectator().connect() as socket:
        socket.reach(ok(ann.post(request, seat=3))["version"])
    assert notices(socket) == ["given", "next-round", "lasting-secrets"]
    assert cy.get()["view"]["seat"] is None


def test_a_seat_that_is_out_is_given_with_a_warning(server):
    then = ["0 bid 1x1", "1 challenge", "roll 0 4", "roll 2 5"]
    record = positions.dice("1", "2", "3", then=then, exact="challenger")
    ann, *_ = server.seat_record(record, {1: "easy"})
    with ann.connect() as socket:
        socket.reach(ok(ann.post(ask(ann, "Cy")[1], seat=1))["version"])
    assert notices(socket) == ["given", "next-game"]
