"""Refusals with an HTTP status, and the operator's log."""

import logging
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from bluffhouse.core.errors import BluffhouseError, OutOfTurn
from bluffhouse.locales import say

logger = logging.getLogger("bluffhouse")
log_language: ContextVar[str] = ContextVar("log_language", default="en")


class Refusal(BluffhouseError):
    def __init__(self, status: int, reason: str, /, **args: Any) -> None:
        super().__init__(reason, **args)
        self.status = status


def status_of(error: BluffhouseError) -> int:
    if isinstance(error, Refusal):
        return error.status
    return 409 if isinstance(error, OutOfTurn) or error.reason == "core.name.taken" else 422


def explain(error: BluffhouseError, language: str, names: Sequence[str] = ()) -> dict[str, Any]:
    key, args = error.message.key, error.message.args
    return {"key": key, "args": args, "message": say(key, args, language, names)}


def log(key: str, /, *, trace: bool = False, **args: Any) -> None:
    logger.warning("%s", say(key, args, log_language.get()), exc_info=trace)
