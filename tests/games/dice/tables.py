from random import Random

from bluffhouse import Match


def positions(players, options, games):
    """Every position of some games of erratic play, each game's end included."""
    for seed in range(games):
        match, rng = Match("liars-dice", players, options, seed=seed), Random(seed)
        while not match.finished:
            yield match
            seat = match.to_move[0]
            if match.may_interrupt and rng.random() < 0.1:
                seat = rng.choice(match.may_interrupt)
            legal = match.legal(seat)
            match.play(seat, rng.choice(rng.choice([legal[:12], legal[:12], legal[-12:], legal])))
        yield match
