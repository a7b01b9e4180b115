"""`bluffhouse solve`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bluffhouse.cli.common import (
    AsJson,
    Bids,
    Cup,
    Lang,
    OptionPairs,
    Preset,
    RulesFile,
    print_json,
)
from bluffhouse.cli.interrupt import INTERRUPTED, stop_on_ctrl_c
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.study import ValuedMove
from bluffhouse.core.textfile import write_text
from bluffhouse.terminal.language import say, warn

if TYPE_CHECKING:
    from bluffhouse.solver import Solution


def command(
    position: Annotated[
        str,
        typer.Argument(
            metavar="POSITION", help="Each player's dice or lives, the opener's first: 2v1."
        ),
    ],
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="A dice game; by default Liar's Dice."),
    ] = None,
    preset: Preset = None,
    rules: RulesFile = None,
    option: OptionPairs = None,
    target: Annotated[float, typer.Option("--target", help="The exploitability to reach.")] = 1e-3,
    show: Annotated[bool, typer.Option("--print", help="Print the strategy.")] = False,
    cup: Cup = None,
    bids: Bids = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Save the strategy as JSON.")
    ] = None,
    threads: Annotated[
        int | None,
        typer.Option("--threads", min=1, help="By default, every core."),
    ] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Solve a two-player position of a dice game."""
    from bluffhouse.cli.status import StatusLine
    from bluffhouse.core.table_options import choose_options
    from bluffhouse.solver import DEFAULT_GAME, dice_game, solve

    game = DEFAULT_GAME if game is None else game
    options, notices = choose_options(dice_game(game), 2, preset, rules, option)
    warn(notices)
    if save is not None and (save.is_dir() or not save.resolve().parent.is_dir()):
        raise BluffhouseError("solver.save-place", file=excerpt(save, 200))

    view = None if cup is None and bids is None else _view(game, position, options, cup, bids)

    with StatusLine() as status, stop_on_ctrl_c() as stop:

        def progress(name: str, iterations: int, gap: float, goal: float) -> None:
            figures = {"iterations": iterations, "gap": f"{gap:.1e}", "target": f"{goal:.1e}"}
            key = "solver.progress" if iterations else "solver.starting"
            key = "solver.stopping" if stop.is_set() else key
            tell = status.show if iterations else status.print
            tell(say(key, position=name, **figures))

        solution = solve(
            position,
            options,
            target,
            game=game,
            threads=threads,
            progress=progress,
            stop=stop.is_set,
        )
        if solution.stopped or solution.exploitability > target:
            status.print(say("solver.stopped" if solution.stopped else "solver.stalled"))
        if solution.stopped and solution.following:
            status.print(say("solver.go-on"))

    result: dict[str, Any] = solution.figures()
    if save is not None or (show and as_json):
        whole = result | {"strategy": solution.strategy()}
        if save is not None:
            write_text(save, json.dumps(whole) + "\n")
        result = whole if show else result
    moves = solution.decision(view) if view else None
    if as_json:
        spelt = [{"move": it.move, "wins": it.wins, "played": it.played} for it in moves or ()]
        print_json(result | {"moves": spelt or None} if view else result)
    else:
        if view:
            _print_decision(moves)
        if show:
            _print_strategy(solution)
        _print_figures(solution)
    if solution.stopped:
        raise typer.Exit(INTERRUPTED)


def _view(
    game: str, position: str, options: dict[str, Any], cup: str | None, bids: str | None
) -> Any:
    """Checked before any time is spent on solving."""
    from bluffhouse.games.dice.coach.positions import typed_position, view_of
    from bluffhouse.games.dice.duel.solver.positions import read_position

    if cup is None:
        raise BluffhouseError("solver.no-cup")
    return view_of(typed_position(game, options, [*read_position(position)], None, cup, bids or ""))


def _print_decision(moves: list[ValuedMove] | None) -> None:
    from bluffhouse.terminal.answers import print_moves
    from bluffhouse.terminal.words import make_console

    if moves:
        print_moves(make_console(), moves, True, "solution")
    else:
        print(say("solver.unreached"))
    print()


def _print_figures(solution: "Solution") -> None:
    value, chance = f"{solution.value:+.5f}", f"{(solution.value + 1) / 2:.2%}"
    print(say("solver.value", position=solution.position, value=value, chance=chance))
    if interval := solution.intervals.get(solution.position):
        print(say("solver.interval", low=f"{interval[0]:+.5f}", high=f"{interval[1]:+.5f}"))
    print(
        say(
            "solver.effort",
            gap=f"{solution.exploitability:.2e}",
            iterations=solution.iterations,
            seconds=f"{solution.seconds:.3f}",
            nodes=solution.nodes,
        )
    )
    if solution.following and not solution.stopped:  # a stop leaves some of them rough
        later = [f"{name} {value:+.5f}" for name, value in solution.following.items()]
        print(say("solver.following", values=later))
    if solution.bound is None:
        print(say("solver.no-bound"))
    elif solution.following:
        print(say("solver.bound", bound=f"{solution.bound:.2e}"))


def _print_strategy(solution: "Solution") -> None:
    for bids, by_cup in solution.main_lines().items():
        print(say("solver.after", bids=bids) if bids else say("solver.opening"))
        for cup, moves in by_cup.items():
            likeliest = sorted(moves.items(), key=lambda pair: -pair[1])
            shares = [f"{move} {share:.0%}" for move, share in likeliest if share >= 0.005]
            print(f"  {cup}: {', '.join(shares)}")
    print(f"\n{say('solver.main-lines')}\n")
