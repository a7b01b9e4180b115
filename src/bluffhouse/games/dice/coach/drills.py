"""Positions for puzzles, each with one move that is clearly best."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from bluffhouse.core.match import Match
from bluffhouse.core.records import FORMAT
from bluffhouse.games.dice.bots.expert.bot import ExpertBot
from bluffhouse.games.dice.coach.analysis import Analysis
from bluffhouse.games.dice.coach.themes import is_special
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.engine.game import dice_game
from bluffhouse.games.dice.engine.sight import Sight
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Bid, Call, Move, Start
from bluffhouse.games.dice.rules.rule_set import Scores

HANDS = ([2, 1], [1, 2])
CLEAR_LEAD = 0.1  # in winning chance, of an endgame's best move over every other
MOVES = range(4, 14)  # with more, a position is slow to value and seldom clear
SMALL_RAISES = 5
RAISES = 0.6  # the share of endgames whose answer is a bid

# An estimate's error grows with what the round is worth. The best move must lead by this share of
# that, and by LEAST_LEAD, and the expert must be SURE of it.
ESTIMATED_LEAD, LEAST_LEAD, SURE = 0.16, 0.05, 0.85
OPENING_BIDS = 2  # the most that come before a decision of the opening
OBVIOUS = 0.9  # an answer that the dice alone make this likely to be right is no puzzle


class Theme(NamedTuple):
    # Small tables, since only there is one move often far better than the rest.
    dice: tuple[Scores, ...]
    fits: Callable[[View, Move | None], bool]
    lives: tuple[Scores, ...] = ((1, 1), (2, 2), (1, 2), (2, 1))


DUELS = (2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (3, 4), (4, 4)
SPECIAL = Theme(DUELS, lambda view, best: is_special(view, view.bid) or is_special(view, best))
THEMES = {
    "endgame": Theme((), lambda view, best: bool(view.bid), lives=((1, 1),)),
    # Several opening bids are nearly always equally good, so most of these come just after.
    "openings": Theme((*DUELS, (5, 5), (5, 4)), lambda view, _: len(view.bids) <= OPENING_BIDS),
    "challenge": Theme((*DUELS, (2, 2, 2), (1, 2, 3)), lambda view, best: bool(view.bid)),
    "palifico": Theme(((1, 1, 2), (1, 2, 1), (1, 2, 2), (1, 3, 2)), lambda view, _: bool(view.bid)),
    "doubling": Theme((), lambda _, best: isinstance(best, Call), lives=((2, 2), (3, 2), (3, 3))),
}


def drill(game: str, theme: str, rng: Random) -> Match:
    """A theme that `THEMES` lacks is that of the game's special bids."""
    if theme == "endgame" and solved.table_file(game).exists():
        return _solved_endgame(game, rng)
    wanted, lives = THEMES.get(theme, SPECIAL), dice_game(game).rule_set.SCORE == "lives"
    # The kind of answer is drawn first, since one kind is clear far more often than the other.
    raises = theme == "openings" or (theme != "doubling" and rng.random() < 0.5)
    expert = ExpertBot(rng.getrandbits(32))
    while True:
        scores = rng.choice(wanted.lives if lives else wanted.dice)
        record = {
            "format": FORMAT,
            "game": game,
            "players": [""] * len(scores),
            "options": {"doubling": True} if theme == "doubling" else {},
            "steps": [str(Start(0, scores, theme == "palifico"))],
        }
        match = Match.from_record(record, rng.getrandbits(32))
        while match.state.showdown is None:
            view = match.view(match.to_move[0])
            played = expert.strategy(view)
            best = max(played, key=played.__getitem__)
            fits = isinstance(best, Bid) == raises and wanted.fits(view, best)
            if (
                fits
                and played[best] >= SURE
                and not _is_obvious(view, best)
                and _is_clear(view, best)
            ):
                return match
            if theme == "openings" and len(view.bids) == OPENING_BIDS:
                break
            varied = [share**0.5 for share in played.values()]
            match.play(match.to_move[0], rng.choices([*played], varied)[0])


def _is_obvious(view: View, best: Move | None) -> bool:
    if view.bid is None:
        return False
    chance = Sight.of(view).chance_true(view.bid)
    return len(view.legal) < 2 or (chance if isinstance(best, Bid) else 1 - chance) > OBVIOUS


def _is_clear(view: View, favourite: Move | None) -> bool:
    analysis = Analysis(view)
    lead = max(LEAST_LEAD, 0 if analysis.exact else ESTIMATED_LEAD * analysis.estimates.at_stake())
    others = [move for move in analysis.moves if move != favourite]
    others.sort(key=lambda move: -analysis.played.get(move, 0))  # the likeliest to be close
    least = analysis.value(favourite) - lead
    return all(analysis.value(move) <= least for move in others)


def _solved_endgame(game: str, rng: Random) -> Match:
    """Rounds against solved play, until seat 0 has one clearly best answer to a bid.

    Seat 0's own earlier bids are small raises at random, for variety.
    """
    raises = rng.random() < RAISES
    while True:
        match = Match(game, 2, {"hands": rng.choice(HANDS)}, seed=rng.getrandbits(32))
        while match.state.showdown is None:
            view = match.view(match.to_move[0])
            if view.seat == 0 and _is_endgame_puzzle(view, raises):
                return match
            small = dict.fromkeys(view.legal[:SMALL_RAISES], 1.0)
            moves = small if view.seat == 0 else solved.strategy(view)
            if not moves:
                break
            match.play(view.seat, rng.choices([*moves], [*moves.values()])[0])


def _is_endgame_puzzle(view: View, raises: bool) -> bool:
    """A bid that the player's own dice rule out is too easy to be one."""
    if not view.bid or len(view.legal) not in MOVES or not Sight.of(view).chance_true(view.bid):
        return False
    if not (values := solved.win_chances(view)):
        return False
    best, second = sorted(values, key=lambda move: -values[move])[:2]
    return isinstance(best, Bid) == raises and values[best] - values[second] >= CLEAR_LEAD
