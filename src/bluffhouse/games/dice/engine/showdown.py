"""The end of a round, when the cups open, and the start of the next."""

from functools import lru_cache
from operator import sub

from bluffhouse.core.messages import Event
from bluffhouse.games.dice.engine.state import Showdown, State, first_in, still_in
from bluffhouse.games.dice.rules.moves import CHALLENGE, Call, Calza, Concede, Dice
from bluffhouse.games.dice.rules.rule_set import (
    PALIFICO,
    Bidding,
    RuleSet,
    Scores,
    stake_of,
    tally,
)

Result = tuple[State, list[Event]]


def open_cups(state: State, call: Call, seat: int) -> Result:
    """After a challenge, a call of an exact bid, or the answer that settles a double."""
    rules, scores, mode = state.options, state.scores, state.bidding.mode
    told, (bidder, bid) = f"{rules.GAME}.event.", state.bids[-1]
    claim = {"bidder": bidder, **rules.bid_args(bid)}
    if state.doubler is None:
        caller, kind, stake, said = seat, call, 1, claim
    else:
        caller, kind, stake = state.doubler, CHALLENGE, stake_of(call, state.stake)
        said = {"stake": stake}
    events = [Event(told + call.WORD, {"seat": seat, **said})]
    target, found, cup_key = rules.targets[mode][bid.suit], 0, told + "cup"
    for holder, cup in enumerate(state.cups):
        if (shown := state.shown[holder]) or cup:
            dice = tuple(sorted(cup + shown)) if shown else cup
            events.append(Event(cup_key, {"seat": holder, "dice": dice}))
            counted = tally(rules, cup, target, shown)
            found += counted.found
            if counted.bonus:
                events.append(Event(told + "full-cup", {"seat": holder, "bonus": counted.bonus}))
            elif counted.straight:
                events.append(Event(told + "zero-straight", {"seat": holder}))
    left, opener = rules.settle(scores, call, caller, bidder, found - bid.count, state.stake)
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
        kind.WORD,
        mode,
        stake,
        seat if type(call) is Concede else None,
    )
    events.append(Event(f"{told}found-{showdown.verdict}", {"found": found, **claim}))
    for holder, change in enumerate(changes):
        if change:
            args = {"seat": holder, rules.SCORE: abs(change), "left": left[holder]}
            events.append(Event(told + ("gain" if change > 0 else "lose"), args))
            if not left[holder]:
                out = "loser" if rules.first_out else "out"
                events.append(Event(told + out, {"seat": holder}))
    if left == scores:
        events.append(Event(told + "no-gain", {"seat": caller}))
    return new_round(state, left, opener, showdown, events)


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
