from random import Random

from tests.contract.tables import any_table, played
from tests.contract.twins import replayed, told

DICE = "liars-dice"
PROBES = ["bid 1x1", "bid 31x*", "calza", "reveal 1111111", "reveal"]


def test_other_cups_are_secret():
    rng = Random(0)
    compared = 0
    for seed in range(120):
        record = played(any_table(DICE, seed), "easy", seed).record()
        steps = record["steps"][: rng.randrange(2, len(record["steps"]))]
        calls = [n for n, step in enumerate(steps) if step.endswith(("challenge", "calza"))]
        seat = rng.choice([None, *range(len(record["players"]))])
        twin = list(steps)
        for number in range(max(calls, default=0), len(steps)):
            verb, roller, *dice = steps[number].split()
            revealed = any(step.startswith(f"{roller} reveal") for step in steps[number:])
            if verb == "roll" and int(roller) != seat and not revealed:
                twin[number] = f"roll {roller} {''.join(rng.choices('12345*', k=len(dice[0])))}"
        first, second = replayed(record, steps), replayed(record, twin)
        compared += first.state != second.state
        assert told(first, seat, PROBES) == told(second, seat, PROBES)
    assert compared > 80
