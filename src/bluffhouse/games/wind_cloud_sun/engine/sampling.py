"""Whole positions that agree with what a seat sees now."""

from random import Random

from msgspec.structs import replace

from bluffhouse.games.wind_cloud_sun.engine import choices
from bluffhouse.games.wind_cloud_sun.engine.components import BLANK, Clover, Stashed
from bluffhouse.games.wind_cloud_sun.engine.dealing import free_markets
from bluffhouse.games.wind_cloud_sun.engine.moves import ACCEPT, REFUSE, Move
from bluffhouse.games.wind_cloud_sun.engine.state import State
from bluffhouse.games.wind_cloud_sun.engine.view import View


def sample(view: View, rng: Random) -> State:
    """Fill in a view's secrets at random. Somebody must be to move, or the game over."""
    unseen = _unseen_specials(view)
    rng.shuffle(unseen)
    state = State(
        view.options,
        view.players,
        tuple([replace(seat) for seat in view.seats]),
        view.bank,
        view.pile,
        view.pile_ran_out,
        stash=tuple([Stashed(card.special or unseen.pop(), card.by) for card in view.stash]),
        round=view.round,
        phase=view.phase,
        first_farmer=view.first_farmer,
        farmer=view.farmer,
        acting=view.acting,
        due=view.due,
        seller=view.seller,
        asked=view.asked,
        offer=view.offer,
        to_move=view.to_move,
        ending=view.ending,
        winner=view.winner,
    )
    for number, seat in enumerate(state.seats):
        seat.clovers = tuple(
            [c if c.special else Clover(unseen.pop(), c.ready) for c in seat.clovers]
        )
        if seat.market is None:
            seat.market = rng.choice(free_markets(state))
        has_chosen = view.phase == "weather" and number < view.players
        if has_chosen and number not in view.to_move and seat.weather is None:
            seat.weather = rng.choice(choices.weathers(seat.last_weather)).cards
    state.deck = (*view.top, *unseen)
    if state.acting is not None:
        state.choices = view.legal or _choices(state, state.acting)
    return state


def _unseen_specials(view: View) -> list[str]:
    unseen = list(view.options.specials)
    seen = [card.special for seat in view.seats for card in seat.clovers]
    for special in (*seen, *(card.special for card in view.stash), *view.top):
        if special and special != BLANK:
            unseen.remove(special)
    return unseen


def _choices(state: State, number: int) -> tuple[Move, ...]:
    seat = state.seats[number]
    match state.phase:
        case "stash":
            return choices.stashes(state.deck[:3])
        case "sell":
            return choices.sales(seat.market, seat.plants, seat.triangles, seat.xs)
        case "offer":
            return choices.offers(state, number)
        case "answer":
            return ACCEPT, REFUSE
        case "clover":
            return choices.uses(state, number)
        case "keep":
            return choices.keeps(seat.plants)
    return choices.draws(bool(state.deck), len(state.stash))
