"""The batch simulator beside OpenSpiel driven from Python: decisions a second, on one core.

Both play at random, and make an observation and a legal mask for every decision.
"""

import random
import time

import pyspiel

from bluffhouse.solver.batch import Batch

SECONDS = 1.0
EVERY_MOVE = {"reroll": True, "calza": True, "exact": "transfer"}


def openspiel(dice: int, observe: bool) -> float:
    game, rng = pyspiel.load_game("liars_dice", {"numdice": dice}), random.Random(0)
    decisions, started = 0, time.process_time()
    while time.process_time() - started < SECONDS:
        for _ in range(200):
            state = game.new_initial_state()
            for _ in range(2 * dice):
                state.apply_action(int(rng.random() * 6))
            while not state.is_terminal():
                if observe:
                    state.observation_tensor()
                    state.legal_actions_mask()
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions / (time.process_time() - started)


def batch(players: int, options: dict[str, object], games: int = 2048) -> float:
    tables = Batch(games, players, options, seed=0)
    tables.step(tables.random_actions())  # compiles, the first time
    decisions, started = 0, time.process_time()
    while time.process_time() - started < SECONDS:
        for _ in range(20):
            tables.step(tables.random_actions())
            decisions += games
    return decisions / (time.process_time() - started)


if __name__ == "__main__":
    for dice in (1, 5):
        bare, peer = openspiel(dice, observe=False), openspiel(dice, observe=True)
        print(f"OpenSpiel, 2 players, dice={dice}: {peer:,.0f}/s ({bare:,.0f}/s without observing)")
        tables = [(2, {})] if dice == 1 else [(2, {}), (4, {}), (6, {}), (6, EVERY_MOVE)]
        for players, options in tables:
            rate = batch(players, {**options, "dice": dice})
            name = f"{players} players" + (", Re-roll, Calza and the Variant" if options else "")
            print(f"  batch, {name}: {rate:,.0f}/s, {rate / peer:.0f} times ({rate / bare:.0f})")
