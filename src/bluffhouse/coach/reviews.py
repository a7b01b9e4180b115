"""Each player's turning points in a recorded game."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Any

from msgspec import Struct

from bluffhouse.core.coaching import Decision, GameCoach, Judgement, as_json
from bluffhouse.core.game import AnyGame, Move
from bluffhouse.core.messages import Message
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import check_record
from bluffhouse.core.registry import load_spec
from bluffhouse.core.study import StudyPosition

MOST_TURNING_POINTS = 3  # for each player
LEAST_SHARE = 0.08  # a turning point costs at least this much of an even chance of winning


class TurningPoint(Struct):
    step: int
    round: int
    move: str
    better: str | None
    when: Message
    advice: Message
    played: Message
    verdict: Message
    knew: list[Message]
    cost: float
    percent: int  # the cost as people are told it
    margin: float | None
    exact: bool
    view: Any  # what the player saw when deciding
    facts: dict[str, Any]  # the coach's aids beside that view
    study: StudyPosition | None


class Mistake(Struct):
    """Any costly choice, listed as a turning point or not."""

    step: int
    move: str
    better: str | None
    percent: int
    kind: Message
    theme: str | None
    study: StudyPosition | None


class PlayerReview(Struct):
    seat: int
    decisions: int
    lost: float  # the costs of all the choices that could be turning points, added up
    lost_percent: int  # the same as people are told it: the sum of the rounded costs
    total: list[Message]  # how the turning points and the choices not listed come to that
    summary: list[Message]
    stats: dict[str, int]
    turning_points: list[TurningPoint]
    mistakes: list[Mistake]  # the costliest first


class Review(Struct):
    game: str
    names: list[str]
    finished: bool
    winner: int | None
    notes: list[Message]
    players: list[PlayerReview]


def review(
    record: Mapping[str, Any],
    progress: Callable[[int, int], None] | None = None,
    leave_out: Container[int] = (),
) -> dict[str, Any]:
    """A record's review, ready for JSON. `progress` is told the moves judged, and their number.

    `leave_out` has the numbers, from 1, of steps that somebody else made for their seat's player.
    """
    reviewer = Reviewer(record, leave_out)
    for done, decision in enumerate(reviewer.decisions, 1):
        reviewer.judge(decision)
        if progress:
            progress(done, len(reviewer.decisions))
    return reviewer.review()


class Reviewer:
    """A review in the making. Its caller has each decision judged, and may pause in between."""

    def __init__(self, record: Mapping[str, Any], leave_out: Container[int]) -> None:
        self._played = played = Playthrough.from_record(record)
        self._coach = load_spec(played.game.name).coach()
        self._least = LEAST_SHARE / played.players
        self._judged: list[tuple[Decision, Judgement]] = []
        decisions = _decisions(played, Playthrough.before(check_record(record)))
        self.decisions = [decision for decision in decisions if decision.step not in leave_out]

    def judge(self, decision: Decision) -> None:
        view = decision.view
        if had_choice(view) and (judgement := self._coach.judge(view, decision.move, self._least)):
            self._judged.append((decision, judgement))

    def review(self) -> dict[str, Any]:
        played, least = self._played, f"{100 * self._least:.2g}"
        method = Message("coach.note", {"most": MOST_TURNING_POINTS, "least": least})
        result: dict[str, Any] = as_json(
            Review(
                game=played.game.name,
                names=played.names,
                finished=played.finished,
                winner=played.winner,
                notes=[method, *self._coach.NOTES],
                players=[*map(self._of_seat, range(played.players))],
            )
        )
        return result

    def _of_seat(self, seat: int) -> PlayerReview:
        game, coach = self._played.game, self._coach
        own = [decision for decision in self.decisions if decision.view.seat == seat]
        costly = self._costly(seat)
        costliest = sorted(costly[:MOST_TURNING_POINTS], key=lambda pair: pair[0].step)
        percents = [_percent(judgement) for _, judgement in costly]
        stats, summary = coach.summarise(own)
        return PlayerReview(
            seat=seat,
            decisions=sum(had_choice(decision.view) for decision in own),
            lost=round(sum(judgement.cost for _, judgement in costly), 4),
            lost_percent=sum(percents),
            total=_total(percents),
            summary=summary,
            stats=stats,
            turning_points=[_turning_point(game, coach, *pair) for pair in costliest],
            mistakes=self.mistakes(seat),
        )

    def mistakes(self, seat: int) -> list[Mistake]:
        return [
            Mistake(
                decision.step,
                str(decision.move),
                None if judgement.better is None else str(judgement.better),
                _percent(judgement),
                judgement.kind,
                judgement.theme,
                study_position(self._played.game.name, decision.view),
            )
            for decision, judgement in self._costly(seat)
        ]

    def _costly(self, seat: int) -> list[tuple[Decision, Judgement]]:
        own = [pair for pair in self._judged if pair[0].view.seat == seat]
        return sorted(own, key=lambda pair: -pair[1].cost)


def _decisions(played: Playthrough, again: Playthrough) -> list[Decision]:
    decisions = []
    for number, step in enumerate(played.steps, 1):
        if step.seat is None:
            again.apply_outcome(step.move)
        else:
            view = again.view(step.seat)
            again.apply_move(step.seat, step.move)
            decisions.append(Decision(number, view, step.move, again.view(step.seat)))
    return decisions


def had_choice(view: Any) -> bool:
    return len(view.legal) > 1 or view.seat in view.may_interrupt


def study_position(game: str, view: Any) -> StudyPosition | None:
    study = load_spec(game).study
    return study().position_of(view) if study else None


def move_in_words(game: AnyGame, coach: GameCoach, view: Any, move: Move) -> Message:
    describe = getattr(coach, "describe", None)
    return describe(view, move) if describe else game.describe(move)


def _turning_point(
    game: AnyGame, coach: GameCoach, decision: Decision, judgement: Judgement
) -> TurningPoint:
    view, move, better = decision.view, decision.move, judgement.better
    in_words = partial(move_in_words, game, coach, view)
    advice = Message("coach.advice-wait")
    if better is not None:
        advice = Message("coach.advice", {"move": in_words(better)})
    return TurningPoint(
        step=decision.step,
        round=view.round,
        move=str(move),
        better=None if better is None else str(better),
        when=Message("coach.when", {"game": game.name, "round": view.round}),
        advice=advice,
        played=Message("coach.played", {"move": in_words(move)}),
        verdict=_verdict(judgement),
        knew=coach.knew(view, move, better),
        cost=round(judgement.cost, 4),
        percent=_percent(judgement),
        margin=None if judgement.margin is None else round(judgement.margin, 4),
        exact=judgement.exact,
        view=game.present(view),
        facts=coach.facts(view),
        study=study_position(game.name, view),
    )


def _percent(judgement: Judgement) -> int:
    return max(1, round(100 * judgement.cost))


def _verdict(judgement: Judgement) -> Message:
    cost = {"percent": _percent(judgement)}
    if judgement.exact:
        return Message("coach.cost-exact", cost)
    if judgement.margin is None or round(100 * judgement.margin) == 0:
        return Message("coach.cost-estimate", cost)
    return Message("coach.cost-sampled", cost | {"margin": round(100 * judgement.margin)})


def _total(percents: list[int]) -> list[Message]:
    """`percents` are the costs of all of one player's costly choices, the greatest first."""
    lines = []
    if unlisted := percents[MOST_TURNING_POINTS:]:
        lines.append(Message("coach.unlisted", {"count": len(unlisted), "percent": sum(unlisted)}))
    if len(percents) > 1:
        lines.append(Message("coach.total", {"percent": sum(percents)}))
    return lines
