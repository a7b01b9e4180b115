import json

from bluffhouse.interop.pettingzoo import env

table = env("liars-dice", players=3, options={"calza": True}, render_mode="ansi")
table.reset(seed=7)
for agent in table.agent_iter():
    seen, reward, terminated, truncated, info = table.last()
    done = terminated or truncated
    table.step(None if done else table.action_space(agent).sample(seen["action_mask"]))
print(table.render())

with open("episode.json", "w", encoding="utf-8") as file:
    json.dump(table.record(), file)


import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from bluffhouse.interop import openspiel

game = pyspiel.load_game("bluffhouse_liars_dice(players=2,dice=2,reroll=true)")
bots = [
    ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), uct_c=1.4, max_simulations=100),
    openspiel.make_bot(game, "normal", seed=1),
]
state = game.new_initial_state()
while not state.is_terminal():
    if state.is_chance_node():
        actions, chances = zip(*state.chance_outcomes())
        state.apply_action(np.random.choice(actions, p=chances))
    else:
        state.apply_action(bots[state.current_player()].step(state))
print(state.returns(), state.record()["steps"])


from bluffhouse.interop import PolicyBot


def policy(observation, action_mask):
    return action_mask.argmax()  # your network goes here


class MyBot(PolicyBot):
    def __init__(self, seed=None):
        super().__init__("liars-dice", policy)
