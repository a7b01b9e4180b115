import pytest

from tests.server import positions
from tests.server.harness import ok, refused


def said(socket):
    return [
        (event["args"]["name"], event["args"].get("text") or event["args"]["phrase"])
        for event in socket.events
        if event["key"] in ("server.notice.chat", "server.notice.phrase")
    ]


def test_talk_reaches_all_from_the_lobby_to_the_result_and_stays_in_the_log(server):
    ann = server.create()
    bo = ann.invite("Bo")
    lines = [("Bo", "<b>{name}</b> 好"), ("Ann", "bluff"), ("Bo", "again")]
    with ann.spectator().connect() as socket:
        ok(bo.post("/say", text=" <b>{name}</b>\n好 "))
        ok(ann.post("/start"))
        turn = ann.get()["turn"]
        ok(ann.post("/say", phrase="bluff"))
        assert ann.get()["turn"] == turn
        ok(ann.post("/end"))
        socket.reach(ok(bo.post("/say", phrase="again"))["version"])
    with bo.connect() as later:
        assert said(socket) == said(later) == lines
    assert "bluff" not in str(ann.get("/record")["steps"])


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ({"text": "x" * 201}, "server.chat.long"),
        ({"text": " \u200b\ufe0f"}, "server.chat.empty"),
        ({"text": "a\u202eb"}, "server.chat.control"),
        ({"text": "a", "phrase": "wow"}, "server.chat.either"),
        ({"phrase": "<script>"}, "server.bad-field"),
    ],
)
def test_bad_talk_is_refused(server, body, key):
    assert refused(server.create().post("/say", **body)) == (422, key)


def test_only_players_talk_and_only_while_the_host_allows_it(server):
    ann, bo = server.seat_record(positions.dice("1", "2"))
    assert refused(ann.spectator().post("/say", text="hi")) == (401, "server.no-token")
    assert refused(bo.request("PATCH", chat=False)) == (403, "server.host-only")
    ok(ann.request("PATCH", chat=False))
    assert refused(bo.post("/say", phrase="wow")) == (409, "server.chat-off")


def test_one_players_flood_silences_nobody_else(server):
    ann, bo = server.party()
    assert 429 in (ann.post("/say", text="hi").status_code for _ in range(50))
    ok(bo.post("/say", text="hush"))
