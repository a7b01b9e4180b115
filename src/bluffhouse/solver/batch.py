"""The public face of the batch simulator."""

from bluffhouse.games.dice.batch.simulator import Batch

__all__ = ["Batch"]
