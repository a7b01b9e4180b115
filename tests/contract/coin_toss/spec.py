"""The parts of Coin Toss, each the least that its protocol allows."""

import numpy as np

from bluffhouse.bots.random_bot import RandomBot
from bluffhouse.core.measures import Summary
from bluffhouse.core.messages import Message
from bluffhouse.core.spec import GameSpec

from .engine import CALLS, SIDES, CoinToss

EVEN = Message("coin-toss.even")


class Coach:
    NOTES = (EVEN,)

    def facts(self, view):
        return {}

    def why(self, view, move):
        return EVEN

    def judge(self, view, move, least):
        return None

    def knew(self, view, move, better):
        return []

    def summarise(self, decisions):
        return {"calls": len(decisions)}, []


class Terminal:
    ALWAYS_LISTS_MOVES = True

    def table(self, view, names):
        return "  ".join(f"{name} {score}" for name, score in zip(names, view.scores, strict=True))

    def question(self, view, coach):
        return [EVEN]

    def label(self, view, move, names):
        return str(move)


class Measures:
    ENDINGS = ("points",)

    def groups(self, players, options):
        return []

    def summarise(self, match, states):
        return Summary(0, "points", [state.scores for state in states[1:]], {})


class Encoding:
    actions = len(CALLS)

    def __init__(self, players, options):
        self.high = np.full(players, options["points"], np.int8)

    def observe(self, view, pending=()):
        return np.array(view.scores, np.int8)

    def legal(self, view, pending=()):
        return list(range(len(view.legal)))

    def complete(self, view, actions):
        return True

    def move(self, view, actions):
        return CALLS[actions[0]]

    def spell(self, view, move):
        return (CALLS.index(move),)

    def name(self, action):
        return str(CALLS[action])


class Adapter:
    MOST_PIECES = 1

    def view_lines(self, view):
        return [f"{view.scores} {view.coin}"]

    def every_piece(self, options):
        return list(SIDES)

    def pieces(self, outcome):
        return [outcome]

    def extra_observations(self, state):
        return ()

    def resample(self, start, steps, seat, seen, rng):
        moves = [step.move for step in steps]
        if steps and steps[-1].seat is None and steps[-1].events[0].only != seat:
            moves[-1] = rng.choice(SIDES)
        return moves


SPEC = GameSpec(
    engine=CoinToss,
    levels=lambda: {"random": RandomBot, "easy": RandomBot, "normal": RandomBot},
    coach=Coach,
    terminal=Terminal,
    measures=Measures,
    encoding=Encoding,
    adapter=Adapter,
)
