"""Learn two-player Liar's Dice by self-play on `Batch`, with a policy gradient in NumPy.

    pip install ".[solver]"
    python examples/self_play.py
    bluffhouse arena liars-dice examples/self_play.py:Learner easy

The numbers of the actions and of an observation's entries are in docs/bot-authors/encodings.md.
"""

from pathlib import Path

import numpy as np

from bluffhouse.interop import PolicyBot

SAVED = Path(__file__).with_suffix(".npy")
ACTIONS = np.r_[0, 10:70]  # the challenge, and the bids on up to ten dice
DECLINE = 2
CUP, STANDING, RIVALS_DICE, RIVALS_BIDS = slice(9, 15), slice(21, 27), 43, slice(52, 58)
COUNT, FACE, STAR = np.arange(60) // 6 + 1, np.arange(60) % 6, 5  # of each bid

# A move's weight depends on whether it makes a bid or challenges it, the rival's number of dice,
# how many of them the bid needs (-1 to 6), whether it is on stars, and whether they bid its face.
SHAPE = (2, 6, 8, 2, 2)


def kinds(seen):
    """For each observation and each of ACTIONS, the number of the weight that scores it."""
    cups = seen[:, CUP].astype(int)
    needed = COUNT - cups[:, FACE] - cups[:, [STAR]] * (FACE != STAR)
    facts = 0, seen[:, [RIVALS_DICE]], needed + 1, FACE == STAR, seen[:, RIVALS_BIDS][:, FACE] > 0
    bids = np.ravel_multi_index(facts, SHAPE, mode="clip")
    standing = 6 * (seen[:, STANDING].max(axis=1) - 1) + seen[:, STANDING].argmax(axis=1)
    challenge = bids[np.arange(len(seen)), standing.clip(0, 59)] + np.prod(SHAPE[1:])
    return np.column_stack([challenge, bids])


def softmax(scores, masks):
    odds = np.exp(scores) * masks[:, ACTIONS]
    return odds / odds.sum(axis=1, keepdims=True)


def train(updates=200, games=512, steps=64, seed=0):
    from bluffhouse.solver.batch import Batch  # only training needs the extra

    batch, rng = Batch(games, seed=seed), np.random.default_rng(seed)
    weights = np.zeros(np.prod(SHAPE))
    for _ in range(updates):
        history = []
        for _ in range(steps):
            kind, seats = kinds(batch.observations), batch.seats.copy()
            chances = softmax(weights[kind], batch.masks)
            chosen = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)  # a sample
            batch.step(ACTIONS[chosen])
            history.append((kind, chances, chosen, seats, batch.winners.copy()))

        # Make the winners' moves likelier and the losers' less so. Unfinished games count nothing.
        gradient, variance, winners = np.zeros_like(weights), np.ones_like(weights), -1
        for kind, chances, chosen, seats, ended in reversed(history):
            winners = np.where(ended >= 0, ended, winners)
            rewards = np.where(winners == seats, 1, -1) * (winners >= 0)
            terms = rewards[:, None] * (np.eye(len(ACTIONS))[chosen] - chances)
            gradient += np.bincount(kind.ravel(), terms.ravel(), len(weights))
            variance += np.bincount(kind.ravel(), terms.ravel() ** 2, len(weights))
        weights += 0.1 * gradient / np.sqrt(variance)
    return weights


class Learner(PolicyBot):
    def __init__(self, seed=None):
        super().__init__("liars-dice", self.policy, seed)
        self.weights = np.load(SAVED)

    def policy(self, observation, mask):
        if mask[DECLINE]:  # it has not learnt Calza
            return DECLINE
        scores, chances = self.weights[kinds(observation[None].astype(int))], np.zeros(len(mask))
        chances[ACTIONS] = softmax(scores, mask[None])[0]
        return chances


if __name__ == "__main__":
    np.save(SAVED, train())
    print(f"Saved {SAVED}")
