"""Adapters for PettingZoo and OpenSpiel. The public names are listed in docs/interop.md."""

from bluffhouse.interop.policy import PolicyBot

__all__ = ["PolicyBot"]
