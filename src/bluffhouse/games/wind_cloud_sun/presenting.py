"""Views and moves as a page or a terminal needs them."""

from typing import Any

from msgspec.structs import asdict

from bluffhouse.core.messages import Message
from bluffhouse.games.wind_cloud_sun import moves
from bluffhouse.games.wind_cloud_sun.components import BEATS, CLOVER_SCORES, GROWS, SEATS
from bluffhouse.games.wind_cloud_sun.moves import Move
from bluffhouse.games.wind_cloud_sun.payouts import taxed
from bluffhouse.games.wind_cloud_sun.rules import free_sales
from bluffhouse.games.wind_cloud_sun.view import View

NPC_NAME = Message("wind-cloud-sun.npc")


def present(view: View) -> dict[str, Any]:
    shown = asdict(view)
    del shown["legal"], shown["history"], shown["options"], shown["due"]
    players = view.seats[: view.players]
    return shown | {
        "rounds": view.options.rounds,
        "extra_seats": (NPC_NAME,) * (SEATS - view.players),
        "moves": [_present_move(view, move) for move in view.legal],
        "standings": [seat.items() | {"total": seat.score} for seat in players],
        "beats": BEATS,
        "grows": GROWS,
        "clover_scores": CLOVER_SCORES,
    }


def _present_move(view: View, move: Move) -> dict[str, Any]:
    shown = {"move": str(move), "kind": move.kind, **asdict(move), "pays": view.pays(move)}
    if isinstance(move, moves.Use) and view.acting is not None:
        shown["payers"] = taxed(view, view.acting, move)
    return shown


def describe(move: Move) -> Message:
    kind, args = move.kind, asdict(move)
    match move:
        case moves.Stash(cards=[kept, *returned]):
            kind, args = "stash" if returned else "stash-last", {"kept": kept, "returned": returned}
        case moves.Draw(place=None):
            kind = "draw-deck"
        case moves.Draw(place=int(place)):
            kind, args = "draw-stash", {"number": place + 1}
        case moves.Use(basic=True):
            kind = "use-basic"
        case moves.Use() if move.hosts:
            kind, args = "use-free", {"sales": free_sales(move)}
        case moves.Use() if move.plants:
            kind = "use-sell"
    return Message(f"wind-cloud-sun.move.{kind}", args)
