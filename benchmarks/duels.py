"""The dice experts in two-player games: python -m benchmarks.duels [PART ...] [--game GAME]"""

from pathlib import Path
from random import Random

import numpy as np

from benchmarks.experts import run, spelt, wins
from benchmarks.parts import run_parts
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.bots.expert.bot import ExpertBot, by_network
from bluffhouse.games.dice.duel.exploit.asking import Asker, Start
from bluffhouse.games.dice.duel.exploit.search import Search
from bluffhouse.games.dice.duel.rounds import WON, spell_position
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.training.house_rules import option_values
from bluffhouse.solver import solve
from tests.games.dice.editions import DICE_GAMES

STYLES = Path(__file__).with_name("dice_styles.py")


def styles(game):
    """Against styles that training never met, beside what `normal` takes from them."""
    for name in "Creeper", "Sceptic", "Trusting", "Leaper", "Liar":
        expert, normal = (wins(game, it, [f"{STYLES}:{name}"], 1000) for it in ("expert", "normal"))
        print(f"{game}, {name}: expert {spelt(expert)}, normal {spelt(normal)}", flush=True)


def response(game, options, queries, games, bot="expert"):
    flags = [f"--option={name}={str(value).lower()}" for name, value in options.items()]
    report = run("exploit", game, bot, *flags, "--queries", queries, "--games", games)
    played = report["played"] and f"{report['played']['wins']:.1%} of {games} real games"
    return f"{report['wins']:.1%} (the search {report['searched']:.1%}; {played})"


def with_three_dice(game, cases):
    for options in ({**case, "dice": 3} for case in cases):
        print(f"{game} {options}: {response(game, options, 400_000, 500)}", flush=True)


def presets(game):
    with_three_dice(game, load_game(game).presets.values())


def drawn(game):
    """Twenty random sets of options, shared out among the games."""
    rng, values = Random(15), option_values(load_game(game).rule_set)
    count = len(range(DICE_GAMES.index(game), 20, len(DICE_GAMES)))
    cases = [{name: rng.choice(it) for name, it in values.items()} for _ in range(count)]
    with_three_dice(game, cases)


def five(game):
    print(f"{game}, the defaults: {response(game, {}, 20_000_000, 2000)}", flush=True)


def curve(game):
    """What a higher share of styled rivals takes from weak bots, and gives to a best response."""
    for styled in 0.12, 0.22, 0.45:
        bot = f"{STYLES}:ExpertBot(styled={styled})"
        won = [f"{it} {spelt(wins(game, bot, [it], 2000))}" for it in ("easy", "odds")]
        print(f"{game}, {styled}:", *won, response(game, {}, 20_000_000, 0, bot), flush=True)


class NetworkAlone(ExpertBot):
    def strategies(self, view, cups):
        return by_network(view, cups, self.styled)


def solved(game):
    """The winning chance that the network gives up in one round, beside that round's solved value.

    Its rival is a best response, and the positions that follow pay their solved values.
    """
    rules = rule_set(game)
    if rules.SCORE != "dice":
        return
    solution, asker = solve("5v5", target=2e-2, game=game), Asker(rules, NetworkAlone, 0)
    values = {**solution.following, "5v5": solution.value, spell_position(WON): 1}
    for dice in range(1, 6):
        lost = []
        for opens in True, False:
            search = Search(asker, Start((dice, dice), opens))
            after, me = search.duel.next_positions, search.me
            worth = [values[spell_position(at)] * (1 if by == me else -1) for at, by in after]
            usual = values[f"{dice}v{dice}"] * (-1 if opens else 1)
            _, ends = search.respond(np.array(worth), usual, 5e-3)
            lost.append(50 * (sum(end.chances for end in ends) @ worth - usual))
        print(f"{game} {dice}v{dice}: {lost[0]:.1f} points as opener, {lost[1]:.1f} as the other")


if __name__ == "__main__":
    run_parts(__doc__, styles, presets, drawn, five, curve, solved)
