"""Wins belong to whoever won."""

from bluffhouse import Match, coach
from bluffhouse.bots import bot_names
from bluffhouse.table import playing, requests, results, seating
from bluffhouse.table.tokens import digest
from tests.table.world import ORGANISER


def won_by(make, seat, prepare=lambda world: ("Ann", "Bo"), **wanted):
    """A duel that this seat has won. `prepare` gives the people who play it."""
    for seed in range(50):
        world = make(["Ann", "Bo"], seed=seed, options={"dice": 3}, **wanted)
        world.act("Ann", playing.start)
        world.connect("Ann")
        if world.play(*prepare(world)).view["winner"] == seat:
            return world
    raise AssertionError("that seat never wins")


def test_no_name_brings_another_persons_wins(make):
    world = won_by(make, 1)
    world.act("Ann", playing.next_game, False)
    world.act("Bo", seating.leave)
    for name in ("Bo", "Ann"):
        world.act("Ann", seating.rename, name)
        assert world.look().table.seats[0].wins == 0
    stranger = world.join("Bo")
    assert world.wins() == [0, 0]
    world.act(stranger, seating.leave)
    next_user = world.join("Cat", earlier="Bo")
    assert world.wins() == [0, 0]
    world.act(next_user, seating.leave)
    world.act(world.join("Bo", earlier="Bo"), seating.rename, "Bob")
    assert world.wins() == [0, 1]


def test_wins_follow_a_player_to_a_browser_that_the_host_vouches_for(make):
    world = won_by(make, 1)
    world.wait(61)
    world.give("Ann", world.ask("Bo", own=1), 1)
    assert world.wins() == [0, 1]
    world.wait(61)
    world.give("Ann", world.ask("Cy"), 1)
    assert world.wins() == [0, 0]


def test_somebody_who_was_removed_leaves_no_name_and_gets_no_win(make):
    world = won_by(make, 1, lambda world: world.act("Ann", seating.remove, 1) or ["Ann"])
    (result,) = world.setup.results
    assert (result.names[1], result.players) == (bot_names("en")[0], [1, None])
    assert world.setup.names == result.names == world.finished_game().record["players"]
    world.act("Ann", playing.next_game, False)
    world.join("Bo", earlier="Bo")
    assert world.wins() == [0, 0]


def test_a_latecomer_who_never_moved_is_not_the_seats_player(make):
    def latecomer(world):
        world.wait(61)
        world.give("Ann", cy := world.ask("Cy"), 1)
        world.act(cy, seating.rest, "easy")
        return ["Ann"]

    world = won_by(make, 1, latecomer)
    game = world.finished_game()
    assert (game.result.names[1], game.result.players[1], world.wins()) == (
        "Cy's bot",
        None,
        [0, 0],
    )


def test_a_loss_stays_with_whoever_played_it_though_their_seat_has_passed_on(make):
    world = make(["Ann", "Bo", "Cy"], options={"dice": 2})
    world.act("Ann", playing.start)
    (out,) = world.play("Ann", "Bo", "Cy", until=lambda now: now.out).out
    loser = world.setup.names[out]
    others = [name for name in world.setup.names if name != loser]
    world.act(loser, seating.leave)
    world.play(*others)
    game = world.finished_game()
    assert (game.record["players"], game.others_steps) == (["Ann", "Bo", "Cy"], set())


def test_a_bot_that_moves_on_a_timeout_takes_no_win_and_is_not_reviewed(make):
    def one_timeout(world):
        world.play("Ann", until=lambda now: now.waiting == (1,))
        world.wait(45)
        return "Ann", "Bo"

    world = won_by(make, 1, one_timeout, clock=30)
    game = world.finished_game()
    (step,) = game.others_steps
    assert (game.record["steps"][step - 1][:2], world.wins()) == ("1 ", [0, 1])
    whole, own = (coach.review(game.record, leave_out=it)["players"] for it in ((), [step]))
    assert [one["decisions"] - two["decisions"] for one, two in zip(whole, own, strict=True)] == [
        0,
        1,
    ]


def test_a_game_that_the_host_ends_has_no_winner_and_is_replayed_as_far_as_it_went(make):
    world = make()
    world.act("Ann", playing.start)
    before = world.table.ledger.match.record()
    world.act("Ann", playing.end)
    game = world.finished_game()
    assert (game.result.winner, world.wins(), game.played) == (None, [0, 0], before)
    assert Match.from_record(game.record).finished


def test_the_tally_outlasts_the_list_of_results(make):
    world = make(options={"dice": 1})
    world.act("Ann", playing.start)
    wins = [0, 0]
    for _ in range(results.RESULTS_LISTED + 5):
        wins[world.play("Ann", "Bo").view["winner"]] += 1
        world.act("Ann", playing.next_game, True)
    assert (world.wins(), len(world.setup.results)) == (wins, results.RESULTS_LISTED)


def test_a_member_who_moves_to_another_phone_and_never_plays_keeps_the_loss(make):
    for seed in range(50):
        world = make(["Ann", "Bo"], club=True, seed=seed)
        world.act(ORGANISER, requests.reassign, 0, digest("Ann"), digest("her other phone"))
        world.act("her other phone", seating.rest, "easy")
        if world.play("Bo").view["winner"] == 1:
            break
    game = world.finished_game()
    assert (game.result.winner, game.result.names) == (1, ["Ann", "Bo"])
    assert game.first_players == [True, True]
