"""The measures that every game has, joined to a game's own."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.measures import Group, Kind, Measures, Summary, Values, shares, sole_seat_with
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import load_spec
from bluffhouse.core.text_input import fold

GAPS = "gaps"  # the group of the figures that `Group.gap` names

Key = tuple[str, str]  # a group, and a measure in it


def of_game(game: str) -> Measures:
    return load_spec(game).measures()


def groups(game: str, players: int, options: Mapping[str, Any]) -> list[Group]:
    own = of_game(game)
    return [
        Group(
            "position",
            shares(*(str(n + 1) for n in range(players))),
            even=1 / players,
            gap="seat-gap",
        ),
        Group("length", {"rounds": "spread", "moves": "mean"}, chart=False),
        Group("ending", shares(*own.ENDINGS, "unfinished")),
        Group("margin", {"margin": "spread"}, chart=False),
        Group("half-time", shares("leader-loses", "last-wins"), chart=False),
        *own.groups(players, options),
    ]


def kinds(game: str, players: int, rule_sets: Iterable[Mapping[str, Any]]) -> dict[Key, Kind]:
    """Every measure that some of these rule sets have, the gaps first."""
    gaps: dict[Key, Kind] = {}
    found: dict[Key, Kind] = {}
    for options in rule_sets:
        for group in groups(game, players, options):
            found |= {(group.name, name): kind for name, kind in group.measures.items()}
            if group.gap:
                gaps[GAPS, group.gap] = next(iter(group.measures.values()))
    return gaps | found


def choose_measures(wanted: Iterable[str], known: Iterable[Key]) -> list[Key]:
    """The measures that some names stand for: each a group, `group.measure`, or a gap."""
    chosen = []
    for name in wanted:
        matching = [key for key in known if fold(name).replace("_", "-") in _names(key)]
        if not matching:
            names = [*dict.fromkeys(it if group == GAPS else group for group, it in known)]
            raise BluffhouseError("lab.unknown-measure", measure=excerpt(name), measures=names)
        chosen += matching
    return list(dict.fromkeys(chosen))


def _names(key: Key) -> tuple[str, ...]:
    group, name = key[0], fold(key[1]).replace("_", "-")
    return group, f"{group}.{name}", *([name] if group == GAPS else [])


def measure(match: Playthrough, summary: Summary | None, moves: int) -> Values:
    """One game's values. A game that has no summary is unfinished, and counts as nothing else."""
    ending = summary.ending if summary else "unfinished"
    endings = (*of_game(match.game.name).ENDINGS, "unfinished")
    values: Values = {("ending", name): (name == ending, 1) for name in endings}
    if summary is None or match.winner is None:
        return values
    position = (match.winner - summary.first) % match.players
    for place in range(match.players):
        values["position", str(place + 1)] = place == position, 1
    runner_up, best = sorted(match.scores)[-2:]
    values["margin", "margin"] = best - runner_up, 1
    values["length", "rounds"] = len(summary.standings), 1
    values["length", "moves"] = moves, 1
    if half := len(summary.standings) // 2:
        values |= _half_time(summary.standings[half - 1], match.winner)
    return values | summary.values


def _half_time(scores: Sequence[int], winner: int) -> Values:
    values: Values = {}
    if (leader := sole_seat_with(scores, max(scores))) is not None:
        values["half-time", "leader-loses"] = leader != winner, 1
    if (last := sole_seat_with(scores, min(scores))) is not None:
        values["half-time", "last-wins"] = last == winner, 1
    return values
