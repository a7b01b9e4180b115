"""`bluffhouse analyse`"""

import re
from pathlib import Path
from typing import Annotated, Any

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
from bluffhouse.coach.hints import analyse, study_of
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.shell import command_line
from bluffhouse.core.study import Studied, StudyPosition
from bluffhouse.core.text_input import fold
from bluffhouse.terminal.language import say, tell, warn

TELLING = 1.15  # times the usual number of a face
SIZES = "Each player's dice in turn order, the round's opener first: 3,4,5."
LIVES = "In bar dice, each player's lives in the same order."


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A dice game.")],
    cup: Cup,
    sizes: Annotated[str | None, typer.Option("--sizes", metavar="N,N...", help=SIZES)] = None,
    bids: Bids = None,
    lives: Annotated[str | None, typer.Option("--lives", metavar="N,N...", help=LIVES)] = None,
    kind: Annotated[
        str | None, typer.Option("--round", metavar="KIND", help="A special round: palifico.")
    ] = None,
    preset: Preset = None,
    rules: RulesFile = None,
    pairs: OptionPairs = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Say what is best in a position of a dice game."""
    from bluffhouse.games.dice.coach.positions import typed_position

    study = study_of(game)
    options, scores = _table(game, sizes, lives, preset, rules, pairs or [])
    try:
        position = typed_position(game, options, scores, kind, cup or "", bids or "")
        view = study.view_of(position)
    except BluffhouseError as error:
        names = [say("study.player", number=seat + 1) for seat in range(len(scores))]
        key = "study.whose-cup" if error.reason == "dice.position.cup" else "study.refused"
        raise BluffhouseError(key, cause=tell(error.message, names)) from None
    if as_json:
        print_json(analyse(view))
    else:
        _tell(game, study.board(position))


def _table(
    game: str,
    sizes: str | None,
    lives: str | None,
    preset: str | None,
    rules: Path | None,
    pairs: list[str],
) -> tuple[dict[str, Any], list[int]]:
    """The options, and each player's dice or lives."""
    from bluffhouse.core.playthrough import check_players
    from bluffhouse.core.table_options import combine_options
    from bluffhouse.games.dice.engine.game import dice_game

    engine = dice_game(game)
    dice = [] if sizes is None else _numbers("--sizes", sizes)
    held = [] if lives is None else _numbers("--lives", lives)
    for_lives = engine.rule_set.SCORE == "lives"
    if held and not for_lives:
        raise BluffhouseError("study.no-lives", game=game)
    if not (dice or held):
        raise BluffhouseError("study.no-sizes")
    players = check_players(engine, len(dice or held))
    options, notices = combine_options(engine, players, preset, rules, pairs)
    warn(notices)
    if not for_lives:
        return options, dice
    if len(set(dice)) > 1:
        raise BluffhouseError("study.equal-cups")
    if held and len(held) != players:
        raise BluffhouseError("dice.position.players", players=players, given=len(held))
    return options | {"dice": dice[0] if dice else options["dice"]}, held or [
        options["lives"]
    ] * players


def _numbers(flag: str, text: str) -> list[int]:
    """Such as `3,4,5`, `3 4 5` or `3v4`."""
    if not re.fullmatch(r"[0-9]{1,3}(?:(?: ?(?:[,、]|vs?) ?| )[0-9]{1,3})*,?", fold(text)):
        raise BluffhouseError("study.numbers", flag=flag, text=excerpt(text))
    return [int(number) for number in re.findall("[0-9]+", fold(text))]


def _tell(game: str, board: Studied) -> None:
    from bluffhouse.terminal.answers import print_moves
    from bluffhouse.terminal.words import make_console

    answer, console = board.answer, make_console()
    assert answer is not None
    console.print(tell(answer.why), style="bold")
    if board.truth:
        console.print(tell(board.truth))
    console.print()
    print_moves(console, answer.moves, answer.source == "solved")
    console.print()
    for rival in board.holdings:
        face, most = max(enumerate(rival.faces, 1), key=lambda pair: pair[1])
        if most < TELLING * rival.usual:
            console.print(say("study.holds-little", number=rival.seat + 1))
            continue
        about = {
            "face": say(f"{game}.face.{face}"),
            "player": say("study.player", number=rival.seat + 1),
        }
        console.print(say("study.holds", most=f"{most:.1f}", usual=f"{rival.usual:.1f}", **about))
    console.print(
        say("study.source.solved.help" if answer.source == "solved" else "study.rough"), style="dim"
    )


def command_for(position: StudyPosition) -> str | None:
    """The command that analyses it. There is none for a call out of turn."""
    from bluffhouse.games.dice.coach.positions import state_of

    state = state_of(position)
    if state.on_turn != position["seat"]:
        return None
    flag = "--lives" if state.options.SCORE == "lives" else "--sizes"
    words = [
        position["game"],
        flag,
        ",".join(map(str, position["scores"])),
        "--cup",
        position["cup"] or "",
    ]
    words += ["--bids", " ".join(position["moves"])] * bool(position["moves"])
    words += ["--round", "palifico"] * position["palifico"]
    for name, value in position["options"].items():
        words += ["--option", f"{name}={str(value).lower()}"]
    return command_line(["bluffhouse", "analyse", *words])
