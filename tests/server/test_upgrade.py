"""The live tables, wins and club that release 80e822f stored, under the rules of seats."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from bluffhouse.bots import bot_names
from bluffhouse.server.store import database
from tests.server.harness import Player, Server, ok, play_out, refused, run_command
from tests.server.party import table, wins

RELEASES = Path(__file__).parent / "releases"
STORED = json.loads((RELEASES / "80e822f/people.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    shutil.copy(RELEASES / "80e822f/tables.db", folder)
    with Server(folder) as server:
        yield server


def people(server, label):
    stored = STORED[label]
    return [Player(server, stored["table"], token) for token in stored["tokens"].values()]


def test_a_seat_that_was_given_away_stays_given_and_its_cup_stays_closed(upgraded):
    ann, bo, cy, bai, *_ = people(upgraded, "given")
    assert table(bo)["you"]["parting"]["args"] == {"other": "Cy"}
    assert refused(bo.post("/reclaim")) == (403, "server.no-seat")
    assert [len(it.get()["view"]["cup"]) for it in (ann, bo, cy, bai)] == [3, 0, 0, 3]
    assert [(it["name"], it["seat"]) for it in table(ann)["requests"]] == [
        ("Dee", None),
        ("小白", 2),
    ]
    assert wins(ann) == STORED["given"]["wins"] == [1, 0, 0]
    assert [game["winner"] for game in table(ann)["games"]] == [0, 1, None]

    ok(ann.request("DELETE", "/seats/1"))
    asked = ok(bo.post("/requests", name="Bo", token=bo.token))
    ok(ann.post(f"/requests/{asked['id']}", seat=1))
    assert wins(ann) == [1, 1, 0]


def test_an_absent_host_is_host_again_and_a_removed_name_is_gone(upgraded):
    ann, bo = people(upgraded, "away")
    assert (table(bo)["host"], table(bo)["seats"][2]["name"]) == (1, bot_names("en")[0])
    with ann.connect() as socket:
        socket.until(lambda message: message.get("table", {}).get("host") == 0)
    assert refused(bo.post("/resume")) == (403, "server.host-only")


def test_a_finished_game_keeps_its_winner_and_its_timeout_is_not_reviewed(upgraded):
    ann, _ = people(upgraded, "timeout")
    assert (wins(ann), table(ann)["games"][0]["players"]) == (STORED["timeout"]["wins"], [1, 2])
    whole = ok(upgraded.http.post("/api/review", json=ann.get("/record")))
    counts = [sum(it["decisions"] for it in one["players"]) for one in (whole, ann.get("/review"))]
    assert counts[0] - counts[1] == 1


def test_every_earlier_result_says_who_played(upgraded):
    ann, *_ = people(upgraded, "given")
    assert [game["players"] for game in table(ann)["games"]] == [[1, 2, 3]] * 3
    for number in (1, 2):
        assert ann.get(f"/review?game={number}")["players"]


def test_wins_that_followed_a_name_to_somebody_else_stay_there(tmp_path):
    with closing(sqlite3.connect(shutil.copy(RELEASES / "80e822f/tables.db", tmp_path))) as copy:
        copy.execute("""UPDATE changes SET setup = json_set(setup, '$.wins', json('{"cy":2}'))""")
        copy.commit()
    with Server(tmp_path) as server:
        assert wins(people(server, "given")[0]) == [0, 2, 0]


def test_postgresql_is_upgraded_alike(postgres, tmp_path):
    url = postgres.new_database()
    engine = database.make_engine(database.locate(url))
    source = shutil.copy(RELEASES / "80e822f/tables.db", tmp_path)
    with engine.begin() as connection, closing(sqlite3.connect(source)) as stored:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "bluffhouse.server.store:migrations")
        command.upgrade(config, "0002")
        stored.row_factory = sqlite3.Row
        for name in ("tables", "changes"):
            rows = [*map(dict, stored.execute(f"SELECT * FROM {name}"))]
            connection.execute(sa.table(name, *map(sa.column, rows[0])).insert(), rows)
    engine.dispose()
    with Server(tmp_path, database=url) as server:
        ann, *_ = people(server, "given")
        assert wins(ann) == STORED["given"]["wins"]
        assert [game["players"] for game in table(ann)["games"]] == [[1, 2, 3]] * 3


def test_a_solo_game_keeps_its_coach(upgraded):
    assert table(*people(upgraded, "solo"))["coach"]


def test_a_clubs_table_passes_from_its_first_seat_to_the_organiser(upgraded):
    stored, members = STORED["club"], people(upgraded, "club")
    assert {refused(it.post("/end")) for it in members} == {(403, "server.club.organiser-only")}
    standings = f"/api/clubs/{stored['club']}/standings"
    rows = [{key: row[key] for key in row.keys() - {"name"}} for row in stored["standings"]]
    assert ok(upgraded.http.get(standings))["rows"] == rows
    organiser = Player(upgraded, stored["table"], stored["key"])
    for route in ("/pause", "/resume"):
        ok(organiser.post(route))
    for member in members:
        member.seat = table(member)["you"]["seat"]
    play_out(members)
    assert [it["games"] for it in ok(upgraded.http.get(standings))["rows"]] == [2] * 3


def test_the_first_releases_wins_are_kept(tmp_path):
    shutil.copy(RELEASES / "0.1.0/tables.db", tmp_path)
    stored = json.loads((RELEASES / "0.1.0/tables.json").read_text(encoding="utf-8"))[1]
    with Server(tmp_path) as server:
        assert wins(Player(server, stored["table"])) == [0, 0, 0, 2]


@pytest.mark.parametrize("release", ["0.1.0", "80e822f"])
def test_the_operators_commands_read_a_database_that_no_server_has_upgraded(tmp_path, release):
    file = shutil.copy(RELEASES / release / "tables.db", tmp_path)
    listed = json.loads(run_command("tables", "list", "--json", "--database", file).stdout)
    assert all(it["game"] for it in listed["tables"])
    report = run_command("report", "--database", file, "--json")
    assert report.returncode == 0 and "liars-dice" in report.stdout, report.stderr
    assert run_command("report", "--json", BLUFFHOUSE_DATABASE=str(file)).stdout == report.stdout
