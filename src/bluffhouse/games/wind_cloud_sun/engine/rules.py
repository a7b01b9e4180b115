"""What each move does."""

from collections.abc import Callable
from typing import Any

from bluffhouse.core.errors import OutOfTurn, UnreadableMove, excerpt
from bluffhouse.core.messages import Event, Message
from bluffhouse.games.wind_cloud_sun.engine import choices, goods, moves, phases
from bluffhouse.games.wind_cloud_sun.engine.components import BLANK, PLANTS, SEATS, Clover, Stashed
from bluffhouse.games.wind_cloud_sun.engine.goods import EVENT, Events
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.options import Options
from bluffhouse.games.wind_cloud_sun.engine.payouts import pays, split_sale, taxed
from bluffhouse.games.wind_cloud_sun.engine.refusals import why_not
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE, Seat, State


def initial(players: int, options: Options) -> State:
    seats = tuple(Seat(clover_points=options.clover_points) for _ in range(SEATS))
    return State(options, players, seats, options.bank)


def legal(state: State, seat: int) -> tuple[Move, ...]:
    if seat not in state.to_move:
        return ()
    return state.choices or choices.weathers(state.seats[seat].last_weather)


def apply(state: State, seat: int, move: Move) -> tuple[State, Events]:
    if move not in legal(state, seat):
        if not isinstance(move, Move):
            raise UnreadableMove("core.not-a-move", value=excerpt(repr(move)))
        if seat in state.to_move:
            raise why_not(state, seat if state.acting is None else state.acting, move)
        if state.phase == "weather":
            raise OutOfTurn("wind-cloud-sun.weather-is-final")
        raise OutOfTurn("core.out-of-turn", seats=state.to_move)
    state = state.copy()
    events: Events = []
    take_move(state, seat, move, events)
    return state, events


def take_move(state: State, seat: int, move: Move, events: Events) -> None:
    """Make a legal move in place, in a state that nobody else holds."""
    EFFECTS[type(move)](state, seat if state.acting is None else state.acting, move, events)


def _place(state: State, seat: int) -> int:
    return (seat - state.farmer) % SEATS


def _stash(state: State, farmer: int, move: moves.Stash, events: Events) -> None:
    kept, returned = move.cards[0], move.cards[1:]
    state.stash += (Stashed(kept, farmer),)
    state.deck = returned + state.deck[len(move.cards) :]
    events.append(Event(EVENT + "stash", {"seat": farmer}))
    seen = {"seat": farmer, "kept": kept, "returned": returned}
    events.append(Event(EVENT + ("stash-seen" if returned else "stash-last"), seen, farmer))
    phases.weather(state)


def _weather(state: State, seat: int, move: moves.Weather, events: Events) -> None:
    state.seats[seat].weather = move.cards
    state.to_move = tuple([other for other in state.to_move if other != seat])
    events.append(Event(EVENT + "chosen", {"seat": seat}))
    seen = {"seat": seat, "cards": move.cards, "rivals": CLOCKWISE[seat][1:]}
    events.append(Event(EVENT + "weather", seen, seat))
    if state.to_move:
        return
    if state.players < SEATS:
        phases.wait(state, "npc")
    else:
        phases.harvest(state, events)


def _draw(state: State, farmer: int, move: moves.Draw, events: Events) -> None:
    place = move.place
    if place is None:
        special = goods.top_special(state)
        events.append(Event(EVENT + "draw-deck", {"seat": farmer}))
    else:
        special = state.stash[place].special or BLANK
        refill = (Stashed(goods.top_special(state), None),) if state.deck else ()
        state.stash = state.stash[:place] + refill + state.stash[place + 1 :]
        drawn = {"seat": farmer, "place": place, "number": place + 1}
        events.append(Event(EVENT + "draw-stash", drawn))
    goods.take_clover(state, farmer, special, events)
    phases.settle(state, events)


def _sell(state: State, number: int, move: moves.Sell, events: Events) -> None:
    seat = state.seats[number]
    coins = goods.pay_from_bank(state, number, pays(state, move))
    plants = tuple([good for good in move.goods if good in PLANTS])
    seat.plants = goods.without(seat.plants, plants)
    seat.sold = seat.sold_at_home = len(plants)
    seat.bought = plants
    seat.triangles -= move.goods.count("triangle")
    if "x" in move.goods:
        seat.xs -= 1
        state.pile += 1
    events.append(Event(EVENT + "sell", {"seat": number, "goods": move.goods, "coins": coins}))
    phases.home_sales(state, _place(state, number) + 1, events)


def _offer(state: State, seller: int, move: moves.Offer, events: Events) -> None:
    state.offer = move
    state.asked += (move.host,)
    events.append(Event(EVENT + "offer", {"seat": seller, "host": move.host, "plant": move.plant}))
    phases.ask(state, "answer", move.host, (moves.ACCEPT, moves.REFUSE))


def _answer(state: State, number: int, move: Move, events: Events) -> None:
    assert state.offer is not None and state.seller is not None
    host, seller, plant = state.seats[number], state.seats[state.seller], state.offer.plant
    args: dict[str, Any] = {"seat": state.seller, "host": number, "plant": plant}
    if isinstance(move, moves.Accept):
        _, fee = split_sale(state, state.offer)
        args["coins"] = goods.pay_from_bank(state, state.seller, host.price(plant))
        args["fee"] = fee
        goods.pay(seller, host, fee)
        seller.plants = goods.without(seller.plants, (plant,))
        seller.sold += 1
        host.bought += (plant,)
    events.append(Event(EVENT + move.kind, args))
    state.offer = None
    phases.away_sales(state, _place(state, state.seller), events)


def _use(state: State, number: int, move: moves.Use, events: Events) -> None:
    seat = state.seats[number]
    clovers = list(seat.clovers)
    clovers.remove(next(c for c in clovers if c.ready and c.special == move.special))
    seat.clovers = tuple(clovers)
    state.pile += 1
    if move.special != BLANK:
        state.deck += (move.special,)
    coins, payers = pays(state, move), taxed(state, number, move)
    for payer in payers:
        goods.pay(state.seats[payer], seat, 1)
    if not payers:
        goods.pay_from_bank(state, number, coins)
    seat.plants = goods.without(seat.plants, move.plants)
    events.append(_tell_use(number, move, coins, payers))
    phases.clovers(state, _place(state, number) + 1, events)


def _tell_use(seat: int, use: moves.Use, coins: int, payers: list[int]) -> Event:
    args = {"seat": seat, "special": use.special, "coins": coins}
    if use.basic:
        return Event(EVENT + "use-basic", args)
    if payers:
        return Event(EVENT + "use-tax", {**args, "payers": payers})
    if use.hosts:
        return Event(EVENT + "use-free", {**args, "plants": use.plants, "sales": free_sales(use)})
    if use.plants:
        return Event(EVENT + "use-sell", {**args, "plants": use.plants})
    return Event(EVENT + "use", args)


def free_sales(use: moves.Use) -> list[Message]:
    sales = zip(use.plants, use.hosts, strict=True)
    return [Message("wind-cloud-sun.sale", {"plant": plant, "host": host}) for plant, host in sales]


def _keep(state: State, number: int, move: moves.Keep, events: Events) -> None:
    phases.keep_one(state, number, move.plant, events)
    phases.keep(state, _place(state, number) + 1, events)


def _pass(state: State, number: int, move: moves.Pass, events: Events) -> None:
    following = _place(state, number) + 1
    if state.phase == "sell":
        events.append(Event(EVENT + "pass-sell", {"seat": number}))
        phases.home_sales(state, following, events)
    elif state.phase == "offer":
        events.append(Event(EVENT + "pass-offer", {"seat": number}))
        phases.away_sales(state, following, events)
    else:
        _show_ready_clovers(state.seats[number], number, events)
        phases.clovers(state, following, events)


def _show_ready_clovers(seat: Seat, number: int, events: Events) -> None:
    # Only Trade Ports and blanks can be unusable, so these are all of its ready clovers.
    ready = goods.sorted_clovers([Clover(c.special, True, True) for c in seat.clovers if c.ready])
    seat.clovers = (*ready, *seat.clovers[len(ready) :])
    shown = {"seat": number, "specials": [clover.special for clover in ready]}
    events.append(Event(EVENT + "pass-clover", shown))


EFFECTS: dict[type[Move], Callable[[State, int, Any, Events], None]] = {
    moves.Stash: _stash,
    moves.Weather: _weather,
    moves.Draw: _draw,
    moves.Sell: _sell,
    moves.Offer: _offer,
    moves.Accept: _answer,
    moves.Refuse: _answer,
    moves.Use: _use,
    moves.Keep: _keep,
    moves.Pass: _pass,
}
