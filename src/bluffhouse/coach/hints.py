"""Help for a seat while the game is on."""

from typing import Any
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from bluffhouse.bots import make_bot, strongest_level
from bluffhouse.core.coaching import as_json
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.game import Move
from bluffhouse.core.messages import Message
from bluffhouse.core.registry import GAMES, load_game, load_spec
from bluffhouse.core.study import Answer, GameStudy, StudyPosition


class Hint(Struct, frozen=True):
    move: Move | None  # None advises a seat that may interrupt not to
    why: Message
    answer: Answer | None = None  # with the alternatives, in a game that has a study board
    study: StudyPosition | None = None

    def as_json(self) -> dict[str, Any]:
        move = None if self.move is None else str(self.move)
        result: dict[str, Any] = as_json(asdict(self) | {"move": move})
        return result


def facts(game: str, view: Any) -> dict[str, Any]:
    """What follows from a view by arithmetic alone, such as the chance that each bid is true."""
    return load_spec(game).coach().facts(view)


def study_of(game: str | None) -> GameStudy:
    if game is None or (study := load_spec(game).study) is None:
        raise BluffhouseError("study.not-dice", games=[it for it in GAMES if load_spec(it).study])
    return study()


def analyse(view: Any) -> dict[str, Any]:
    """What is best in a dice game's view. docs/bot-authors/library.md describes the answer."""
    study = study_of(getattr(getattr(view, "options", None), "GAME", None))
    if not view.legal:
        raise BluffhouseError("study.no-move")
    answer: dict[str, Any] = as_json(study.answer(view))
    del answer["why"]
    for move in answer["moves"]:
        del move["words"], move["sound"]
    return answer


def hint(game: str, view: Any) -> Hint:
    """The strongest bot's move, and why. One view has one hint."""
    spec, engine = load_spec(game), load_game(game)
    if not view.legal:
        raise BluffhouseError("coach.no-move")
    if spec.study:
        answer = spec.study().answer(view)
        best = answer.moves[0].move
        return Hint(
            best and engine.read_move(best), answer.why, answer, spec.study().position_of(view)
        )
    if len(view.legal) == 1 and view.seat in view.to_move:
        return Hint(view.legal[0], Message("coach.only-move"))
    seed = crc32(msgspec.json.encode(engine.present(view)))
    move = make_bot(game, strongest_level(game), seed).choose(view)
    return Hint(move, spec.coach().why(view, move))
