"""What the lab measures in a game of Liar's Dice."""

from collections.abc import Mapping, Sequence
from typing import Any

from bluffhouse.core.measures import Group, Summary, Values, add, means, shares
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.liars_dice.moves import Reveal
from bluffhouse.games.liars_dice.state import Showdown, State

ENDINGS = ("fewer", "exact", "more", "calza")
VERDICTS = ENDINGS[:3]


def groups(players: int, options: Mapping[str, Any]) -> list[Group]:
    found = [Group("challenges", shares(*VERDICTS))]
    per_round = ["bids", "lost"]
    if options["calza"]:
        found.append(Group("calzas", shares(*VERDICTS)))
        found.append(Group("calza-calls", means("calls", "dice"), chart=False))
    if options["reroll"]:
        per_round.append("reveals")
    return [*found, Group("round", means(*per_round), chart=False)]


def summarise(match: Playthrough, states: Sequence[State]) -> Summary:
    values: Values = {}
    after = {state.showdown.round: state for state in states if state.showdown}
    showdowns = [state.showdown for state in after.values() if state.showdown]
    for showdown in showdowns:
        group, verdict = "calzas" if showdown.calza else "challenges", _verdict(showdown)
        for name in VERDICTS:
            add(values, group, name, name == verdict)
        if showdown.calza:
            add(values, "calza-calls", "dice", showdown.changes[showdown.caller])
        add(values, "round", "bids", len(showdown.bids))
        add(values, "round", "lost", -sum(change for change in showdown.changes if change < 0))
    add(values, "calza-calls", "calls", sum(showdown.calza for showdown in showdowns))
    reveals = sum(isinstance(step.move, Reveal) for step in match.steps)
    add(values, "round", "reveals", reveals, len(showdowns))
    last = showdowns[-1]
    ending = "calza" if last.calza else _verdict(last)
    return Summary(states[0].on_turn, ending, [state.scores for state in after.values()], values)


def _verdict(showdown: Showdown) -> str:
    surplus = showdown.found - showdown.bid.count
    return "more" if surplus > 0 else "fewer" if surplus else "exact"
