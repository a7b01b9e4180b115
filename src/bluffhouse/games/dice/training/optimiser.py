"""PyTorch, as both learners use it: the device, the precision and the optimiser."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from bluffhouse.core.extras import require
from bluffhouse.games.dice.bots.expert.network import Floats

require("training")

import torch as torch  # noqa: E402
from torch import Tensor as Tensor  # noqa: E402

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
# Half precision is twice as quick where the processor has it, and far slower where it does not.
_HAS_HALVES = DEVICE.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
PRECISION = torch.bfloat16 if _HAS_HALVES else torch.float32
torch.set_flush_denormal(True)  # subnormal numbers are very slow
ADAM_SHARE = 0.15  # of the learning rate


def to_float32(values: NDArray[Any]) -> Tensor:
    """On the device, in full precision."""
    return torch.as_tensor(values).to(DEVICE, torch.float32)


def to_tensor(values: Floats | Tensor) -> Tensor:
    """On the device, in the precision in which the layers are worked out."""
    return torch.as_tensor(values).to(DEVICE, PRECISION)


def padded(values: Floats | Tensor) -> Tensor:
    """The same, with rows of zeros added. PyTorch compiles half precision for each new shape."""
    unit = max(1 << len(values).bit_length() >> 3, 16)
    rows = torch.zeros(
        -(-len(values) // unit) * unit, *values.shape[1:], dtype=PRECISION, device=DEVICE
    )
    rows[: len(values)] = torch.as_tensor(values)
    return rows


def to_array(tensor: Tensor) -> Floats:
    array: Floats = tensor.detach().to("cpu", torch.float32, copy=True).numpy()
    return array


def between(ends: tuple[float, float], progress: float) -> float:
    """Fall geometrically from one end to the other, mostly early on."""
    return float(ends[0] * (ends[1] / ends[0]) ** (progress**0.5))


class Optimiser:
    """Muon for weights, and Adam for biases."""

    def __init__(
        self, start: Sequence[Floats], momentum: float = 0.9, decay: float = 0.02, plain: int = 2
    ) -> None:
        """The last so many parameters are `plain`, and use Adam whatever their shape."""
        self.parameters = [torch.tensor(it, device=DEVICE, requires_grad=True) for it in start]
        weights = [it for it in self.parameters[:-plain] if it.ndim == 2]
        biases = [it for it in self.parameters[:-plain] if it.ndim == 1] + self.parameters[-plain:]
        self._muon = torch.optim.Muon(
            weights, weight_decay=decay, momentum=momentum, nesterov=False, ns_steps=4
        )
        self._adam = torch.optim.Adam(biases, betas=(momentum, 0.995), eps=1e-6)

    def arrays(self) -> list[Floats]:
        return [*map(to_array, self.parameters)]

    def tensors(self) -> list[Tensor]:
        return [*map(to_tensor, self.parameters)]

    def descend(self, rate: float) -> None:
        """By the gradients that have been worked out since the last step."""
        for optimiser, share in (self._muon, 1), (self._adam, ADAM_SHARE):
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
            optimiser.zero_grad()
