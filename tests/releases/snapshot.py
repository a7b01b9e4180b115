"""What the manual says that a program can observe of a game.

To make a release's `observed.json`, run this file with that release installed.
"""

import json
import sys
from hashlib import sha256
from random import Random

import bluffhouse
import msgspec
import pyspiel
from bluffhouse.interop import openspiel

TABLES = [
    ("liars-dice", 2, {"dice": 2}),
    ("liars-dice", 4, {"dice": 2, "calza": True, "reroll": True, "exact": "transfer"}),
    ("wind-cloud-sun", 3, {"rounds": 3, "hidden_markets": True}),
    ("wind-cloud-sun", 4, {"rounds": 3, "balance": True}),
]
VIEW_FIELDS = {
    *("seat", "to_move", "may_interrupt", "scores", "winner", "round", "options"),
    *("cup", "shown", "bid", "bidder", "bids", "on_turn", "must_raise", "showdown"),
    *("players", "phase", "acting", "farmer", "first_farmer", "seats", "bank", "pile", "deck"),
    *("pile_ran_out", "top", "stash", "seller", "asked", "offer", "ending"),
}
PROBES = [
    "bid 1x1",
    "bid 99x1",
    "2x7",
    "challenge",
    "calza",
    "reveal 5555",
    "sell x x",
    "pass",
    "?",
]


def plain(value):
    return json.loads(msgspec.json.encode(value, enc_hook=list))


def positions(record):
    """Up to eight of a record's decisions: the mover's view, its last events, and its refusals."""
    stops = [stop for stop, step in enumerate(record["steps"]) if step[0].isdigit()]
    for stop in stops[:: len(stops) // 8 + 1]:
        match = bluffhouse.Match.from_record(record | {"steps": record["steps"][:stop]})
        seat = match.to_move[0]
        view = match.view(seat)
        fields = {name: getattr(view, name) for name in sorted(VIEW_FIELDS) if hasattr(view, name)}
        events = [{"key": event.key, "args": event.args} for event in view.history[-8:]]
        fields |= {"legal": list(map(str, view.legal)), "history": events}
        yield plain(fields) | {"refusals": [refusal(match, seat, move) for move in PROBES]}


def refusal(match, seat, move):
    try:
        bluffhouse.Match.from_record(match.record()).play(seat, move)
    except bluffhouse.BluffhouseError as error:
        return type(error).__name__
    return None


def spiel_digests(string, actions):
    """A digest of the legal actions, the action's name and the observation, before each action."""
    state = pyspiel.load_game(string).new_initial_state()
    for action in actions:
        seen = [
            state.legal_actions(),
            state.action_to_string(state.current_player(), action),
            state.observation_tensor(0),
        ]
        yield sha256(json.dumps(seen).encode()).hexdigest()[:6]
        state.apply_action(action)


def observe(game, players, options):
    spiel, rng = openspiel.load_game(game, players, options), Random(1)
    state = spiel.new_initial_state()
    while not state.is_terminal():
        legal = state.legal_actions()
        state.apply_action(rng.choice(legal if rng.random() < 0.4 else legal[:6]))
    return {
        "record": state.record(),
        "positions": list(positions(state.record())),
        "string": str(spiel),
        "actions": state.history(),
        "digests": list(spiel_digests(str(spiel), state.history())),
    }


if __name__ == "__main__":
    json.dump([observe(*table) for table in TABLES], sys.stdout, separators=(",", ":"))
