"""A club's deals land whole, reading needs no write, and costs follow what changed."""

import asyncio
import sqlite3
import sys
import threading
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
import sqlalchemy as sa

from bluffhouse.server.clubs import dealing
from bluffhouse.server.clubs.club import MOST_MEMBERS, Member, OpenTable
from bluffhouse.server.clubs.club import Club as StoredClub
from bluffhouse.server.clubs.clubs import MOST_GAMES, Clubs
from bluffhouse.server.clubs.standings import Season
from bluffhouse.server.hub import Hub
from bluffhouse.server.settings import Settings
from bluffhouse.server.store import database, schema, writer
from bluffhouse.server.store.schema import ClubGame
from bluffhouse.server.store.store import Store
from bluffhouse.table.changes import Change, TableSummary
from tests.server.clubs import Club
from tests.server.harness import DICE, Server, ok, play_out, refused, wait_for
from tests.server.test_durability import full, locked
from tests.table.world import HastyBots


@pytest.mark.parametrize(("people", "most", "fewest"), [(5, 2, 2), (5, 4, 3), (7, 2, 2)])
def test_everybody_sits_with_a_bot_as_often_as_anybody_else(people, most, fewest):
    club = StoredClub("", "", "", "", [Member(id, str(id), here_at=1) for id in range(people)])
    scores, with_bots = {id: 10 * id for id in range(people)}, Counter()
    for now in range(1, 3 * people + 1):
        groups = dealing.groups(club.members, most, fewest, scores)
        tables = [OpenTable("", DICE, [member.id for member in group]) for group in groups]
        club.open_tables(tables, fewest, now)
        with_bots.update(id for it in tables if len(it.members) < fewest for id in it.members)
        assert sorted(id for it in tables for id in it.members) == [*range(people)]
    assert len(with_bots) == people and max(with_bots.values()) - min(with_bots.values()) <= 1


def test_running_totals_equal_a_fresh_count_after_strikes_and_merges():
    rng, running, games = Random(1), Season(), {}
    club = StoredClub("", "", "", "", [Member(id, str(id)) for id in range(1, 13)])
    for step in range(300):
        members = rng.sample(range(1, 13), rng.randint(2, 8))
        places = [rng.randint(1, len(members)) for _ in members]
        id = str(rng.randrange(100))
        games[id] = ClubGame(id, "", 1, step // 100, 0, DICE, members, places, rng.random() < 0.2)
        running.put(games[id])
        if step % 100 == 50:
            club.merge(*(it.id for it in rng.sample(club.members, 2)))
        running.follow_merges(club)
    fresh = Season()
    fresh.follow_merges(club)
    for game in games.values():
        fresh.put(game)
    for evening in (None, 2):
        assert running.standings(club, evening) == fresh.standings(club, evening) != []


@pytest.mark.parametrize("failing", ["club_games", "changes"])
def test_a_deal_that_fails_leaves_nothing(tmp_path, failing):
    with Server(tmp_path) as server:
        club = Club(server, "ABCDEF")
        server.execute(
            f"CREATE TRIGGER failing BEFORE INSERT ON {failing}"
            f" WHEN (SELECT count(*) FROM {failing}) = 2"
            " BEGIN SELECT abs(-9223372036854775807 - 1); END"
        )
        assert refused(club.organise("POST", "/deal", game=DICE, most=2))[0] == 503
        assert (server.execute("SELECT * FROM tables"), club.get()["tables"]) == ([], [])
        server.execute("DROP TRIGGER failing")
        assert len(club.deal(most=2)) == 3


@pytest.mark.parametrize("trouble", [locked, full] if sys.platform == "linux" else [locked])
def test_a_result_is_read_while_nothing_can_be_written_and_is_stored_later(tmp_path, trouble):
    with Server(tmp_path) as server:
        club = Club(server, "AB")
        winner = club.play(club.deal()[0])
        with trouble(server):
            assert (club.get()["tables"], club.standings()[0]["name"]) == ([], winner)
            assert club.call("GET", "/standings.csv").status_code == 200
            assert server.execute("SELECT places FROM club_games") == [("null",)]
        wait_for(
            lambda: club.get() and server.execute("SELECT 1 FROM club_games WHERE edition > 1")
        )
        before = club.standings()
        server.kill()
        server.start()
        assert club.standings() == before and len(before) == 2


def fill_season(server, club, games):
    rng, ids = Random(1), [*club.names()]
    rows = [
        ClubGame(f"{n:024x}", club.id, 1, 0, n, DICE, rng.sample(ids, 6), [1, 2, 3, 4, 5, 6])
        for n in range(games)
    ]
    server.execute(schema.club_games.insert().values([row._asdict() for row in rows]))


def test_sixty_phones_at_a_full_club_are_never_refused_and_get_short_answers(tmp_path):
    with Server(tmp_path, limits=True) as server:
        club = Club(server, [f"{'名' * 21}{number:03}" for number in range(MOST_MEMBERS)])
        fill_season(server, club, MOST_GAMES - 100)
        tables = club.deal(most=2)
        stamp = club.get()["stamp"]
        routes = ["", "/members", "/standings", "/games", *[f"?stamp={stamp}"] * 5]
        for token in [*club.tokens.values()][:60]:
            answers = [club.call("GET", route, token) for route in routes]
            assert {(it.status_code, len(it.content) < 20_000) for it in answers} == {(200, True)}
            assert answers[-1].json() is None
        play_out(club.players(tables[0]))

        roster = club.get()["roster"]
        ok(club.organise("PATCH", "/members/7", name="Ann"))
        assert ok(club.call("GET", f"/members?since={roster}"))["names"] == {"7": "Ann"}


def test_one_thread_makes_every_write_and_a_new_result_is_all_that_is_read_again(tmp_path):
    writers, games_read = set(), []

    async def evening(engine):
        hub = Hub(store := Store(engine), HastyBots(), Settings(retention_days=1))
        clubs = Clubs(hub)
        id = (await clubs.create("Club", "key")).id
        for name in "ABCD":
            await clubs.change(id, lambda club, name=name: club.add(name, name, time.time()))
        read = store.read

        async def counting(work):
            found = await read(work)
            if isinstance(found, list):
                games_read.extend(it for it in found if isinstance(it, ClubGame))
            return found

        store.read = counting
        for _ in range(3):
            await clubs.deal(id, {"game": DICE}, 2, True, "en")
            for table in (copy := await clubs.open(id)).club.tables:
                await clubs.abandon(copy, table.id)
            await copy.season(1)
        await store.append(Change("old", 1, 1, 0), TableSummary("OLD", "lobby", 1))
        await store.check()
        assert await store.delete_expired(1) == 1
        hub.close()
        await store.close()

    with database.open_database(database.locate(str(tmp_path / "t.db"))) as engine:

        @sa.event.listens_for(engine, "before_cursor_execute")
        def note(connection, cursor, statement, *_):
            if not statement.startswith("SELECT"):
                writers.add(threading.current_thread().name)

        asyncio.run(evening(engine))
    assert (writers, len(games_read)) == ({"writer_0"}, 6)


def test_no_other_connection_can_commit_during_a_checkpoint_and_the_log_stays_short(tmp_path):
    path, others = tmp_path / "t.db", []

    async def write(engine):
        store = Store(engine)
        await store.append(Change("a", 1, 1, 0), TableSummary("A", "lobby", 1))
        for version in range(2, 100):
            await store.append(Change("a", version, 1, 0, setup="x" * 200_000))
        await store.close()

    with database.open_database(database.locate(str(path))) as engine:

        @sa.event.listens_for(engine, "before_cursor_execute")
        def write_meanwhile(connection, cursor, statement, *_):
            if "wal_checkpoint" in statement:
                other = sqlite3.connect(path, timeout=0)
                with closing(other), pytest.raises(sqlite3.OperationalError, match="locked"):
                    other.execute("BEGIN IMMEDIATE")
                others.append(other)

        asyncio.run(write(engine))
        with engine.connect() as connection:
            assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
        assert len(others) >= 3
        assert Path(f"{path}-wal").stat().st_size < 2 * writer.CHECKPOINT_PAGES * writer.PAGE_BYTES
