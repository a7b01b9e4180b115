"""Are the coach's turning points real?

Bots of each level play and are reviewed. Every turning point is then played on to the game's end,
from the true position, with the move that was made and with the expert's, on the same deals.
"""

import argparse
from random import Random
from statistics import fmean, stdev
from time import process_time

from bluffhouse import Match, coach, make_bot
from bluffhouse.bots.driver import next_move

# The levels at the table, who plays on from a turning point, the games, and the tries at each.
PLANS = {
    "liars-dice": (("easy", "normal", "expert"), "expert", 150, 4),
    "wind-cloud-sun": (("random", "easy", "normal", "expert"), "normal", 16, 60),
}


def finish(match: Match, levels: list[str], seed: int) -> Match:
    bots = {
        seat: make_bot(match.game.name, level, 10 * seed + seat)
        for seat, level in enumerate(levels)
    }
    rng = Random(seed)
    while not match.finished:
        match.play(*next_move(match, bots, rng))
    return match


def real_cost(record: dict, seat: int, point: dict, level: str, seeds: range) -> float:
    before = record | {"steps": record["steps"][: point["step"] - 1]}
    wins = 0
    for seed in seeds:
        for move, sign in (point["better"], 1), (point["move"], -1):
            match = Match.from_record(before, seed=seed)
            match.play(seat, move)
            wins += sign * (finish(match, [level] * match.players, seed).winner == seat)
    return wins / len(seeds)


def measure(game: str) -> None:
    levels, finisher, games, tries = PLANS[game]
    marked = dict.fromkeys(levels, 0)
    claimed, real, seconds = [], [], 0.0
    for seed in range(games):
        record = finish(Match(game, len(levels), seed=seed), levels, seed).record()
        began = process_time()
        review = coach.review(record)
        seconds += process_time() - began
        for seat, level in enumerate(levels):
            for point in review["players"][seat]["turning_points"]:
                marked[level] += 1
                first = games + tries * len(real)
                claimed.append(point["cost"])
                real.append(real_cost(record, seat, point, finisher, range(first, first + tries)))
    margin = 1.96 * stdev(real) / len(real) ** 0.5
    print(f"{game}: {games} games, {seconds / games:.2f} s of CPU for each review")
    print("  turning points a game:", ", ".join(f"{k} {n / games:.2f}" for k, n in marked.items()))
    print(
        f"  mean cost of {len(real)}: claimed {100 * fmean(claimed):.1f} points, "
        f"played out {100 * fmean(real):.1f} ± {100 * margin:.1f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=PLANS)
    measure(parser.parse_args().game)
