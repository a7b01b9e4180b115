"""Measures of whole runs, against other ways of knowing them."""

import csv
from collections import Counter

import pytest
from pytest import approx

from bluffhouse import Match, make_bot
from bluffhouse.core.records import read_record
from bluffhouse.games.wind_cloud_sun.engine.components import BEATS
from tests.lab.helpers import DICE, EXAMPLES, WCS, job, report


def played(folder, planned):
    """A run's report, and each game's row of the CSV file with its record replayed."""
    found = report(planned, csv=folder / "games.csv", records=folder)
    with (folder / "games.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    paths = [folder / f"{planned.game}-seed0-game{row['game']}.json" for row in rows]
    assert len(rows) == found["games"]
    return found, list(zip(rows, [Match.from_record(read_record(p)) for p in paths], strict=True))


def told(games):
    return Counter(e.key.rpartition(".")[2] for _, match in games for e in match.events(None))


@pytest.mark.parametrize(("game", "players"), [(DICE, 2), (DICE, 5), (WCS, 3), (WCS, 4)])
def test_the_report_the_rows_and_the_records_agree(tmp_path, game, players):
    found, games = played(tmp_path, job(game=game, players=players))
    positions = Counter()
    for row, match in games:
        first = int(match.record()["steps"][0].split()[1])
        positions[(match.winner - first) % players] += 1
        assert int(row["winner_position"]) == (match.winner - first) % players + 1
        assert [int(row[f"score_{seat}"]) for seat in range(players)] == match.scores
        assert int(row["margin.margin"]) == max(match.scores) - sorted(match.scores)[-2]
        opening = Match(game, players, seed=int(row["seed"])).record()["steps"]
        assert match.record()["steps"][: len(opening)] == opening
    assert found["wins_by_position"] == [positions[place] for place in range(players)]
    assert found["measures"]["length"]["rounds"]["total"] == told(games)["round"]


@pytest.mark.parametrize("bot", ["random", "normal"])
@pytest.mark.parametrize("players", [3, 4])
def test_income_and_markets_each_add_up_to_the_scores(tmp_path, players, bot):
    planned = job(game=WCS, players=players, bots=[bot], options=["bank=70"])
    found, games = played(tmp_path, planned)
    measures, points = found["measures"], sum(sum(match.scores) for _, match in games)
    assert sum(it["total"] for it in measures["income"].values()) == points
    assert sum(it["total"] for it in measures["market-points"].values()) == points
    assert measures["ties"]["games"]["total"] == told(games)["win-tie"]
    assert measures["bank"]["dry"]["total"] == told(games)["end-bank"]


def test_a_market_that_pays_more_is_worth_more(tmp_path):
    cards = [f"m{n} = {{ corn = {n**2}, sugar = {n**2}, dye = {n**2} }}" for n in range(5)]
    (tmp_path / "steep.toml").write_text("\n".join(["bank = 1000", "[markets]", *cards]), "utf-8")
    found = report(job(game=WCS, bots=["easy"], rules=[tmp_path / "steep.toml"]))
    worth = [it["value"] for it in found["measures"]["market-points"].values()]
    assert worth[1:] == sorted(worth[1:])
    assert worth[4] > 2 * worth[0]


def test_challenges_calzas_and_comebacks_match_the_events(tmp_path):
    found, games = played(tmp_path, job(players=4, options=["calza=on", "reroll=on"], games=40))
    measures, events = found["measures"], told(games)
    assert measures["calzas"]["exact"]["of"] == events["calza"] > 0
    assert measures["challenges"]["exact"]["of"] == events["challenge"]
    for verdict in ("fewer", "exact", "more"):
        both = (measures[group][verdict]["total"] for group in ("calzas", "challenges"))
        assert sum(both) == events[f"found-{verdict}"]
    for row, match in games:
        dice, half = [5] * 4, int(row["length.rounds"]) // 2
        for event in match.events(None):
            if event.args.get("round") == half + 1:
                break
            if "left" in event.args:
                dice[event.args["seat"]] = event.args["left"]
        lost = "" if dice.count(max(dice)) > 1 else str(int(dice[match.winner] < max(dice)))
        assert row["half-time.leader-loses"] == lost


def test_a_game_small_enough_to_work_out():
    # One die each, and random play. Sum over every way up the track, and over all 36 rolls.
    def opener_wins(match):
        if match.finished:
            return match.winner == 0
        seat, key = match.to_move[0], (match.to_move[0], match.view(0).bid)
        if key not in known:
            record = match.record()
            steps = [[*record["steps"], f"{seat} {move}"] for move in match.legal(seat)]
            chances = [opener_wins(Match.from_record(record | {"steps": it})) for it in steps]
            known[key] = sum(chances) / len(chances)
        return known[key]

    exact = 0
    for a in range(6):
        for b in range(a, 6):
            known = {}
            steps = ["start 0", f"roll 0 {'12345*'[a]}", f"roll 1 {'12345*'[b]}"]
            record = Match(DICE, 2, {"dice": 1}).record() | {"steps": steps}
            exact += opener_wins(Match.from_record(record)) * (1 if a == b else 2) / 36
    first = report(job(players=2, options=["dice=1"], games=3000))["measures"]["position"]["1"]
    assert first["low"] < exact < first["high"]
    assert first["high"] - first["low"] == approx(0.036, abs=0.002)


def test_a_game_past_the_step_limit_counts_only_as_unfinished():
    found = report(job(players=2, max_steps=10, games=40))
    assert 0 < found["unfinished"] < 40 == found["games"]
    assert sum(found["wins_by_position"]) == 40 - found["unfinished"]
    assert found["measures"]["length"]["rounds"]["of"] == 40 - found["unfinished"]


def test_compare_plays_each_rule_set_as_simulate_would():
    perudo = EXAMPLES / "rules" / "perudo.toml"
    base, same, other = report(job("compare", rules=["default", "default", perudo]))["rules"]
    assert other["measures"] == report(job(rules=[perudo]))["measures"]
    unchanged = [it for group in same["differences"].values() for it in group.values()]
    assert {(it["value"], it["noise"]) for it in unchanged} == {(0, True)}
    rounds = [it["measures"]["length"]["rounds"]["value"] for it in (base, other)]
    longer = other["differences"]["length"]["rounds"]
    assert longer["value"] == approx(rounds[1] - rounds[0])
    assert longer["low"] > 0
    assert not longer["noise"]


def clovers_kept_with_help(options, wins):
    """Seat 0 takes few coins, and the others let it win `wins` duels a round and lose the rest."""
    markets = {name: {"corn": 1, "sugar": 1, "dye": 1} for name in "abcde"}
    match = Match(WCS, 4, options | {"bank": 1000, "markets": markets}, seed=1)
    bot = make_bot(WCS, "normal", seed=1)
    while not match.finished:
        seat = match.to_move[0]
        view = match.view(seat)
        if view.phase == "weather" and seat:
            against = match.view(0).seats[0].weather[seat - 1]
            card = BEATS[against] if seat <= wins else BEATS[BEATS[against]]
            move = next(it for it in view.legal if it.cards[3 - seat] == card)
        elif seat and wins and view.phase in ("sell", "offer"):
            move = "pass"  # to use up their own ports, or the pile would run out
        elif seat:
            move = bot.choose(view)
        else:
            move = (max if view.phase == "sell" else min)(view.legal, key=view.pays)
        match.play(seat, move)
    return len(match.view().seats[0].clovers)


def test_the_limit_of_seven_clovers_falls_to_the_balance_rule_or_to_more_ports():
    assert clovers_kept_with_help({}, wins=0) == 5
    assert clovers_kept_with_help({"balance": True}, wins=0) == 9
    ports = {"port": 20, "big": 0, "tax": 0, "black": 0, "free": 0}
    assert clovers_kept_with_help({"specials": ports}, wins=1) == 8
