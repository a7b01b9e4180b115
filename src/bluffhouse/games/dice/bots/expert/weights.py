"""Files of weights. Each names the game and the options that it was made for."""

import json
from collections.abc import Mapping, Sequence
from inspect import getfile
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.games.dice.bots.expert.network import Floats
from bluffhouse.games.dice.rules.rule_set import RuleSet

Arrays = dict[str, NDArray[Any]]


class Scope(NamedTuple):
    """A game, and the values of each option, that some weights were made for."""

    game: str
    options: Mapping[str, Sequence[Any]]

    def covers(self, rules: RuleSet) -> bool:
        given = asdict(rules)
        given.pop("hands", None)  # it shows in the players' dice
        return self.game == rules.GAME and all(
            value in self.options.get(name, ()) for name, value in given.items()
        )

    def check(self, rules: RuleSet) -> None:
        if not self.covers(rules):
            raise BluffhouseError("expert.other-rules", game=self.game)


def shipped_folder(rules: type[RuleSet]) -> Path:
    return Path(getfile(rules)).with_name("weights")


def read_weights(path: Path) -> tuple[Scope, Arrays]:
    with np.load(path) as file:
        arrays = dict(file)
    return Scope(**json.loads(arrays.pop("scope").item())), arrays


def write_weights(path: Path, scope: Scope, arrays: Mapping[str, Any]) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, scope=json.dumps(scope._asdict()), **arrays)


def pack(name: str, parameters: Sequence[Floats]) -> Arrays:
    return {f"{name}{i}": array.astype(np.float16) for i, array in enumerate(parameters)}


def unpack(name: str, arrays: Arrays) -> list[Floats]:
    keys = takewhile(arrays.__contains__, (f"{name}{index}" for index in count(1)))
    return [arrays[key].astype(np.float32) for key in (f"{name}0", *keys)]
