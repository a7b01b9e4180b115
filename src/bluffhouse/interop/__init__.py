"""Adapters for PettingZoo and OpenSpiel. See docs/bot-authors/interop.md."""

from bluffhouse.interop.policy import PolicyBot

__all__ = ["PolicyBot"]
