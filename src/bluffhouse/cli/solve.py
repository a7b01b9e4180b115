"""`bluffhouse solve`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bluffhouse.cli.common import AsJson, Lang, OptionPairs, print_json
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.textfile import write_text
from bluffhouse.terminal.language import say

if TYPE_CHECKING:
    from bluffhouse.games.dice.solver.equilibrium import Solution


def command(
    position: Annotated[
        str, typer.Argument(metavar="POSITION", help="Each player's dice, the opener's first: 2v1.")
    ],
    option: OptionPairs = None,
    target: Annotated[float, typer.Option("--target", help="The exploitability to reach.")] = 1e-3,
    show: Annotated[bool, typer.Option("--print", help="Print the strategy.")] = False,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Save the strategy as JSON.")
    ] = None,
    threads: Annotated[
        int | None, typer.Option("--threads", min=1, help="By default, every core for four dice.")
    ] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Solve a two-player position of Liar's Dice."""
    from bluffhouse.cli.status import StatusLine
    from bluffhouse.core.options import read_options
    from bluffhouse.games.dice.solver.equilibrium import solve
    from bluffhouse.games.liars_dice.options import SCHEMA

    options = read_options(SCHEMA, option or ())
    if save is not None and (save.is_dir() or not save.resolve().parent.is_dir()):
        raise BluffhouseError("solver.save-place", file=excerpt(save, 200))

    with StatusLine() as status:

        def progress(name: str, iterations: int, gap: float, goal: float) -> None:
            figures = {"iterations": iterations, "gap": f"{gap:.1e}", "target": f"{goal:.1e}"}
            key = "solver.progress" if iterations else "solver.starting"
            status.show(say(key, position=name, **figures), keep=not iterations)

        solution = solve(position, options, target, threads=threads, progress=progress)
        if solution.exploitability > target:
            status.show(say("solver.stalled"), keep=True)

    result: dict[str, Any] = solution.figures()
    if save is not None or (show and as_json):
        whole = result | {"strategy": solution.strategy()}
        if save is not None:
            write_text(save, json.dumps(whole) + "\n")
        result = whole if show else result
    if as_json:
        print_json(result)
        return
    if show:
        _print_strategy(solution)
    _print_figures(solution)


def _print_figures(solution: "Solution") -> None:
    value, chance = f"{solution.value:+.5f}", f"{(solution.value + 1) / 2:.2%}"
    print(say("solver.value", position=solution.position, value=value, chance=chance))
    print(
        say(
            "solver.effort",
            gap=f"{solution.exploitability:.2e}",
            iterations=solution.iterations,
            seconds=f"{solution.seconds:.3f}",
            nodes=solution.nodes,
        )
    )
    if solution.following:
        later = [f"{name} {value:+.5f}" for name, value in solution.following.items()]
        print(say("solver.following", values=later))


def _print_strategy(solution: "Solution") -> None:
    for bids, by_cup in solution.main_lines().items():
        print(say("solver.after", bids=bids) if bids else say("solver.opening"))
        for cup, moves in by_cup.items():
            likeliest = sorted(moves.items(), key=lambda pair: -pair[1])
            shares = [f"{move} {share:.0%}" for move, share in likeliest if share >= 0.005]
            print(f"  {cup}: {', '.join(shares)}")
    print(f"\n{say('solver.main-lines')}\n")
