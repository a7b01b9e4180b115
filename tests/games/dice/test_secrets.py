from random import Random

from bluffhouse.games.dice.engine.view import roll_cup
from bluffhouse.games.dice.rules.moves import Roll
from tests.contract.tables import any_table, played
from tests.contract.twins import replayed, told
from tests.games.dice.editions import every_dice_game

PROBES = ["1x1", "3x2", "49x2", "4x2z", "challenge", "calza", "spot on", "double", "accept"]
PROBES += ["reveal 1111111", "reveal"]


@every_dice_game
def test_other_cups_are_secret(game):
    """The twin's rivals have rolled other dice, wherever nothing has shown them yet."""
    rng = Random(0)
    compared = 0
    for seed in range(100):
        record = played(any_table(game, seed), "easy", seed).record()
        steps = record["steps"][: rng.randrange(2, len(record["steps"]))]
        first = replayed(record, steps)
        rules, seat = first.state.options, rng.choice([None, *range(first.players)])
        twin = list(steps)
        for number, step in reversed(list(enumerate(first.steps))):
            if any(event.key.endswith(".cup") for event in step.events):
                break
            roll = step.move
            if not isinstance(roll, Roll) or roll.seat == seat or not rules.stands(roll.dice):
                continue
            if not any(later.startswith(f"{roll.seat} reveal") for later in steps[number:]):
                twin[number] = str(rules.ROLL(roll.seat, roll_cup(rules, len(roll.dice), rng)))
        second = replayed(record, twin)
        compared += first.state != second.state
        assert told(first, seat, PROBES) == told(second, seat, PROBES)
    assert compared > 65
