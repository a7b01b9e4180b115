"""What an arena says about each pair of bots, and about each bot's worst games."""

from collections.abc import Sequence
from heapq import nsmallest
from itertools import combinations
from typing import Any, NamedTuple

from msgspec import to_builtins

from bluffhouse.lab.job import Job
from bluffhouse.lab.play import Result
from bluffhouse.lab.stats import PairedSums, Ratio, mark_noise

WORST_LOSSES = 3


class Pair:
    """Two bots' wins in the finished games that both sat in. Each deal is one sample."""

    def __init__(self, first: int, second: int) -> None:
        self.entrants = first, second
        self.wins = Ratio(), Ratio()
        self.pairing = PairedSums()

    def add(self, deal: Sequence[Result]) -> None:
        shared = [it for it in deal if it.winner is not None and {*self.entrants} <= {*it.lineup}]
        winners = [it.lineup[it.credited] for it in shared if it.credited is not None]
        first, second = ((winners.count(entrant), len(shared)) for entrant in self.entrants)
        self.wins[0].add(*first)
        self.wins[1].add(*second)
        self.pairing.add(second, first)


class Loss(NamedTuple):
    """The worst sorts first: furthest behind the winner, and then soonest over."""

    lead: int
    moves: int
    number: int
    seat: int
    scores: list[int]


class HeadToHead:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.pairs = [Pair(*pair) for pair in combinations(range(len(job.entrants)), 2)]
        # Losses are kept only for users' bots, since those are the ones that users can improve.
        self.losses: dict[int, list[Loss]] = {
            place: [] for place, it in enumerate(job.entrants) if not isinstance(it.bot, str)
        }

    def add(self, deal: Sequence[Result]) -> None:
        for pair in self.pairs:
            pair.add(deal)
        for game in deal:
            if game.winner is None or game.forfeits:
                continue
            for entrant in {*game.lineup} & self.losses.keys() - {game.lineup[game.winner]}:
                seats = [seat for seat, it in enumerate(game.lineup) if it == entrant]
                seat = max(seats, key=game.scores.__getitem__)
                lead = game.scores[seat] - game.scores[game.winner]
                loss = Loss(lead, game.timings[seat].moves, game.number, seat, game.scores)
                self.losses[entrant] = nsmallest(WORST_LOSSES, [*self.losses[entrant], loss])

    def report(self, games: int) -> dict[str, Any]:
        names = [entrant.name for entrant in self.job.entrants]
        differences = [pair.pairing.difference(*pair.wins[::-1]) for pair in self.pairs]
        mark_noise([it for it in differences if it], games)
        pairs = [
            {
                "bots": [names[entrant] for entrant in pair.entrants],
                "games": pair.wins[0].y,
                "wins": [it.x for it in pair.wins],
                "difference": to_builtins(difference),
            }
            for pair, difference in zip(self.pairs, differences, strict=True)
        ]
        losses = [
            {
                "bot": names[entrant],
                "game": self.job.shown_number(loss.number),
                "seat": loss.seat,
                "scores": loss.scores,
            }
            for entrant, worst in self.losses.items()
            for loss in worst
        ]
        return {"head_to_head": pairs, "worst_losses": losses}
