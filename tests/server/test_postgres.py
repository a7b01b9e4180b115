"""Two server processes on one PostgreSQL database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from bluffhouse import Match
from tests.server import positions
from tests.server.harness import DICE, WEATHER, Server, ok, play_out, refused, run_command, wait_for


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    folder, database = tmp_path_factory.mktemp("pair"), postgres.new_database()
    servers = [Server(folder, "--away-seconds", 6, database=database) for _ in range(2)]
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        list(pool.map(stack.enter_context, servers))  # both find an empty database to migrate
        yield servers
        assert "Traceback" not in servers[0].log + servers[1].log


def public(socket):
    return [event for event in socket.events if event["only"] is None]


@pytest.mark.parametrize(("game", "options"), [(DICE, {"dice": 2}), (WEATHER, {"rounds": 2})])
def test_players_on_two_processes_see_one_game_with_each_bot_move_once(pair, game, options):
    ann = pair[0].create(game, 4, options=options)
    bo = ann.via(pair[1]).invite("Bo")
    with ann.connect() as anns, bo.connect() as bos:
        ok(ann.via(pair[1]).post("/start"))
        match = Match.from_record(play_out([ann, bo]))
        for socket in (anns, bos):
            socket.until(lambda message: message["finished"])
    assert public(anns) == public(bos)
    played = [event["key"] for event in bos.events if not event["key"].startswith("server.")]
    assert played == [event.key for event in match.events(1)]


def test_any_process_answers_with_the_latest_position(pair):
    players = pair[0].seat_record(positions.dice("12345", "12345"))
    for count in range(1, 11):
        here, there = pair[count % 2], pair[1 - count % 2]
        player = players[1 - count % 2]
        turn = player.via(there).get()["turn"]
        answer = ok(player.via(here).move(f"bid {count}x1", turn))
        assert ok(player.via(there).move(f"bid {count}x1", turn)) == answer


def test_moves_that_race_through_two_processes(pair):
    def together(*tries):
        turn = tries[0][0].get()["turn"]
        with ThreadPoolExecutor(4) as pool:
            sent = [
                pool.submit(player.via(pair[index % 2]).move, move, turn)
                for index, (player, move) in enumerate(tries)
            ]
        return sorted(future.result().status_code for future in sent)

    for _ in range(5):
        players = pair[0].seat_record(positions.before_weather())
        assert together(*((player, "weather sun wind cloud") for player in players)) == [200] * 4
        record = positions.dice("12", "34", "55", then=["0 bid 2x5"], calza=True)
        _, bo, third = pair[0].seat_record(record)
        assert together((bo, "bid 3x1"), (third, "calza"), (bo, "challenge")) == [200, 409, 409]


def test_a_timeout_happens_once_and_presence_and_talk_cross_over(pair):
    ann, bo, _ = pair[0].seat_record(positions.dice("12", "34", "55"), clock=5)
    with bo.via(pair[1]).connect() as bos, ann.connect() as anns:
        bos.reach(ok(ann.post("/say", phrase="hurry"))["version"])
        assert "server.notice.phrase" in [event["key"] for event in bos.events]
        for socket in (anns, bos):
            socket.until(lambda message: message.get("waiting") == [1])
            assert [event["key"] for event in socket.events].count("server.notice.timeout") == 1
        ok(ann.post("/pause"))
        wait_for(lambda: ann.get()["table"]["seats"][2]["takeable"])
        assert refused(ann.request("PUT", "/seats/1/bot")) == (409, "server.seat-in-use")


def test_when_a_process_is_killed_its_tables_go_on(pair):
    first, second = pair
    ann, bo, _ = first.seat_record(positions.dice("1", "2", "3"), {2: "easy"}, clock=5)
    abandoned, _ = first.seat_record(positions.dice("1", "2"), clock=5)
    with ann.connect(), bo.via(second).connect() as bos:
        ok(abandoned.move("bid 2x*"))
        first.kill()
        try:
            bos.until(lambda message: message["waiting"] == [1])
            play_out([ann.via(second), bo.via(second)])
            query = f"SELECT 1 FROM tables WHERE id = '{abandoned.table}' AND status = 'finished'"
            wait_for(lambda: second.execute(query))
        finally:
            first.start()


def test_when_the_database_restarts_no_update_is_missed(pair, postgres):
    ann, bo = pair[0].seat_record(positions.dice("12", "34"))
    with ann.connect() as anns, bo.via(pair[1]).connect() as bos:
        turn = anns.first["turn"]
        postgres.crash()
        try:
            anns.send(turn=turn, move="bid 3x3")
            assert anns.answer()["status"] == 503
            assert pair[1].http.get("/health").status_code == 503
        finally:
            postgres.start()
        wait_for(lambda: ann.move("bid 1x1", turn).status_code == 200)
        assert bos.reach(2)["view"]["bids"] == [[0, {"count": 1, "face": 1}]]


def test_a_change_that_was_never_announced_is_found_on_listening_again(pair):
    ann, _ = pair[0].seat_record(positions.dice("12", "34"))
    with ann.connect() as socket:
        pair[0].execute(
            f"INSERT INTO changes VALUES ('{ann.table}', 2, 1, 0, '0 bid 1x1', '[1]')",
        )
        pair[0].execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        )
        assert socket.reach(2)["waiting"] == [1]


def test_an_unusable_database_is_named_without_its_password(postgres):
    url = f"postgresql://host:sesame@127.0.0.1:{postgres.port}/absent"
    done = run_command("serve", "--port", 0, "--database", url)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "absent" in done.stderr and "sesame" not in done.stderr
