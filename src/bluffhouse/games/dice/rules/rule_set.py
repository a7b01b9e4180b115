"""The one statement of a dice game's rules, which engine, odds, bots, solver and board all read.

A game is a subclass of `RuleSet`. Its fields are its options, and it overrides the hooks in which
it differs from the plainest game: a higher count or face raises, and whoever is wrong loses a die.
"""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache, partial
from itertools import chain, product, starmap
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from bluffhouse.core.messages import Message
from bluffhouse.core.options import Option
from bluffhouse.games.dice.rules.moves import (
    ACCEPT,
    CALZA,
    CHALLENGE,
    CONCEDE,
    DOUBLE,
    REDOUBLE,
    SPOT_ON,
    SUIT_OF,
    Bid,
    Call,
    Dice,
    Reveal,
    Roll,
    Suit,
)

# A round's mode. In the last two no die is wild.
ORDINARY, PALIFICO, ONES_BID = range(3)
MODES = ("ordinary", "palifico", "ones-bid")

NO_LIMIT = 1000  # beyond any count
NO_COUNTS = range(0)
STAKES = (1, 2, 4)  # a plain round's, and those that a double and a redouble offer
ANSWERS: dict[int, tuple[Call, ...]] = {2: (ACCEPT, CONCEDE, REDOUBLE), 4: (ACCEPT, CONCEDE)}

Scores = tuple[int, ...]  # each seat's dice, or its lives
Straights = Literal["plain", "zero", "reroll"]


class Bidding(Struct, frozen=True, gc=False, cache_hash=True):
    """All but the standing bid that decides which bids may be made."""

    dice: int  # in play
    players: int  # still in
    mode: int = ORDINARY
    last_die: bool = False  # it is a palifico round, and the player on turn has one die


class Target(NamedTuple):
    """The dice that a bid counts: its face, and the face that is wild for it, or 0."""

    face: int
    wild: int = 0

    @property
    def faces(self) -> Dice:
        return (self.face, self.wild) if self.wild else (self.face,)

    def pick(self, dice: Dice) -> Dice:
        """Those that count."""
        return tuple([die for die in dice if die in self])


class Tally(Struct, frozen=True, gc=False):
    """What one cup counts for a bid."""

    found: int  # the bonus included
    bonus: int  # for a full cup
    straight: bool  # it counts nothing, being a straight


class Payout(NamedTuple):
    """What a showdown adds to each score before any limit, and who opens next."""

    caller: int = 0
    bidder: int = 0
    others: int = 0
    bidder_opens: bool = False  # otherwise the caller does


def at_least(count: int) -> range:
    return range(count, NO_LIMIT)


def is_straight(size: int, faces: int) -> bool:
    """Whether a cup of that size is a straight, if it shows so many different faces."""
    return size >= 5 and faces == size


def stake_of(call: Call, stake: int) -> int:
    """The stake after a call. A double doubles the one on offer, and conceding pays half of it."""
    return stake * 2 if call in (DOUBLE, REDOUBLE) else stake // 2 if call == CONCEDE else stake


class RuleSet(Struct, frozen=True, dict=True, cache_hash=True):
    GAME: ClassVar[str]
    PLAYERS: ClassVar[range] = range(2, 9)
    PRESETS: ClassVar[Mapping[str, Mapping[str, Any]]]
    MOST_DICE: ClassVar[int] = 48
    SCORE: ClassVar[str] = "dice"  # or "lives"
    WILD: ClassVar[int] = 1  # the face that can be wild
    # Every suit and call of the game, whichever of them its options allow.
    SUITS: ClassVar[tuple[Suit, ...]] = tuple(SUIT_OF.values())
    CALLS: ClassVar[tuple[Call, ...]]
    BID: ClassVar[type[Bid]]
    ROLL: ClassVar[type[Roll]] = Roll
    REVEAL: ClassVar[type[Reveal] | None] = None

    dice: int

    @classmethod
    def schema(cls, players: int) -> tuple[Option, ...]:
        raise NotImplementedError

    def check_handled(self, names: Iterable[str]) -> None:
        """For code that lists options by name, so that it cannot ignore one that is added later."""
        if unknown := set(self.__struct_fields__).difference(names):
            raise NotImplementedError(f"{self.GAME} options not handled here: {sorted(unknown)}")

    # Dice and lives

    def starting_scores(self, players: int) -> Scores:
        return (self.dice,) * players

    def cup_size(self, score: int) -> int:
        return score

    @cached_property
    def most_held(self) -> int:
        """Nobody gains a die beyond this."""
        return self.dice

    @cached_property
    def highest_score(self) -> int:
        """That anybody can come to, at a table of any size."""
        if self.SCORE == "lives":
            return self.starting_scores(2)[0]
        payouts = [self.payout(call, 0) for call in (*self.calls, *self.interruptions)]
        gains = any(payout.caller > 0 or payout.bidder > 0 for payout in payouts)
        return self.most_held if gains else self.dice

    @cached_property
    def first_out(self) -> bool:
        """Whether the game ends as soon as somebody is out."""
        return False

    # Which bids may follow which

    def rank(self, mode: int, bid: Bid) -> tuple[int, ...]:
        """A key that sorts bids so that every raise comes after the bid that it raises."""
        return bid.count, self.SUITS.index(bid.suit)

    def least_count(self, players: int, suit: Suit) -> int:
        return 1

    def opening_counts(self, mode: int, suit: Suit) -> range:
        return at_least(1)

    def raising_counts(self, mode: int, last_die: bool, standing: Bid, suit: Suit) -> range:
        """The counts on a suit that raise the standing bid, if there are enough dice."""
        higher = self.SUITS.index(suit) > self.SUITS.index(standing.suit)
        return at_least(standing.count + (not higher))

    def refusal(self, bidding: Bidding, standing: Bid | None, bid: Bid) -> str:
        """Why a bid that is within the dice in play is not allowed, as the end of a message key."""
        return "too-low"

    def opening_mode(self, players: int, score: int, lost: bool, had_palifico: bool) -> int:
        """A round's mode, by its opener's score and whether they lost in the round before."""
        return ORDINARY

    def mode_after(self, mode: int, suit: Suit) -> int:
        return mode

    # What a cup counts

    def is_wild(self, mode: int, suit: Suit) -> bool:
        """Whether the `WILD` face counts for a bid on another face."""
        return True

    def bonus(self, size: int, own: int, wilds: int) -> int:
        """What a cup counts beyond its `own` dice, which show the bid's face, and its `wilds`."""
        return 0

    @cached_property
    def straights(self) -> Straights:
        return "plain"

    # Who may call what

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        """What the player on turn may call in place of a raise."""
        return (CHALLENGE,)

    @cached_property
    def interruptions(self) -> tuple[Call, ...]:
        """What may be called by players who are neither the bidder nor on turn."""
        return ()

    def interruptions_among(self, players: int) -> tuple[Call, ...]:
        """Of two players one is the bidder and the other on turn, so nobody can interrupt."""
        return self.interruptions if players > 2 else ()

    def may_interrupt(self, mode: int, score: int) -> bool:
        return True

    @cached_property
    def reveals(self) -> bool:
        """Whether a player may lay dice open and roll the rest again."""
        return False

    # What a showdown costs

    def payout(self, call: Call, surplus: int) -> Payout:
        """`surplus` is the dice found less the dice bid."""
        return Payout(bidder=-1, bidder_opens=True) if surplus < 0 else Payout(caller=-1)

    # Words

    @classmethod
    def name(cls, bid: Bid) -> Message:
        """A bid in words, such as "3 sixes"."""
        return Message(f"{cls.GAME}.bid.{bid.spelling.partition('x')[2]}", {"count": bid.count})

    @classmethod
    def bid_args(cls, bid: Bid) -> dict[str, Any]:
        """The arguments of a message about a bid."""
        return {**asdict(bid), "bid": cls.name(bid)}

    @classmethod
    def spell(cls, dice: Dice) -> str:
        return cls.BID.spell(dice)

    @classmethod
    def bid(cls, count: int, suit: Suit) -> Bid:
        return cls.BID(count, suit.face)

    def board(self, dice: int) -> dict[str, Any]:
        """What only this game's board needs, with so many dice in play."""
        return {}

    # What follows from the hooks above. No game overrides the rest.

    @classmethod
    @cache
    def every_bid(cls) -> tuple[Bid, ...]:
        """By count, and within a count as in `SUITS`. A bid's place here is its number."""
        counts = range(1, cls.MOST_DICE + 1)
        return tuple([cls.bid(count, suit) for count in counts for suit in cls.SUITS])

    @classmethod
    @cache
    def bid_numbers(cls) -> Mapping[Bid, int]:
        return {bid: number for number, bid in enumerate(cls.every_bid())}

    @cached_property
    def bids_by_suit(self) -> dict[Suit, dict[int, Bid]]:
        """And then by count."""
        bids, suits = self.every_bid(), self.SUITS
        return {suit: dict(enumerate(bids[at :: len(suits)], 1)) for at, suit in enumerate(suits)}

    @cached_property
    def modes(self) -> list[int]:
        """Those that a round can have."""
        first = {ORDINARY, self.opening_mode(self.PLAYERS[-1], 1, True, False)}
        return sorted(first | {self.mode_after(ORDINARY, suit) for suit in self.SUITS})

    def sizes(self, scores: Scores) -> tuple[int, ...]:
        """Each seat's number of dice."""
        return scores if self.SCORE == "dice" else tuple(map(self.cup_size, scores))

    def bidding(self, scores: Scores, mode: int = ORDINARY, seat: int = 0) -> Bidding:
        """With `seat` on turn."""
        dice = sum(scores if self.SCORE == "dice" else self.sizes(scores))
        last_die = mode == PALIFICO and scores[seat] == 1
        return _bidding(dice, len(scores) - scores.count(0), mode, last_die)

    def following_counts(
        self, mode: int, last_die: bool, standing: Bid | None, suit: Suit
    ) -> range:
        """The counts on a suit that the standing bid allows, at a table of any size."""
        if standing is None:
            return self.opening_counts(mode, suit)
        return self.raising_counts(mode, last_die, standing, suit)

    def possible_counts(self, players: int, dice: int, suit: Suit) -> range:
        """The counts on a suit that the table allows, whatever the standing bid."""
        return range(min(self.least_count(players, suit), dice), dice + 1)

    def next_counts(self, bidding: Bidding, standing: Bid | None, suit: Suit) -> range:
        """The counts that may be bid on a suit: those that are both following and possible."""
        return next_bids(self, bidding, standing).counts[suit]

    def next_bids(self, bidding: Bidding, standing: Bid | None) -> tuple[Bid, ...]:
        """The bids that may be made, lowest first."""
        return next_bids(self, bidding, standing).bids

    def lowest_bids(self, bidding: Bidding, standing: Bid | None) -> tuple[Bid, ...]:
        """The lowest bid that may be made on each suit, lowest first."""
        return next_bids(self, bidding, standing).lowest

    def bids(self, bidding: Bidding) -> tuple[Bid, ...]:
        """Every bid that the round can come to, each after all those that it can raise."""
        return _reachable_bids(self, bidding)

    @cached_property
    def targets(self) -> tuple[dict[Suit, Target], ...]:
        """By mode and suit."""

        def target(mode: int, suit: Suit) -> Target:
            wild = suit.face != self.WILD and self.is_wild(mode, suit)
            return Target(suit.face, self.WILD if wild else 0)

        return tuple(
            {suit: target(mode, suit) for suit in self.SUITS} for mode in range(len(MODES))
        )

    def target(self, mode: int, suit: Suit) -> Target:
        return self.targets[mode][suit]

    def counts_nothing(self, size: int, faces: int) -> bool:
        return self.straights == "zero" and is_straight(size, faces)

    def counted(self, size: int, faces: int, own: int, wilds: int) -> int:
        """What a cup counts, by its number of dice, of different faces, and of dice that match."""
        if self.counts_nothing(size, faces):
            return 0
        return own + wilds + self.bonus(size, own, wilds)

    def count(self, cup: Dice, target: Target, shown: Dice = ()) -> int:
        """What a cup counts, together with some open dice."""
        return tally(self, cup, target, shown).found

    @cached_property
    def has_cup_rules(self) -> bool:
        """Whether a cup can count other than the sum of its dice, or be rolled again."""
        dice = range(self.dice + 1)
        return self.straights != "plain" or any(starmap(self.bonus, product(dice, dice, dice)))

    def rolls_again(self, size: int, faces: int) -> bool:
        """Whether a cup with so many different faces is shown and rolled again."""
        return self.straights == "reroll" and is_straight(size, faces)

    def stands(self, cup: Dice) -> bool:
        return not self.rolls_again(len(cup), len(set(cup)))

    def calls_at(self, stake: int) -> tuple[Call, ...]:
        """What the player on turn may call, with that stake on offer."""
        return ANSWERS.get(stake, self.calls)

    def staked_payout(self, call: Call, stake: int, surplus: int) -> Payout:
        """Any call's payout, with `stake` on offer. A double is taken to be accepted."""
        if call == CONCEDE:  # the bidder concedes a double, and the doubler a redouble
            surplus = -1 if stake == 2 else 0
        plain = self.payout(call if call in (CALZA, SPOT_ON) else CHALLENGE, surplus)
        times = stake_of(call, stake)
        return Payout(
            plain.caller * times, plain.bidder * times, plain.others * times, plain.bidder_opens
        )

    def settle(
        self, scores: Scores, call: Call, caller: int, bidder: int, surplus: int, stake: int = 1
    ) -> tuple[Scores, int]:
        """The scores after a call, and who opens the next round if they are still in.

        `stake` is the one on offer. If it has been doubled, `caller` is the player who did that.
        """
        for_caller, for_bidder, for_others, bidder_opens = _staked_payout(
            self, call, stake, surplus
        )
        after = [*scores]
        if for_others:
            after = [max(score + for_others, 0) for score in scores]
        after[caller] = scores[caller] + for_caller
        after[bidder] = scores[bidder] + for_bidder
        for seat in (caller, bidder):
            if after[seat] < 0:
                after[seat] = 0
            elif after[seat] > scores[seat] and not (
                after[seat] <= self.most_held and sum(after) <= self.MOST_DICE
            ):
                after[seat] = scores[seat]
        return tuple(after), bidder if bidder_opens else caller

    def winner(self, scores: Scores) -> int | None:
        """If the game is over: the highest score, and of several the first after the loser."""
        out = scores.count(0)
        if out < (1 if self.first_out else len(scores) - 1):
            return None
        best, loser = max(scores), scores.index(0)
        return scores.index(best, loser if best in scores[loser:] else 0)


class NextBids(Struct, frozen=True, gc=False):
    counts: Mapping[Suit, range]
    bids: tuple[Bid, ...]
    lowest: tuple[Bid, ...]
    with_calls: tuple[Bid | Call, ...]  # kept here so that `legal` builds nothing


_bidding = cache(Bidding)  # one object for each, which the caches below then find by identity


@lru_cache(maxsize=16384)
def next_bids(rules: RuleSet, bidding: Bidding, standing: Bid | None) -> NextBids:
    # The number of players seldom matters, so tables of all sizes share what is worked out.
    possible = _possible_counts(rules, bidding.players, bidding.dice)
    return _next_bids(rules, possible, bidding.mode, bidding.last_die, standing)


@lru_cache(maxsize=4096)
def _possible_counts(rules: RuleSet, players: int, dice: int) -> tuple[range, ...]:
    return tuple([rules.possible_counts(players, dice, suit) for suit in rules.SUITS])


@lru_cache(maxsize=8192)
def _next_bids(
    rules: RuleSet, possible: tuple[range, ...], mode: int, last_die: bool, standing: Bid | None
) -> NextBids:
    by_suit = {}
    for suit, limits in zip(rules.SUITS, possible, strict=True):
        run = rules.following_counts(mode, last_die, standing, suit)
        by_suit[suit] = range(max(run.start, limits.start), min(run.stop, limits.stop))
    places = _places(rules, mode)
    runs = [places[suit][run.start - 1 : run.stop - 1] for suit, run in by_suit.items() if run]
    bid_at = ranked_bids(rules, mode).__getitem__
    bids = tuple(map(bid_at, sorted(chain(*runs))))
    lowest = tuple(map(bid_at, sorted([run[0] for run in runs])))
    return NextBids(by_suit, bids, lowest, (*bids, *rules.calls))


@lru_cache(maxsize=256)
def ranked_bids(rules: RuleSet, mode: int) -> list[Bid]:
    return sorted(rules.every_bid(), key=partial(rules.rank, mode))


@lru_cache(maxsize=256)
def _places(rules: RuleSet, mode: int) -> dict[Suit, list[int]]:
    """Where each suit's bids stand in `ranked_bids`, by count."""
    places: dict[Suit, list[int]] = {suit: [] for suit in rules.SUITS}
    for place, bid in enumerate(ranked_bids(rules, mode)):
        places[bid.suit].append(place)
    return places


@lru_cache(maxsize=1024)
def _reachable_bids(rules: RuleSet, bidding: Bidding) -> tuple[Bid, ...]:
    opening = rules.next_bids(bidding, None)
    # A suit that is closed to the opener, like Dudo's aces, is open after the lowest bid.
    reached = {*opening, *rules.next_bids(bidding, opening[0])}
    return tuple([bid for bid in ranked_bids(rules, bidding.mode) if bid in reached])


_staked_payout = lru_cache(maxsize=4096)(RuleSet.staked_payout)


@lru_cache(maxsize=16384)
def tally(rules: RuleSet, cup: Dice, target: Target, shown: Dice) -> Tally:
    """Open dice count one each, and earn no bonus."""
    size, faces, own, wilds = (
        len(cup),
        len(set(cup)),
        cup.count(target.face),
        cup.count(target.wild),
    )
    found = rules.counted(size, faces, own, wilds)
    in_open = len(target.pick(shown))
    return Tally(found + in_open, max(found - own - wilds, 0), rules.counts_nothing(size, faces))
