"""The option `hands`: starting dice by seat, for handicaps and for setting up an endgame."""

from bluffhouse.core.options import BadOption, Numbers
from bluffhouse.games.dice.rules.rule_set import RuleSet, Scores


def hands_option(players: int, most: int) -> Numbers:
    return Numbers("hands", [], 1, most, players, players)


class WithHands(RuleSet, frozen=True, kw_only=True):
    hands: tuple[int, ...] = ()

    def starting_scores(self, players: int) -> Scores:
        if (most := max(self.hands, default=0)) > self.dice:
            raise BadOption(f"{self.GAME}.hand-too-big", place="hands", hand=most, dice=self.dice)
        return self.hands or super().starting_scores(players)
