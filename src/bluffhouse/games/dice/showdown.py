"""The end of a round, when the cups open, and the start of the next."""

from bluffhouse.core.messages import Event
from bluffhouse.games.dice.moves import CALZA, Call, Dice
from bluffhouse.games.dice.rules import PALIFICO, RuleSet, Scores
from bluffhouse.games.dice.state import Showdown, State, first_in, still_in

Result = tuple[State, list[Event]]


def open_cups(
    state: State, call: Call, caller: int, said: Event, stake: int = 1, conceded: int | None = None
) -> Result:
    rules, scores, mode = state.options, state.scores, state.bidding.mode
    game, (bidder, bid) = rules.GAME, state.bids[-1]
    target = rules.target(mode, bid.suit)
    events, found = [said], 0
    for seat, dice in enumerate(state.cups):
        if shown := state.shown[seat]:
            dice = tuple(sorted(dice + shown))
        if dice:
            tally = rules.tally(dice, target)
            found += tally.found
            events.append(Event(f"{game}.event.cup", {"seat": seat, "dice": dice}))
            if tally.bonus:
                events.append(Event(f"{game}.event.full-cup", {"seat": seat, "bonus": tally.bonus}))
            elif tally.straight:
                events.append(Event(f"{game}.event.zero-straight", {"seat": seat}))
    surplus = found - bid.count
    if conceded is not None:  # it is lost whatever the dice show
        surplus = -1 if conceded == bidder else 0
    left, opener = rules.settle(scores, call, caller, bidder, surplus, stake)
    changes = tuple([after - before for before, after in zip(scores, left, strict=True)])
    showdown = Showdown(
        *(state.round, caller, call == CALZA, bidder, bid, found, state.cups, state.shown),
        *(changes, state.bids, call.WORD, mode, stake, conceded),
    )
    _tell_result(rules, showdown, left, events)
    return new_round(state, left, opener, showdown, events)


def _tell_result(rules: RuleSet, showdown: Showdown, left: Scores, events: list[Event]) -> None:
    game = rules.GAME
    args = {"found": showdown.found, "bidder": showdown.bidder, **rules.bid_args(showdown.bid)}
    events.append(Event(f"{game}.event.found-{showdown.verdict}", args))
    for seat, change in enumerate(showdown.changes):
        if change:
            key = f"{game}.event.{'gain' if change > 0 else 'lose'}"
            events.append(Event(key, {"seat": seat, rules.SCORE: abs(change), "left": left[seat]}))
            if not left[seat]:
                key = f"{game}.event.{'loser' if rules.first_out else 'out'}"
                events.append(Event(key, {"seat": seat}))
    if not any(showdown.changes):
        events.append(Event(f"{game}.event.no-gain", {"seat": showdown.caller}))


def new_round(
    state: State, scores: Scores, opener: int, showdown: Showdown | None, events: list[Event]
) -> Result:
    """The next round before its rolls, or the end of the game."""
    rules, had = state.options, state.had_palifico
    empty: tuple[Dice, ...] = ((),) * len(scores)
    if (winner := rules.winner(scores)) is not None:
        events.append(Event(f"{rules.GAME}.event.win", {"seat": winner}))
        over = (rules, scores, rules.bidding(scores), empty, empty, state.round)
        return State(*over, showdown=showdown, had_palifico=had, winner=winner), events
    players, opener, number = still_in(scores), first_in(scores, opener), state.round + 1
    lost = scores[opener] < state.scores[opener]
    mode = rules.opening_mode(len(players), scores[opener], lost, opener in had)
    bidding = rules.bidding(scores, mode, opener)
    args = {"round": number, "seat": opener, "dice": bidding.dice}
    events.append(Event(f"{rules.GAME}.event.round", args))
    if mode == PALIFICO:
        had += (opener,)
        events.append(Event(f"{rules.GAME}.event.palifico", {"seat": opener}))
    fresh = State(rules, scores, bidding, empty, empty, number, opener, players, showdown, had)
    return fresh, events
