"""How good and how quick the study board's answers are: python -m benchmarks.study [PART ...]"""

from collections import defaultdict
from itertools import product
from random import Random
from statistics import fmean, median
from time import process_time

from benchmarks.parts import run_parts
from bluffhouse import Match, make_bot
from bluffhouse.coach.puzzles import drill
from bluffhouse.core.registry import load_spec
from bluffhouse.games.dice.coach.analysis import Analysis
from bluffhouse.games.dice.coach.board import board
from bluffhouse.games.dice.coach.positions import position_of
from bluffhouse.games.dice.duel.rounds import spell_position
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.rules.moves import Start, ends_round
from bluffhouse.solver import solve
from tests.games.dice.editions import decisions

# No shipped table covers these, and no network learns from the solver.
UNSEEN = {
    "liars-dice": ({"penalty": "one"}, (3, 2)),
    "dudo": ({"ones": "wild"}, (3, 3)),
    "dahua": ({"dice": 3}, (1, 1)),
}


def starting(game, scores, options, seed):
    record = {"format": 1, "game": game, "players": [""] * len(scores), "options": options}
    return Match.from_record(record | {"steps": [str(Start(0, scores))]}, seed)


def solved(game):
    """Against the solver's values, at 200 decisions of rounds that follow its strategy."""
    (options, scores), rng = UNSEEN[game], Random(1)
    solution = solve(spell_position(scores), options, 1e-2, game=game, threads=1)
    errors, others, regrets = [], [], []
    while len(errors) < 200:
        match = starting(game, scores, options, rng.getrandbits(32))
        while moves := solution.decision(view := match.view(match.to_move[0])):
            analysis, true = Analysis(view), {it.move: it.wins for it in moves}
            value = sum(it.wins * it.played for it in moves)
            errors.append(abs(analysis.wins(analysis.best) - value))
            listed = [it for it in analysis.sensible() if str(it) in true]
            others += [abs(analysis.wins(it) - true[str(it)]) for it in listed]
            if str(analysis.best) in true:
                regrets.append(value - true[str(analysis.best)])
            (made,) = rng.choices([*true], [it.played for it in moves])
            if ends_round(match.game.read_move(made)):
                break
            match.play(view.seat, made)
    print(
        f"{game}: out by {100 * fmean(errors):.1f} points on average, "
        f"and by {100 * fmean(others):.1f} for any listed move; "
        f"the best move loses {100 * fmean(regrets):.1f} against the solution's"
    )


def played(game, games=2500):
    """Experts play out games from random scores. One move in each is any sensible one."""
    rng, bot, bins = Random(2), make_bot(game, "expert", 0), defaultdict(list)
    for seed in range(games):
        most, players = rule_set(game).highest_score, rng.choice((2, 2, 3, 4))
        match = starting(game, tuple(rng.randint(1, most) for _ in range(players)), {}, seed)
        said = []
        while not match.finished:
            view = match.view(match.to_move[0])
            move = bot.choose(view)
            if len(said) < 4 and rng.random() < 0.25 and not (analysis := Analysis(view)).exact:
                move = move if said else rng.choice(analysis.sensible())
                said.append((view.seat, analysis.wins(move), players > 2))
            match.play(view.seat, move)
        for seat, wins, at_table in said:
            for kind in "all", "three or four players" if at_table else "two players":
                bins[kind, round(10 * wins)].append((wins, match.winner == seat))
    for (kind, tenths), pairs in sorted(bins.items()):
        claimed, won = (100 * fmean(column) for column in zip(*pairs, strict=True))
        print(f"{game}, {kind}, {10 * tenths}%: said {claimed:.1f}, won {won:.1f} of {len(pairs)}")


def advice(game, games=500):
    """Always taking the best move, beside the expert, against `normal` on the same deals."""
    expert, normal = make_bot(game, "expert", 0), make_bot(game, "normal", 0)
    ways = {"the best move": lambda view: Analysis(view).best, "the expert": expert.choose}
    for players, (name, choose) in product((2, 4), ways.items()):
        won = 0
        for seed in range(games):
            match = Match(game, players, seed=seed)
            while not match.finished and match.scores[0]:
                seat = match.to_move[0]
                match.play(seat, (normal.choose if seat else choose)(match.view(seat)))
            won += match.winner == 0
        print(f"{game}, {players} players: {name} wins {won / games:.1%} of {games}", flush=True)


def drills(game, puzzles=12, tries=30):
    """Each puzzle's two best moves are played out, on the same deals."""
    spec, bot, claimed, real, seconds = load_spec(game), make_bot(game, "expert", 0), [], [], []
    for theme in spec.themes:
        for number in range(puzzles):
            began = process_time()
            puzzle = drill(game, theme, number)
            seconds.append(process_time() - began)
            best, second, *_ = puzzle.moves
            for seed in range(0 if puzzle.exact else tries):
                steps = spec.study().deal(puzzle.study, Random(seed))
                record = {"format": 1, "game": game, "players": puzzle.names, "steps": steps}
                wins = []
                for move in best.move, second.move:
                    match = Match.from_record(record | {"options": puzzle.options}, len(real))
                    match.play(0, move)
                    while not match.finished:
                        match.play(match.to_move[0], bot.choose(match.view(match.to_move[0])))
                    wins.append(match.winner == 0)
                claimed.append(best.chance - second.chance)
                real.append(wins[0] - wins[1])
    print(
        f"{game}: the best move leads by {100 * fmean(claimed):.1f} points, and played out by "
        f"{100 * fmean(real):.1f} ({len(real)} pairs of games); drawing a puzzle takes "
        f"{median(seconds):.2f} s, and at most {max(seconds):.2f} s"
    )


def time(game):
    """All that the page asks for, at tables of any size and rules."""
    seconds = []
    for position in map(position_of, Random(3).sample([*decisions(game, 30)], 150)):
        began = process_time()
        board(position)
        seconds.append(process_time() - began)
    print(f"{game}: {1000 * median(seconds):.0f} ms, and at most {1000 * max(seconds):.0f} ms")


if __name__ == "__main__":
    run_parts(__doc__, solved, played, advice, drills, time)
