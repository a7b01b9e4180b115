"""The kinds of decision: for grouping mistakes, and as the themes of drills."""

from bluffhouse.core.messages import Message
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import CALZA, CHALLENGE, DOUBLE, SPOT_ON, Bid, Move, Reveal
from bluffhouse.games.dice.rules.rule_set import PALIFICO


def is_special(view: View, move: Move | None) -> bool:
    """Whether it is a bid that wild dice do not help: on stars or aces, or a pure one."""
    return isinstance(move, Bid) and (move.suit.zhai or move.face == view.options.WILD)


def kind_of(
    view: View, move: Move, better: Move | None, special: str
) -> tuple[Message, str | None]:
    """A mistake's kind, and the theme that drills it. `special` is the theme of the special bids.

    Browsers keep these messages with a player's progress, so a key that is in use must stay.
    """

    def kind(name: str, theme: str | None, **args: str) -> tuple[Message, str | None]:
        return Message(f"coach.kind.{name}", args), theme

    both = move, better
    if view.stake > 1 or DOUBLE in both:
        return kind("doubling", "doubling")
    if CALZA in both or SPOT_ON in both:
        return kind("exact", None)
    if any(isinstance(it, Reveal) for it in both):
        return kind("reveal", None)
    if view.mode == PALIFICO:
        return kind("palifico", "palifico")
    if view.bid is None:
        return kind("opening", "openings")
    name = "challenge" if move == CHALLENGE else "no-challenge" if better == CHALLENGE else "raise"
    if any(is_special(view, bid) for bid in (view.bid, *both * (name == "raise"))):
        return kind(f"{name}-special", special, bids=special)
    return kind(name, "challenge")
