from bluffhouse.solver.batch import Batch

batch = Batch(4096, players=4, options={"calza": True}, seed=1)
wins = 0
for _ in range(200):
    batch.step(batch.random_actions())
    wins += (batch.winners == 0).sum()
print(wins, batch.observations.shape)
