"""Gradient descent for a Network: Muon for weights, and Adam for biases."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bluffhouse.games.dice.bots.expert.network import Floats, Network

ADAM_SHARE = 0.15  # of the learning rate


def new_network(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    """Random hidden layers, and outputs that start at zero."""
    parameters = []
    for inputs, outputs in pairwise(sizes):
        parameters.append(rng.normal(0, inputs**-0.5 * 1.3, (inputs, outputs)).astype(np.float32))
        parameters.append(np.zeros(outputs, np.float32))
    parameters[-2][:] = 0
    return Network(parameters)


def between(ends: tuple[float, float], progress: float) -> float:
    """Fall geometrically from one end to the other, mostly early on."""
    return float(ends[0] * (ends[1] / ends[0]) ** (progress**0.5))


def backpropagate(network: Network, activations: list[Floats], upstream: Floats) -> list[Floats]:
    """A loss's gradient for each parameter, given its gradient at the outputs."""
    found: list[Floats] = []
    for layer in reversed(range(len(activations) - 1)):
        found += [np.ones(len(upstream), np.float32) @ upstream, activations[layer].T @ upstream]
        if layer:
            upstream = upstream @ network.parameters[2 * layer].T
            upstream *= activations[layer] > 0
    return found[::-1]


def _orthogonal(matrix: Floats) -> Floats:
    """Push a matrix's singular values towards 1, by Muon's Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + np.float32(1e-12))
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Optimiser:
    def __init__(
        self, network: Network, momentum: float = 0.9, decay: float = 0.02, output_share: float = 0
    ) -> None:
        """`output_share` multiplies the rate for the last layer's weights. At 0 they use Adam."""
        self.network, self.momentum, self.decay = network, momentum, decay
        self.output_share = output_share
        self.means = [np.zeros_like(array) for array in network.parameters]
        self.squares = [np.zeros_like(array) for array in network.parameters]
        self.steps = 0

    def descend(self, activations: list[Floats], upstream: Floats, rate: float) -> None:
        self.steps += 1
        parameters = self.network.parameters
        for index, gradient in enumerate(backpropagate(self.network, activations, upstream)):
            array, mean, square = parameters[index], self.means[index], self.squares[index]
            # An unused input's moments would decay into subnormal numbers, which are very slow.
            gradient += 1e-12
            mean += (1 - self.momentum) * (gradient - mean)
            share = self.output_share if index == len(parameters) - 2 else 1
            if array.ndim == 2 and share:
                array *= 1 - rate * self.decay
                array -= rate * share * _orthogonal(mean)
            else:
                square += max(0.005, 1 / self.steps) * (gradient * gradient - square)
                array -= rate * ADAM_SHARE * mean / (np.sqrt(square) + 1e-6)
