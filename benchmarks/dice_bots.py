"""How `normal` does against the other dice bots on every preset, and how its calls turn out."""

import argparse
from collections import Counter
from random import Random

from bluffhouse import Match, make_bot
from bluffhouse.bots.driver import next_move
from bluffhouse.core.registry import GAMES, load_game, load_spec
from bluffhouse.games.dice.rules.moves import Call

TABLE = ["normal", "normal", "odds", "easy"]


def play(game, options, levels, games):
    """The share of games that `normal` won, the calls that it made, and those that came off."""
    wins, made, right = 0, Counter(), Counter()
    for seed in range(games):
        match, rng = Match(game, len(levels), options, seed), Random(seed)
        seated = rng.sample(levels, len(levels))
        bots = {seat: make_bot(game, level, 10 * seed + seat) for seat, level in enumerate(seated)}
        calls = []
        while not match.finished:
            seat, move = next_move(match, bots, rng)
            if seated[seat] == "normal" and isinstance(move, Call):
                calls.append((seat, f"{move}{'' if seat in match.to_move else ' out of turn'}"))
            match.play(seat, move)
            if not match.state.bids:
                made.update(call for _, call in calls)
                right.update(call for it, call in calls if came_off(match.state.showdown, it, call))
                calls = []
        wins += seated[match.winner] == "normal"
    return wins / games, made, right


def came_off(showdown, seat, call):
    """A concession comes off if the cups show that playing on would have lost."""
    if call == "concede":
        return (showdown.verdict == "fewer") == (seat == showdown.bidder)
    return showdown.changes[seat] >= 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help="by default, every dice game")
    parser.add_argument("--games", type=int, default=1000, help="duels; tables play a quarter")
    args = parser.parse_args()
    for game in args.names or [name for name in GAMES if load_spec(name).family == "dice"]:
        for preset, options in load_game(game).presets.items():
            print(f"{game}, {preset}")
            for rival in ("easy", "odds"):
                share, _, _ = play(game, options, ["normal", rival], args.games)
                print(f"  normal wins {share:.1%} against {rival}")
            share, made, right = play(game, options, TABLE, tables := args.games // 4)
            print(f"  two normal win {share:.1%} against odds and easy; their calls in a game:")
            for call, count in made.most_common():
                rate = f"{count / tables:.2f}, of which {right[call] / count:.0%} come off"
                print(f"    {call}: {rate}", flush=True)
