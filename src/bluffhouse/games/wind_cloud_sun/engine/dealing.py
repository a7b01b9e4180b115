"""The chance steps: which one is due, and what its outcome does."""

from collections import Counter

from bluffhouse.core.errors import IllegalMove, excerpt
from bluffhouse.core.game import Deal
from bluffhouse.core.messages import Event
from bluffhouse.core.text_input import fold
from bluffhouse.games.wind_cloud_sun.engine import phases
from bluffhouse.games.wind_cloud_sun.engine.components import NPC, SPECIALS, WEATHER, Market
from bluffhouse.games.wind_cloud_sun.engine.goods import EVENT, Events, pay_from_bank, without
from bluffhouse.games.wind_cloud_sun.engine.moves import (
    Deck,
    MarketDraw,
    NpcWeather,
    Outcome,
    Start,
)
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE, State


def deal(state: State) -> Deal:
    if state.phase == "markets":
        seat = state.to_draw[0]
        names = [market.name for market in free_markets(state)]
        return Deal(f"{state.round} market {seat}", names, 1, lambda one: MarketDraw(seat, one[0]))
    if state.phase == "npc":
        undealt = npc_cards(state.round, state.seats[NPC].last_weather)
        return Deal(f"{state.round} npc", undealt, 3, lambda cards: NpcWeather(tuple(cards)))
    if state.phase == "deck":
        specials = state.options.specials
        return Deal("deck", specials, len(specials), lambda cards: Deck(tuple(cards)))
    return Deal("start", range(state.players), 1, lambda seats: Start(seats[0]))


def free_markets(state: State) -> list[Market]:
    held = [seat.market.name for seat in state.seats if seat.market]
    return [market for market in state.options.markets if market.name not in held]


def npc_cards(round_number: int, last: tuple[str, ...] | None) -> tuple[str, ...]:
    """The NPC's undealt weather cards. They are reshuffled for each odd round."""
    return WEATHER * 2 if round_number % 2 or last is None else without(WEATHER * 2, last)


def apply_outcome(state: State, outcome: Outcome) -> tuple[State, Events]:
    state = state.copy()
    events: Events = []
    take_outcome(state, outcome, events)
    return state, events


def take_outcome(state: State, outcome: Outcome, events: Events) -> None:
    """Apply an outcome in place, to a state that nobody else holds."""
    phase = state.phase
    if phase == "markets" and isinstance(outcome, MarketDraw) and outcome.seat == state.to_draw[0]:
        _draw_market(state, outcome, events)
    elif phase == "npc" and isinstance(outcome, NpcWeather):
        undealt = npc_cards(state.round, state.seats[NPC].last_weather)
        if len(outcome.cards) != 3 or Counter(outcome.cards) - Counter(undealt):
            raise IllegalMove("wind-cloud-sun.wrong-npc-cards", cards=sorted(undealt))
        state.seats[NPC].weather = outcome.cards
        phases.harvest(state, events)
    elif phase == "deck" and isinstance(outcome, Deck):
        for special in SPECIALS:
            due, count = state.options.specials.count(special), outcome.cards.count(special)
            if count != due:
                raise IllegalMove("wind-cloud-sun.wrong-deck", card=special, due=due, count=count)
        state.deck = outcome.cards
        phases.draw_markets(state, CLOCKWISE[state.farmer], events)
    elif phase == "start" and isinstance(outcome, Start):
        if not 0 <= outcome.seat < state.players:
            raise IllegalMove("core.no-such-seat", seat=outcome.seat, last=state.players - 1)
        state.first_farmer = state.farmer = outcome.seat
        _pay_starting_coins(state, events)
        state.phase = "deck"
    else:
        step = f"market {state.to_draw[0]}" if phase == "markets" else phase
        raise IllegalMove("core.other-chance-is-due", step=step)


def _pay_starting_coins(state: State, events: Events) -> None:
    for number, coins in zip(state.turn_order, state.options.coins, strict=False):
        if paid := pay_from_bank(state, number, coins):
            state.seats[number].opening_coins = paid  # so they are not earnings of round 1
            events.append(Event(EVENT + "starting-coins", {"seat": number, "coins": paid}))


def _draw_market(state: State, draw: MarketDraw, events: Events) -> None:
    market = _market_called(state.options.markets, draw.name)
    for seat in state.seats:
        if seat.market == market:
            raise IllegalMove("wind-cloud-sun.market-is-held", market=market.name)
    state.seats[draw.seat].market = market
    state.to_draw = state.to_draw[1:]
    only = None
    if state.options.hidden_markets:
        events.append(Event(EVENT + "market-hidden", {"seat": draw.seat}))
        only = state.decider(draw.seat)
    events.append(Event(EVENT + "market", phases.market_args(draw.seat, market), only))
    if not state.to_draw:
        phases.stash(state)


def _market_called(markets: tuple[Market, ...], name: str) -> Market:
    for market in markets:
        if market.name == name:
            return market
    for market in markets:
        if fold(market.name) == fold(name):
            return market
    raise IllegalMove("wind-cloud-sun.no-such-market", market=excerpt(name))
