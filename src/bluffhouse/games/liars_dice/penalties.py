"""Who loses and gains dice when the cups open, and who opens next."""

from bluffhouse.games.liars_dice.moves import BOX
from bluffhouse.games.liars_dice.options import Options


def after_challenge(
    options: Options, scores: tuple[int, ...], bidder: int, challenger: int, surplus: int
) -> tuple[int, ...]:
    """Each seat's change in dice. `surplus` is the dice found less the dice bid."""
    changes = [0] * len(scores)
    if surplus:
        loser = challenger if surplus > 0 else bidder
        changes[loser] = -_loss(options, scores[loser], surplus)
    elif options.exact == "others":
        changes = [-1 if dice and seat != bidder else 0 for seat, dice in enumerate(scores)]
    else:
        changes[challenger] = -1
        if options.exact == "transfer" and _may_gain(options, scores[bidder]):
            changes[bidder] = 1
    return tuple(changes)


def after_calza(
    options: Options, scores: tuple[int, ...], caller: int, surplus: int
) -> tuple[int, ...]:
    changes = [0] * len(scores)
    if surplus:
        changes[caller] = -_loss(options, scores[caller], surplus)
    elif _may_gain(options, scores[caller]) and sum(scores) < BOX:
        changes[caller] = 1
    return tuple(changes)


def opener_after_challenge(options: Options, bidder: int, challenger: int, surplus: int) -> int:
    """Who opens the next round, if they are still in."""
    if options.opener == "challenger":
        return challenger
    return challenger if (surplus < 0) == (options.opener == "winner") else bidder


def _loss(options: Options, dice: int, surplus: int) -> int:
    return 1 if options.penalty == "one" else min(dice, abs(surplus))


def _may_gain(options: Options, dice: int) -> bool:
    return not options.cap or dice < options.dice
