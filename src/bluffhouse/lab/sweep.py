"""Finding the best of many rule sets, by successive halving on shared seeds."""

from collections.abc import Callable, Sequence
from contextlib import closing
from math import inf
from threading import Event
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.lab.job import Job, RuleSet
from bluffhouse.lab.measures import Key
from bluffhouse.lab.runner import results
from bluffhouse.lab.tally import Report, RuleSetTally
from bluffhouse.lab.workers import Workers

FINALISTS = 3
FEWEST_GAMES = 200  # that a rule set plays before it can be dropped


class Sweep(Struct, frozen=True):
    """`job.rules` are the combinations, and `games` is how many each finalist plays."""

    job: Job
    games: int
    unchanged: RuleSet
    varied: list[dict[str, Any]]  # for each combination, its values by the names that were given
    measure: Key
    goal: float  # the value to come nearest to: infinite for the lowest or the highest

    def stages(self) -> list[tuple[int, int]]:
        """At each stage, the most contenders, and the games that each has played by its end."""
        contenders, games = [len(self.job.rules)], [self.games]
        while contenders[-1] > FINALISTS and games[0] // 2 >= FEWEST_GAMES:
            contenders.append(max(FINALISTS, -(-contenders[-1] // 2)))
            games.insert(0, games[0] // 2)
        return list(zip(contenders, games, strict=True))

    def total_games(self) -> int:
        played, total = 0, 2 * self.games  # the winner and the unchanged rules, on fresh seeds
        for contenders, games in self.stages():
            total += contenders * (games - played)
            played = games
        return total


def run_sweep(
    sweep: Sweep,
    start_workers: Callable[[], Workers],
    stop: Event,
    progress: Callable[[], None] = lambda: None,
) -> Report:
    """A stop or a failure leaves a report of the games so far, with no confirmation."""
    job = sweep.job
    everyone = [RuleSetTally(job, rules) for rules in job.rules]
    fresh: list[RuleSetTally] = []
    failure = None

    def play(tallies: Sequence[RuleSetTally], deals: range) -> None:
        count = len(tallies)
        games = range(deals.start * count, deals.stop * count)
        stage = replace(job, rules=tuple(it.rules for it in tallies), games=games)
        deal = []
        with closing(results(stage, start_workers, stop)) as played:
            for result in played:
                deal.append(result)
                progress()
                if len(deal) == count:
                    for tally, game in zip(tallies, deal, strict=True):
                        tally.add([game])
                    deal.clear()

    def ranked() -> list[RuleSetTally]:
        return sorted(everyone, key=lambda it: (-it.games, _distance(sweep, it)))

    try:
        played = 0
        for contenders, games in sweep.stages():
            play(ranked()[:contenders], range(played, games))
            played = games
        fresh = [RuleSetTally(job, rules) for rules in (ranked()[0].rules, sweep.unchanged)]
        play(fresh, range(played, 2 * played))
    except BluffhouseError as error:
        if not ranked()[0].games:
            raise
        failure = error.message

    confirmed = bool(fresh) and fresh[0].games == sweep.games
    varied = dict(zip(everyone, sweep.varied, strict=True))
    return {
        "command": "sweep",
        "game": job.game,
        "players": job.players,
        "seed": job.seed,
        "games": sum(it.games for it in (*everyone, *fresh)),
        "games_asked_for": sweep.total_games(),
        "interrupted": not confirmed,
        "measure": ".".join(sweep.measure),
        "goal": {-inf: "low", inf: "high"}.get(sweep.goal, sweep.goal),
        "rules": [_entry(sweep, it) | {"varied": varied[it]} for it in ranked()],
        "confirmed": _entry(sweep, fresh[0]) if confirmed else None,
        "unchanged": _entry(sweep, fresh[1]) if confirmed else None,
        "forfeits": [],
        "error": to_builtins(failure),
    }


def _entry(sweep: Sweep, tally: RuleSetTally) -> Report:
    score = to_builtins(tally.estimate(sweep.measure))
    return {"name": tally.rules.name, "games": tally.games, "score": score, **tally.report()}


def _distance(sweep: Sweep, tally: RuleSetTally) -> float:
    value = tally.estimate(sweep.measure).value
    if value is None:
        return inf
    return {-inf: value, inf: -value}.get(sweep.goal, abs(value - sweep.goal))
