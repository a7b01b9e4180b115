import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bluffhouse import Match
from tests.server import positions
from tests.server.harness import DICE, PATIENCE, WEATHER, Player, ok, play_out, refused, wait_for

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(("game", "players"), [(DICE, 2), (DICE, 6), (WEATHER, 3), (WEATHER, 4)])
def test_people_and_bots_play_to_a_record_that_replays(server, game, players):
    options = {"dice": 2, "calza": True, "reroll": True} if game == DICE else {"rounds": 2}
    people = server.party(game, players, people=2, options=options)
    assert refused(people[0].request("GET", "/record")) == (409, "server.not-over")
    record = play_out(people)
    assert record["players"][:2] == ["Ann", "Bo"]
    assert options.items() <= record["options"].items()
    assert Match.from_record(record).winner == people[0].get()["view"]["winner"] is not None
    assert people[0].spectator().get("/record") == record


def test_options_are_shown_to_all_before_the_start(server):
    lobby = server.create(options={"penalty": "one"}).spectator().get()
    assert (lobby["view"], lobby["legal"], lobby["finished"]) == (None, [], False)
    assert lobby["table"]["options"] == Match(DICE, options={"penalty": "one"}).options


def test_a_higher_count_of_a_lower_face_follows_and_is_stored_as_spelt(server):
    ann, bo = server.seat_record(positions.dice("123", "45*"))
    first = ok(ann.move("３個４"))["version"]
    assert ok(bo.move("4 1"))["version"] == first + 1
    assert play_out([ann, bo])["steps"][3:5] == ["0 bid 3x4", "1 bid 4x1"]


def test_a_repeat_is_acknowledged_and_any_other_old_move_refused(server):
    ann, bo = server.seat_record(positions.dice("1", "2"))
    turn = ann.get()["turn"]
    version = ok(ann.move("bid 1x3", turn))["version"]
    assert ok(ann.move("1 3", turn))["version"] == version
    assert refused(ann.move("bid 1x4", turn)) == (409, "server.already-moved")
    assert refused(ann.move("nonsense", turn)) == (409, "server.already-moved")
    assert refused(bo.move("challenge", turn)) == (409, "server.too-late")
    assert refused(bo.move("challenge", turn + 9)) == (409, "server.old-turn")
    last = bo.get()["turn"]
    assert ok(bo.move("challenge", last)) == ok(bo.move("challenge", last))
    assert ann.get("/record")["steps"][3:] == ["0 bid 1x3", "1 challenge"]


def test_a_refused_move_says_why_and_changes_nothing(server):
    ann, bo = server.seat_record(positions.dice("12", "34", then=["0 bid 2x3"]))
    before = bo.get()
    assert ann.move("bid 3x3").json()["message"].endswith("waiting for Bo.")
    assert ann.move("bid 3x3").status_code == 409
    assert bo.move("bid 1x1").status_code == bo.move("what?").status_code == 422
    assert bo.get() == before


def test_four_weather_choices_sent_together_all_land(server):
    players = server.seat_record(positions.before_weather())
    before = players[0].get()
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda p: ok(p.move("weather sun wind cloud", before["turn"])), players)
        versions = sorted(answer["version"] - before["version"] for answer in answers)
    assert versions == [1, 2, 3, 4]
    assert players[0].get()["view"]["phase"] != "weather"


def test_turn_stays_when_another_seat_commits_its_weather(server):
    ann, bo, *_ = server.seat_record(positions.before_weather())
    turn = ann.get()["turn"]
    ok(bo.move("weather sun wind cloud"))
    assert ann.get()["turn"] == turn
    assert refused(bo.move("weather wind sun cloud", turn)) == (409, "server.already-moved")


def test_of_a_raise_a_challenge_and_a_calza_sent_together_one_lands(server):
    record = positions.dice("12", "34", "55", then=["0 bid 2x5"], calza=True)
    for _ in range(5):
        _, bo, third = server.seat_record(record)
        before = bo.get()
        tries = [(bo, "bid 3x1"), (bo, "challenge"), (third, "calza")]
        with ThreadPoolExecutor(3) as pool:
            sent = [pool.submit(player.move, move, before["turn"]) for player, move in tries]
        answers = sorted((future.result() for future in sent), key=lambda a: a.status_code)
        assert [answer.status_code for answer in answers] == [200, 409, 409]
        assert {a.json()["key"] for a in answers[1:]} <= {"server.too-late", "server.already-moved"}
        assert bo.get()["version"] == before["version"] + 1


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"game": "chess"}, "core.unknown-game"),
        ({"players": 7}, "core.players"),
        ({"players": "2"}, "server.bad-field"),
        ({"options": {"calsa": True}}, "core.option.misspelt"),
        ({"options": {"dice": 9}}, "core.option.range"),
        ({"seed": 1}, "server.unknown-field"),
        ({"level": "god"}, "core.unknown-level"),
        ({"clock": 1}, "server.bad-field"),
        ({"name": " "}, "core.name.empty"),
        ({"name": "x" * 25}, "core.name.long"),
        ({"name": "\x1b[2J"}, "core.name.control"),
    ],
)
def test_a_bad_table_is_refused(server, change, key):
    body = {"game": DICE, "players": 2, "name": "Ann"} | change
    assert refused(server.http.post("/api/tables", json=body)) == (422, key)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe\xff",
        b'{"game": "liars-dice", "name": "\\ud800"}',
        b'{"game": "\\ud800", "name": "A", "\\udc00": 1}',
        b'{"game": "liars-dice", "name": "A", "options": {"\\ud800": NaN}}',
        b'{"game": "liars-dice", "name": "A", "players": ' + b"9" * 5000 + b"}",
    ],
    ids=range(8),
)
def test_a_malformed_body_is_refused(server, body):
    assert server.http.post("/api/tables", content=body).status_code == 422


def test_joining(server):
    ann = server.create()
    stranger = ann.spectator()
    assert refused(stranger.post("/seats", name="ＡＮＮ")) == (409, "core.name.taken")
    assert ann.invite("<b>'小白\"").seat == 1
    assert ann.get()["table"]["seats"][1]["name"] == "<b>'小白\""
    assert refused(stranger.post("/seats", name="Cy")) == (409, "server.table-full")
    assert refused(ann.move("bid 1x1")) == (409, "server.is-lobby")
    ok(ann.post("/start"))
    assert refused(ann.post("/start")) == (409, "server.is-playing")
    assert refused(stranger.post("/seats", name="Cy")) == (409, "server.is-playing")


@pytest.mark.parametrize("table", ["0" * 24, "nope", "%00", "%E9%AA%B0"])
def test_an_unknown_table_is_not_found(server, table):
    assert refused(Player(server, table).request("GET")) == (404, "server.no-table")


def test_a_refusal_is_in_the_callers_language(server):
    answer = server.http.get("/api/tables/x", headers={"Accept-Language": "fr, zh-TW;q=0.9"})
    assert answer.json()["message"] == "找不到這一桌，請檢查連結。"


@pytest.mark.parametrize("game", [DICE, WEATHER])
def test_the_remote_bot_plays(server, game):
    example = ROOT / "examples/remote_bot.py"
    page = (ROOT / "docs/bot-authors/api.md").read_text(encoding="utf-8")
    assert re.search(r"```python\n(.*?)```", page, re.DOTALL)[1] == example.read_text("utf-8")
    ann = server.create(game, 3, options={"rounds": 2} if game == WEATHER else {})
    command = [sys.executable, example, f"{server.url}/t/{ann.table}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        try:
            wait_for(lambda: ann.get()["table"]["seats"][1])
            ok(ann.post("/start"))
            match = Match.from_record(play_out([ann]))
            said = bot.communicate(timeout=PATIENCE)[0]
        finally:
            bot.kill()
    assert said == ("I won\n" if match.winner == 1 else "I lost\n")
