"""Train a Liar's Dice player with sb3-contrib's MaskablePPO, then enter it in the arena.

    pip install ".[pettingzoo]" sb3-contrib
    python examples/train_ppo.py

The policy is saved beside this file, and `examples/train_ppo.py:PpoBot` then plays it.
"""

import argparse
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from bluffhouse.interop import PolicyBot
from bluffhouse.interop.pettingzoo import env

GAME = "liars-dice"
# Wins against the weak bots show it the way; it would hardly ever beat `odds` by luck.
OPPONENTS = ("random", "easy", "odds")
MODEL = Path(__file__).with_suffix(".zip")

torch.set_num_threads(1)  # the network is too small to gain from more


class AgainstBot(gymnasium.Env):
    """One seat at a table of two, as the single-agent environment that the library expects."""

    def __init__(self, opponent):
        self.table = env(GAME, players=2, opponents={1: opponent})
        self.observation_space = self.table.observation_space("player_0")["observation"]
        self.action_space = self.table.action_space("player_0")

    def reset(self, seed=None, options=None):
        self.table.reset(seed=seed)
        self.seen = self.table.observe("player_0")
        return self.seen["observation"], {}

    def step(self, action):
        self.table.step(action)
        self.seen, reward, terminated, truncated, info = self.table.last()
        return self.seen["observation"], reward, terminated, truncated, dict(info)

    def action_masks(self):
        return self.seen["action_mask"]


@cache
def trained():
    return MaskablePPO.load(MODEL, device="cpu")


class PpoBot(PolicyBot):
    def __init__(self, seed=None):
        super().__init__(GAME, self.best_action)
        self.model = trained()  # now, since loading is too slow to count as a move

    def best_action(self, observation, mask):
        return self.model.predict(observation, action_masks=mask, deterministic=True)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=300_000)
    args = parser.parse_args()

    tables = VecMonitor(DummyVecEnv([partial(AgainstBot, level) for level in OPPONENTS * 8]))
    model = MaskablePPO(
        "MlpPolicy",
        tables,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        ent_coef=0.01,
        seed=0,
        device="cpu",
    )
    for tenth in range(1, 11):
        model.learn(args.steps * tenth // 10 - model.num_timesteps, reset_num_timesteps=False)
        won = np.mean([episode["r"] > 0 for episode in model.ep_info_buffer])
        print(f"{model.num_timesteps:,} steps: winning {won:.0%} of recent games", file=sys.stderr)
    model.save(MODEL)

    for rival in OPPONENTS:
        arena = ["arena", GAME, f"{__file__}:PpoBot", rival, "--players", "2", "--games", "500"]
        subprocess.run([sys.executable, "-m", "bluffhouse", *arena], check=True)


if __name__ == "__main__":
    main()
