"""The Liar's Dice expert of release 0.1.0 in a duel, for checking the ways to measure a bot.

    bluffhouse exploit liars-dice benchmarks/released_expert.py:ReleasedExpert

It has that release's `duel` network, and today's solved endgames where the release had its own.
"""

from pathlib import Path

from bluffhouse.games.dice.bots.expert.bot import ExpertBot, table_strategies
from bluffhouse.games.dice.bots.expert.table_network import TableNetworks

NETWORKS = TableNetworks.load(Path(__file__).with_name("released_duel.npz"))
SOLVED_DICE = 4


class ReleasedExpert(ExpertBot):
    def strategies(self, view, cups):
        if view.bidding.dice <= SOLVED_DICE:
            return super().strategies(view, cups)
        return table_strategies(NETWORKS, view, cups)
