"""The expert's two small networks, in NumPy."""

from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

RAREST = 0.03


class Network:
    """Dense layers with a ReLU between them. `parameters` are each layer's weights, then biases."""

    def __init__(self, parameters: list[Floats]) -> None:
        self.parameters = parameters

    def activations(self, inputs: Floats) -> list[Floats]:
        """The inputs, each hidden layer, and the outputs."""
        layers = [inputs]
        for index in range(0, len(self.parameters), 2):
            if index:
                np.maximum(layers[-1], 0, out=layers[-1])
            layer = layers[-1] @ self.parameters[index]
            layer += self.parameters[index + 1]
            layers.append(layer)
        return layers

    def __call__(self, inputs: Floats) -> Floats:
        return self.activations(inputs)[-1]


class ExpertNetworks(NamedTuple):
    # From a decision's features: each choice's logit, then what each gains, in stakes.
    policy: Network
    # From a round's start: what to add to each player's logit of winning.
    position: Network

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:

            def network(name: str) -> Network:
                keys = takewhile(file.__contains__, (f"{name}{index}" for index in count()))
                return Network([file[key].astype(np.float32) for key in keys])

            return cls(*map(network, cls._fields))

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            f"{name}{index}": array.astype(np.float16)
            for name, network in self._asdict().items()
            for index, array in enumerate(network.parameters)
        }
        with path.open("wb") as file:
            np.savez_compressed(file, **arrays)


def softmax(logits: Floats, allowed: NDArray[np.bool_]) -> Floats:
    masked = np.where(allowed, logits, -np.inf)
    # The floor keeps subnormal numbers, which are very slow, out of training.
    weights = np.exp(np.maximum(masked - masked.max(axis=-1, keepdims=True), -25)) * allowed
    chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return chances


def drop_rare_actions(policy: Floats) -> Floats:
    """Training keeps every choice alive. One far rarer than the favourite is just a mistake."""
    kept = policy * (policy >= RAREST * policy.max(axis=-1, keepdims=True))
    chances: Floats = kept / kept.sum(axis=-1, keepdims=True)
    return chances


def win_chances(outputs: Floats, dice: NDArray[Any]) -> Floats:
    """Each player's chance of winning, from the position network's outputs and their dice."""
    return softmax(outputs + 1.5 * np.log(np.maximum(dice, 1), dtype=np.float32), dice > 0)


def stakes(chances: Floats, dice: NDArray[Any]) -> Floats:
    """Roughly what a die is worth to each player, so that all rounds are learnt on one scale."""
    mean = dice.sum(axis=-1, keepdims=True) / (dice > 0).sum(axis=-1, keepdims=True)
    stake: Floats = (np.maximum(chances * (1 - chances), 0.02) / np.sqrt(mean)).astype(np.float32)
    return stake
