"""The end of a round, when the cups open, and the start of the next."""

from functools import lru_cache
from operator import sub

from bluffhouse.core.messages import Event
from bluffhouse.games.dice.engine.state import Showdown, State, first_in, still_in
from bluffhouse.games.dice.rules.moves import Call, Calza, Dice
from bluffhouse.games.dice.rules.rule_set import PALIFICO, Bidding, RuleSet, Scores, Tally, tally

Result = tuple[State, list[Event]]


def open_cups(
    state: State,
    call: Call,
    caller: int,
    answer: Event | None = None,
    stake: int = 1,
    conceded: int | None = None,
) -> Result:
    """The last three are for a challenge that was doubled, where an answer opens the cups."""
    rules, scores, mode = state.options, state.scores, state.bidding.mode
    told, (bidder, bid) = f"{rules.GAME}.event.", state.bids[-1]
    claim = {"bidder": bidder, **rules.bid_args(bid)}
    events = [answer or Event(told + call.WORD, {"seat": caller, **claim})]
    target, found, cup_key = rules.targets[mode][bid.suit], 0, told + "cup"
    (face, wild), cups_matter = target, rules.cups_matter
    for seat, dice in enumerate(state.cups):
        if shown := state.shown[seat]:
            dice = tuple(sorted(dice + shown))
        if dice:
            events.append(Event(cup_key, {"seat": seat, "dice": dice}))
            if cups_matter:
                found += _tell_tally(told, seat, tally(rules, dice, target), events)
            else:
                found += dice.count(face) + dice.count(wild)
    surplus = found - bid.count
    if conceded is not None:  # it is lost whatever the dice show
        surplus = -1 if conceded == bidder else 0
    left, opener = rules.settle(scores, call, caller, bidder, surplus, stake)
    changes = tuple(map(sub, left, scores))
    showdown = Showdown(
        state.round,
        caller,
        type(call) is Calza,
        bidder,
        bid,
        found,
        state.cups,
        state.shown,
        changes,
        state.bids,
        call.WORD,
        mode,
        stake,
        conceded,
    )
    events.append(Event(f"{told}found-{showdown.verdict}", {"found": found, **claim}))
    for seat, change in enumerate(changes):
        if change:
            args = {"seat": seat, rules.SCORE: abs(change), "left": left[seat]}
            events.append(Event(told + ("gain" if change > 0 else "lose"), args))
            if not left[seat]:
                events.append(Event(told + ("loser" if rules.first_out else "out"), {"seat": seat}))
    if left == scores:
        events.append(Event(told + "no-gain", {"seat": caller}))
    return new_round(state, left, opener, showdown, events)


def _tell_tally(told: str, seat: int, cup: Tally, events: list[Event]) -> int:
    if cup.bonus:
        events.append(Event(told + "full-cup", {"seat": seat, "bonus": cup.bonus}))
    elif cup.straight:
        events.append(Event(told + "zero-straight", {"seat": seat}))
    return cup.found


def new_round(
    state: State, scores: Scores, opener: int, showdown: Showdown | None, events: list[Event]
) -> Result:
    """The next round before its rolls, or the end of the game."""
    rules, had = state.options, state.had_palifico
    empty: tuple[Dice, ...] = ((),) * len(scores)
    players, bidding, winner = _standing(rules, scores)
    if winner is not None:
        events.append(Event(f"{rules.GAME}.event.win", {"seat": winner}))
        over = State(
            rules, scores, bidding, empty, empty, state.round, 0, (), showdown, had, winner=winner
        )
        return over, events
    opener, number = first_in(scores, opener), state.round + 1
    args = {"round": number, "seat": opener, "dice": bidding.dice}
    events.append(Event(f"{rules.GAME}.event.round", args))
    lost = scores[opener] < state.scores[opener]
    if rules.opening_mode(len(players), scores[opener], lost, opener in had) == PALIFICO:
        bidding, had = rules.bidding(scores, PALIFICO, opener), (*had, opener)
        events.append(Event(f"{rules.GAME}.event.palifico", {"seat": opener}))
    fresh = State(rules, scores, bidding, empty, empty, number, opener, players, showdown, had)
    return fresh, events


@lru_cache(maxsize=8192)
def _standing(rules: RuleSet, scores: Scores) -> tuple[tuple[int, ...], Bidding, int | None]:
    return still_in(scores), rules.bidding(scores), rules.winner(scores)
