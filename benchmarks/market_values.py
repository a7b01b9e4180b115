"""The Wind Cloud Sun expert's values: python -m benchmarks.market_values [GAMES]

Prints the WEIGHTS of `bots/evaluation.py`. `normal` bots play, but sometimes stash and keep at
random, so that the data holds bad choices as well as good ones.
"""

import sys
from collections import Counter
from random import Random

import numpy as np

from bluffhouse import make_bot
from bluffhouse.core.chance import draw
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.wind_cloud_sun.bots.evaluation import WEIGHTS, holdings, rounds_left

GAME = "wind-cloud-sun"
AT_RANDOM = 0.4
FIRST_SEED = 10**6  # far from the seeds that strength is measured on


def rows(seed: int):
    """For each round's start: its column of WEIGHTS, what players held, and what they then made."""
    game, bot, rng = Playthrough(GAME, 4), make_bot(GAME, "normal", seed), Random(seed)
    starts = []
    while not game.finished:
        state = game.state
        if state.to_move:
            view = game.view(state.to_move[0])
            erratic = view.phase in ("stash", "keep") and rng.random() < AT_RANDOM
            game.apply_move(view.seat, rng.choice(view.legal) if erratic else bot.choose(view))
            continue
        if state.round > 1 and len(state.to_draw) == 4:
            starts.append(state)
        game.apply_outcome(draw(game.game.deal(state), seed))
    for state in starts:
        amounts = [Counter() for _ in range(4)]
        for total, held in zip(amounts, holdings(state), strict=True):
            for name, amount in held:
                total[name] += amount
        held = np.array([[total[name] for name in WEIGHTS] for total in amounts], float)
        gained = np.subtract(game.scores, state.scores)
        yield min(rounds_left(state), 3) - 1, held - held.mean(0), gained - gained.mean()


def fit(games: int = 9000) -> None:
    data = [row for seed in range(games) for row in rows(FIRST_SEED + seed)]
    columns = []
    for column in range(3):
        held, gained = zip(*(row[1:] for row in data if row[0] == column), strict=True)
        columns.append(np.linalg.lstsq(np.vstack(held), np.hstack(gained), rcond=None)[0])
    for name, weights in zip(WEIGHTS, np.transpose(columns), strict=True):
        print(f'    "{name}": {tuple(round(float(weight), 2) + 0 for weight in weights)},')


if __name__ == "__main__":
    fit(*map(int, sys.argv[1:]))
