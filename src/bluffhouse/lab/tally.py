"""Adding up results in constant memory, and the report that follows from the sums."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from bluffhouse.core.measures import Kind, Values
from bluffhouse.lab.changes import changed_options
from bluffhouse.lab.head_to_head import HeadToHead
from bluffhouse.lab.job import Job, RuleSet
from bluffhouse.lab.measures import GAPS, Key, groups
from bluffhouse.lab.play import Result, Timing
from bluffhouse.lab.stats import Difference, Estimate, PairedSums, Ratio, gap, mark_noise

Report = dict[str, Any]  # what `--json` prints; docs/designers/lab.md describes it


class EntrantTally:
    def __init__(self) -> None:
        self.games = 0
        self.wins = Ratio()
        self.timing = Timing()
        self.forfeits = 0

    def add(self, entrant: int, deal: Sequence[Result]) -> tuple[int, int]:
        """Returns the deal's wins and finished games. They share luck, so count as one sample."""
        wins = decided = 0
        for result in deal:
            seats = [seat for seat, it in enumerate(result.lineup) if it == entrant]
            self.games += bool(seats)
            decided += bool(seats) and result.winner is not None
            wins += result.credited in seats
            self.forfeits += any(forfeit.seat in seats for forfeit in result.forfeits)
            for timing in (result.timings[seat] for seat in seats):
                self.timing.moves += timing.moves
                self.timing.seconds += timing.seconds
                self.timing.slowest = max(self.timing.slowest, timing.slowest)
        self.wins.add(wins, decided)
        return wins, decided

    def report(self, timed: bool) -> Report:
        report = {
            "games": self.games,
            "wins": self.wins.x,
            "win_share": to_builtins(self.wins.share()),
            "forfeits": self.forfeits,
        }
        if timed:
            moves = self.timing.moves
            report["moves"] = moves
            report["seconds_per_move"] = self.timing.seconds / moves if moves else None
            report["slowest_move"] = self.timing.slowest if moves else None
        return report


class RuleSetTally:
    def __init__(self, job: Job, rules: RuleSet) -> None:
        self.rules = rules
        self.is_arena = job.command == "arena"
        self.games = 0
        self.wanted = job.measures
        own = groups(job.game, job.players, rules.options)
        self.kinds: dict[Key, Kind] = {
            (group.name, name): kind for group in own for name, kind in group.measures.items()
        }
        self.gaps = {group.gap: group for group in own if group.gap}
        self.ratios = {key: Ratio() for key in self.kinds}
        self.spreads = {key: Counter[int]() for key, kind in self.kinds.items() if kind == "spread"}
        self.bots = {entrant.name: EntrantTally() for entrant in job.entrants}
        self.comparable = {key: it for key, it in self.ratios.items() if self._is_wanted(key)}
        if len(self.bots) > 1:
            self.comparable |= {("bots", name): bot.wins for name, bot in self.bots.items()}

    def add(self, deal: Sequence[Result]) -> Values:
        """Returns the values to pair with another rule set's on the same deal."""
        self.games += len(deal)
        for result in deal:
            for key, (total, out_of) in result.values.items():
                if key in self.ratios:
                    self.ratios[key].add(total, out_of)
            for key, spread in self.spreads.items():
                if key in result.values:
                    spread[result.values[key][0]] += 1
        bots = enumerate(self.bots.items())
        return deal[0].values | {("bots", name): bot.add(n, deal) for n, (name, bot) in bots}

    def estimate(self, key: Key) -> Estimate:
        if key[0] == GAPS:
            group = self.gaps[key[1]]
            return gap([self.estimate((group.name, name)) for name in group.measures])
        ratio = self.ratios.get(key, Ratio())
        return ratio.share() if self.kinds.get(key) == "share" else ratio.mean()

    def _is_wanted(self, key: Key) -> bool:
        return not self.wanted or key in self.wanted

    def report(self) -> Report:
        measures: defaultdict[str, Report] = defaultdict(dict)
        for key in filter(self._is_wanted, self.ratios):
            found = measures[key[0]][key[1]] = to_builtins(self.estimate(key))
            if key in self.spreads:
                found["counts"] = {str(n): games for n, games in sorted(self.spreads[key].items())}
        gaps = {
            name: to_builtins(self.estimate((GAPS, name)))
            for name in self.gaps
            if self._is_wanted((GAPS, name))
        }
        # Only an arena reports times, so that the other reports are identical for one seed.
        bots = [{"name": name, **bot.report(self.is_arena)} for name, bot in self.bots.items()]
        report = {
            "options": self.rules.options,
            "bots": bots,
            "unfinished": self.ratios["ending", "unfinished"].x,
            "wins_by_position": [it.x for key, it in self.ratios.items() if key[0] == "position"],
        }
        # These intervals take games to be independent, and an arena's games share deals.
        return report if self.is_arena else report | {"measures": dict(measures), GAPS: gaps}


class Tally:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.games = 0
        self.sets = [RuleSetTally(job, rules) for rules in job.rules]
        self.head_to_head = HeadToHead(job) if job.command == "arena" else None
        base = self.sets[0].comparable
        self.pairings = [
            {key: PairedSums() for key in it.comparable if key in base} for it in self.sets[1:]
        ]

    def add(self, deal: Sequence[Result]) -> None:
        """Count the games that were played on one deal."""
        count = len(self.sets)
        self.games += len(deal) // count
        if self.head_to_head:
            self.head_to_head.add(deal)
        base, *others = [tally.add(deal[place::count]) for place, tally in enumerate(self.sets)]
        for pairings, other in zip(self.pairings, others, strict=True):
            for key in pairings.keys() & base.keys() & other.keys():
                pairings[key].add(base[key], other[key])

    def report(self) -> Report:
        job = self.job
        asked_for = len(job.games) // len(job.rules)
        report = {
            "command": job.command,
            "game": job.game,
            "players": job.players,
            "seed": job.seed,
            "games": self.games,
            "games_asked_for": asked_for,
            "interrupted": self.games < asked_for,
        }
        if self.head_to_head:
            report |= self.head_to_head.report(self.games)
        if job.command != "compare":
            return report | self.sets[0].report()
        sets = [{"name": tally.rules.name, **tally.report()} for tally in self.sets]
        for its_report, differences in zip(sets[1:], self._differences(), strict=True):
            its_report["differences"] = to_builtins(differences)
            its_report["changes"] = changed_options(its_report["options"], sets[0]["options"])
        return report | {"rules": sets}

    def _differences(self) -> list[dict[str, dict[str, Difference]]]:
        found: list[dict[str, dict[str, Difference]]] = []
        base = self.sets[0].comparable
        for tally, pairings in zip(self.sets[1:], self.pairings, strict=True):
            found.append({})
            for key, pairing in pairings.items():
                if difference := pairing.difference(base[key], tally.comparable[key]):
                    found[-1].setdefault(key[0], {})[key[1]] = difference
        mark_noise(
            [it for one in found for group in one.values() for it in group.values()], self.games
        )
        return found
