"""The solver's speed: 1v1 beside OpenSpiel's C++ CFR+, then three dice; or larger ones."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter, process_time

TARGET = 1e-3
LARGER = {
    "four": (("2v2", "3v1", "1v3"), TARGET, "opener=winner"),
    "five": (("3v2", "2v3", "4v1", "1v4"), 5e-3),
    "six": (("3v3",), 1e-2),
}


def beside_openspiel() -> None:
    import pyspiel

    from bluffhouse.solver import solve

    began = process_time()
    solve("1v1", target=TARGET, threads=1)
    print(f"importing Numba and compiling for 1v1: {process_time() - began:.1f} s")

    game = pyspiel.load_game("liars_dice")
    peer, ours = pyspiel.CFRPlusSolver(game), []
    iterations, wall, cpu, gap = 0, 0.0, 0.0, 1.0
    while gap > TARGET:
        # Both are timed without their evaluations, and by turns, so that they meet the same load.
        batch = 20 if gap > 1.3 * TARGET else 3
        began, began_cpu = perf_counter(), process_time()
        for _ in range(batch):
            peer.evaluate_and_update_policy()
        wall, cpu = wall + perf_counter() - began, cpu + process_time() - began_cpu
        iterations += batch
        gap = pyspiel.exploitability(game, peer.average_policy())
        ours.append(solve("1v1", target=TARGET, threads=1))
    seconds, last = median(solution.seconds for solution in ours), ours[-1]
    print(f"OpenSpiel CFR+: {wall:.1f} s ({cpu:.1f} s CPU), {iterations} iterations, to {gap:.2e}")
    print(
        f"Bluffhouse: {1000 * seconds:.1f} ms (median of {len(ours)}), "
        f"{last.iterations} iterations, to {last.exploitability:.2e}"
    )
    print(f"ratio: {min(wall, cpu) / seconds:,.0f}")


def whole_command(position: str, target: float, *options: str) -> None:
    """Run `bluffhouse solve` as a user would, in a process of its own."""
    flags = [part for option in options for part in ("--option", option)]
    command = [sys.executable, "-m", "bluffhouse", "solve", position, "--target", str(target)]
    began = perf_counter()
    with subprocess.Popen(
        [*command, *flags, "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        result = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2] if hasattr(os, "wait4") else None
    line = (
        f"{position} {' '.join(options) or 'default'}: value {result['value']:+.5f}, "
        f"exploitability {result['exploitability']:.1e}, {result['nodes']:,} nodes, "
        f"iterations {result['seconds']:.1f} s, whole command {perf_counter() - began:.1f} s"
    )
    if usage:
        peak = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        line += f" ({usage.ru_utime + usage.ru_stime:.1f} s CPU), {peak} MB"
    print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in LARGER:
        parser.add_argument(f"--{name}", action="store_true", help=f"solve {name} dice instead")
    if chosen := [name for name, given in vars(parser.parse_args()).items() if given]:
        for positions, target, *options in map(LARGER.get, chosen):
            for position in positions:
                whole_command(position, target, *options)
        return
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        print("The first of these compiles, as after installing:")
        for position in "2v1", "1v2":
            whole_command(position, 1e-4, "opener=winner")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        beside_openspiel()


if __name__ == "__main__":
    main()
