"""Steps per second of our PettingZoo environments beside PettingZoo's own, in one run.

pip install ".[pettingzoo,openspiel]" "pettingzoo[classic]"
python benchmarks/interop.py
python benchmarks/interop.py --cfr 2    # OpenSpiel's CFR on the whole one-die game instead
"""

import argparse
from random import Random
from statistics import median
from time import process_time

STEPS = 10_000
TURNS = 5  # the environments take turns, so that a change in the machine's speed hits them alike
PEERS = ("classic/tictactoe_v3", "classic/leduc_holdem_v4")
OURS = {
    "dice, 2 players": ("liars-dice", 2, {}),
    "dice, 4 players": ("liars-dice", 4, {}),
    "dice, 6 players, reroll and calza": ("liars-dice", 6, {"reroll": True, "calza": True}),
    "Wind Cloud Sun, 4 players": ("wind-cloud-sun", 4, {}),
}


def steps_per_second(table):
    """Random legal play, observing at every step. Resets take time, and only actions count."""
    rng, steps, start = Random(0), 0, process_time()
    table.reset(seed=0)
    while steps < STEPS:
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
            else:
                table.step(int(rng.choice(seen["action_mask"].nonzero()[0])))
                steps += 1
        table.reset()
    return steps / (process_time() - start)


def compare_environments():
    import pettingzoo

    from bluffhouse.interop.pettingzoo import env

    tables = {name: pettingzoo.make("aec", name) for name in PEERS}
    tables |= {name: env(*settings) for name, settings in OURS.items()}
    turns = [{name: steps_per_second(it) for name, it in tables.items()} for _ in range(TURNS)]
    speeds = {name: median(turn[name] for turn in turns) for name in tables}
    faster_peer = max(speeds[name] for name in PEERS)
    for name, speed in speeds.items():
        print(f"{name:36}{speed:9,.0f} steps/s {speed / faster_peer:6.2f} × the faster peer")


def run_cfr(iterations):
    import pyspiel

    from bluffhouse.interop.openspiel import load_game

    game, start = load_game("liars-dice", 2, {"dice": 1}), process_time()
    solver = pyspiel.CFRSolver(game)
    print(f"set up in {process_time() - start:.0f} s", flush=True)
    for iteration in range(1, iterations + 1):
        start = process_time()
        solver.evaluate_and_update_policy()
        print(f"iteration {iteration} took {process_time() - start:.0f} s", flush=True)
    states = len(solver.tabular_average_policy().policy_table())
    print(f"{states:,} information states")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cfr", type=int, metavar="ITERATIONS")
    args = parser.parse_args()
    if args.cfr:
        run_cfr(args.cfr)
    else:
        compare_environments()


if __name__ == "__main__":
    main()
