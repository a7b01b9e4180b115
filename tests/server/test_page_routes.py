import json
import re
from pathlib import Path

import pytest

from bluffhouse import Match
from bluffhouse.locales import catalogue
from tests.server import positions
from tests.server.harness import DICE, WEATHER, ok, refused

FINISHED = positions.dice("3", "*", then=["0 bid 2x3", "1 challenge"])


def test_files_are_compressed_and_revalidated(server):
    script = server.http.get("/static/web/kit/index.js")
    assert script.headers["content-type"].startswith("text/javascript")
    assert script.headers["content-encoding"] == "gzip"
    again = server.http.get(script.url, headers={"If-None-Match": script.headers["etag"]})
    assert again.status_code == 304
    assert server.http.get(script.url, headers={"Accept-Encoding": ""}).text == script.text


def test_only_this_versions_assets_are_served_and_they_are_kept_for_ever(server):
    page = server.http.get("/")
    assert page.headers["cache-control"] == "no-cache"
    assets = re.search(r"/assets/\w+/", page.text)[0]
    assert "immutable" in server.http.get(f"{assets}web/app/main.js").headers["cache-control"]
    for path in ("/assets/0123456789ab/web/app/main.js", f"{assets}server/api/pages.py"):
        missing = server.http.get(path)
        assert (missing.status_code, missing.headers["cache-control"]) == (404, "no-store")


def test_messages_and_games(server):
    messages = ok(server.http.get("/api/messages/zh-TW"))
    assert messages["server.paused"] == catalogue("zh-TW")["server.paused"]
    assert server.http.get("/api/messages/fr").status_code == 404
    games = {game["game"]: game for game in ok(server.http.get("/api/games"))["games"]}
    assert games[DICE]["players"] == [2, 3, 4, 5, 6]
    rounds = {
        players: next(option["default"] for option in schema if option["name"] == "rounds")
        for players, schema in games[WEATHER]["schemas"].items()
    }
    assert rounds == {"3": 9, "4": 8}


def test_a_rules_file_goes_out_and_comes_back_to_a_table(server):
    route, options = f"/api/games/{WEATHER}/rules", {"bank": 77, "specials": {"tax": 1}}
    file = server.http.post(f"{route}/write?players=3&lang=zh-TW", json={"options": options})
    assert file.headers["content-disposition"] == f'attachment; filename="{WEATHER}.toml"'
    saved = file.text.replace("\n", "\r\n").encode("utf-16")
    read = ok(server.http.post(f"{route}/read?players=3", content=saved))["options"]
    assert read == Match(WEATHER, 3, options).options
    assert server.create(WEATHER, 3, options=read).get()["table"]["options"] == read
    query = {"players": 3, "lang": "zh-TW", "options": json.dumps(options)}
    assert server.http.get(f"{route}.toml", params=query).text == file.text
    for bad in ("{", "[]", '{"bank": 0}', "[" * 2000):
        assert server.http.get(f"{route}.toml", params={"options": bad}).status_code == 422
    assert refused(server.http.post(f"{route}/read", content=b" \n")) == (422, "core.file.empty")
    misspelt = server.http.post(f"{route}/read", content=b"\nbnak = 3")
    assert misspelt.status_code == 422 and "“bank”" in misspelt.json()["message"]


def test_an_upload_may_have_big5_only_in_comments(server):
    def upload(route, name):
        content = (Path(__file__).parents[1] / "core/inputs" / name).read_bytes()
        return server.http.post(route, content=content)

    assert refused(upload("/api/replay", "big5-names.json")) == (422, "core.file.encoding")
    rules = ok(upload(f"/api/games/{WEATHER}/rules/read", "big5-comment.toml"))
    assert rules["options"]["rounds"] == 7


def test_a_replay_opens_every_secret_from_a_table_or_a_file(server):
    ann, _ = server.seat_record(FINISHED)
    replay = ann.spectator().get("/replay")
    frames = replay["frames"]
    assert [(f["step"], f["seat"], f["move"]) for f in frames] == [
        (3, None, None),
        (4, 0, "bid 2x3"),
        (5, 1, "challenge"),
    ]
    assert frames[0]["changes"][0][1]["cups"] == [[3], [6]]
    assert [event["only"] for event in frames[0]["events"]] == [None, 0, 1]
    assert (replay["winner"], frames[-1]["scores"]) == (0, [1, 0])
    saved = ann.request("GET", "/record").text.replace("\n", "\r\n").encode("utf-16")
    assert ok(server.http.post("/api/replay", content=saved)) == replay


@pytest.mark.parametrize("game", [DICE, WEATHER])
def test_a_record_that_stops_anywhere_can_be_replayed(server, game):
    record = positions.before_weather() if game == WEATHER else FINISHED
    for length in range(len(record["steps"])):
        part = record | {"steps": record["steps"][:length]}
        assert ok(server.http.post("/api/replay", json=part))["frames"][-1]["step"] == length


@pytest.mark.parametrize("route", ["/api/replay", "/api/review"])
def test_a_broken_record_is_explained(server, route):
    broken = FINISHED | {"steps": ["start 0", "roll 0 33"]}
    assert server.http.post(route, json=broken).json()["message"].startswith("Step 2")
    assert refused(server.http.post(route, content=b"{")) == (422, "core.record.not-json")
    endless = FINISHED | {"steps": ["x"] * 10_001}
    assert refused(server.http.post(route, json=endless)) == (413, "server.limit.steps")
    odd = json.dumps(FINISHED | {"players": ["\ud800", "Bo"]})
    assert ok(server.http.post(route, content=odd))["names"] == ["?", "Bo"]


def test_the_coach_gives_chances_and_hints_only_when_it_is_on(server):
    ann, bo = server.seat_record(positions.dice("33", "45"))
    assert (ann.get()["coach"], refused(ann.post("/hint"))) == (None, (409, "server.no-coach"))
    ok(ann.request("PATCH", coach=True))
    assert ann.get()["coach"]["chances"]["2x3"] == 1 > bo.get()["coach"]["chances"]["2x3"]
    assert refused(bo.post("/hint")) == (409, "server.nothing-to-hint")
    assert ann.spectator().post("/hint").status_code == 401
    hint = ok(ann.post("/hint"))
    assert hint["why"]["key"] in catalogue("en")
    ok(ann.move(hint["move"], hint["turn"]))
