"""A small dense network, for NumPy's arrays or PyTorch's."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def relu(layer: Floats) -> Floats:
    return np.maximum(layer, 0, out=layer)


def layers_of(
    parameters: Sequence[Any], inputs: Any, relu: Callable[[Any], Any] = relu
) -> list[Any]:
    """The inputs, each hidden layer, and the outputs. Each layer has weights, then biases."""
    layers = [inputs]
    for at in range(0, len(parameters), 2):
        layer = layers[-1] @ parameters[at] + parameters[at + 1]
        layers.append(relu(layer) if at + 2 < len(parameters) else layer)
    return layers


class Network:
    def __init__(self, parameters: list[Floats]) -> None:
        self.parameters = parameters

    def __call__(self, inputs: Floats) -> Floats:
        outputs: Floats = layers_of(self.parameters, inputs)[-1]
        return outputs


def softmax(logits: Floats, allowed: NDArray[np.bool_] | bool = True) -> Floats:
    masked = np.where(allowed, logits, -np.inf)
    # The floor keeps subnormal numbers, which are very slow, out of training.
    weights = np.exp(np.maximum(masked - masked.max(axis=-1, keepdims=True), -25)) * allowed
    chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return chances
