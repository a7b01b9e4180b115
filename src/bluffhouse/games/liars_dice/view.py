"""For the solver and the experts, until they read the rule set."""

from typing import Any, TypeAlias

View: TypeAlias = Any
