"""A small dense network, in NumPy."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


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


def softmax(logits: Floats, allowed: NDArray[np.bool_] | bool = True) -> Floats:
    masked = np.where(allowed, logits, -np.inf)
    # The floor keeps subnormal numbers, which are very slow, out of training.
    weights = np.exp(np.maximum(masked - masked.max(axis=-1, keepdims=True), -25)) * allowed
    chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return chances
