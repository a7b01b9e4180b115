"""How one set of options differs from another, spelt as `--option` takes it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any


def changed_options(options: Mapping[str, Any], base: Mapping[str, Any]) -> dict[str, Any]:
    """By dotted name. A deck with other cards than `base`'s is given whole."""
    return dict(_changes(options, base, ""))


def spell_change(name: str, value: Any) -> str:
    text = "none" if value is None else json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    return name + "=" + text.strip('"')


def _changes(new: Mapping[str, Any], old: Mapping[str, Any], at: str) -> Iterator[tuple[str, Any]]:
    for key in {**new, **old}:
        value = new.get(key)
        if isinstance(value, Mapping) and (at or value.keys() == old[key].keys()):
            yield from _changes(value, old[key], f"{at}{key}.")
        elif value != old.get(key):
            yield at + key, value
