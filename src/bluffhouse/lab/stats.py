"""Estimates with 95% intervals, from whole-number sums that do not depend on the order of games.

Each estimate is a ratio of totals. Its error comes from how independent units (games, or an
arena's deals) vary, because the challenges or rounds of one game are not independent.
"""

from collections.abc import Sequence
from functools import cache
from math import atan, ceil, cos, pi, sin, sqrt
from statistics import NormalDist

from msgspec import Struct

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)
POWER = 0.8
MOST_DEGREES = 1000  # of freedom; beyond this, Student's t hardly changes


class Estimate(Struct, frozen=True):
    """`total / of`. With nothing to go on there is no value, and with one game no interval."""

    value: float | None
    low: float | None
    high: float | None
    total: int
    of: int


class Difference(Struct):
    value: float
    low: float
    high: float
    p: float
    noise: bool = True  # whether it may be chance, given how many differences were tested
    games_to_settle: int | None = None  # see `mark_noise`


class Ratio(Struct):
    """Sums for estimating a ratio. Each unit (a game or a deal) adds a total x out of y."""

    units: int = 0
    x: int = 0
    y: int = 0
    xx: int = 0
    xy: int = 0
    yy: int = 0

    def add(self, x: int, y: int) -> None:
        if y:
            self.units += 1
            self.x += x
            self.y += y
            self.xx += x * x
            self.xy += x * y
            self.yy += y * y

    def variance(self) -> float:
        """The ratio's variance, by the delta method. It needs two units."""
        x, y = self.x, self.y
        squares = self.xx * y * y - 2 * self.xy * x * y + self.yy * x * x
        return squares * self.units / ((self.units - 1) * y**4)

    def mean(self) -> Estimate:
        if self.units < 2:
            return Estimate(self.x / self.y if self.y else None, None, None, self.x, self.y)
        value = self.x / self.y
        half_width = t_critical(self.units - 1) * sqrt(self.variance())
        return Estimate(value, value - half_width, value + half_width, self.x, self.y)

    def share(self) -> Estimate:
        """Wilson's interval, using the effective number of independent trials."""
        if not self.y:
            return self.mean()
        value = self.x / self.y
        trials: float = self.units
        if self.y > self.units > 1 and (variance := self.variance()):
            trials = value * (1 - value) / variance * (Z / t_critical(self.units - 1)) ** 2
        return Estimate(value, *wilson(value, trials), self.x, self.y)


class PairedSums(Struct):
    """Sums of products between two rule sets' games on the same seeds."""

    xx: int = 0
    xy: int = 0
    yx: int = 0
    yy: int = 0

    def add(self, a: tuple[int, int], b: tuple[int, int]) -> None:
        self.xx += a[0] * b[0]
        self.xy += a[0] * b[1]
        self.yx += a[1] * b[0]
        self.yy += a[1] * b[1]

    def difference(self, a: Ratio, b: Ratio) -> Difference | None:
        """b minus a, as a paired comparison: luck that they share on a seed cancels out."""
        units = min(a.units, b.units)
        if units < 2:
            return None
        products = (
            self.xx * a.y * b.y - self.xy * a.y * b.x - self.yx * a.x * b.y + self.yy * a.x * b.x
        )
        correction = sqrt(a.units / (a.units - 1) * b.units / (b.units - 1))
        variance = a.variance() + b.variance() - 2 * correction * products / (a.y * b.y) ** 2
        # One more pair that differs by one, after Agresti and Min: without it, a few games
        # that happen to agree would claim a difference with no error at all.
        error = sqrt(max(variance, 0) + 1 / (a.y * b.y))
        value = b.x / b.y - a.x / a.y
        half_width = t_critical(units - 1) * error
        return Difference(
            value, value - half_width, value + half_width, t_p_value(value / error, units - 1)
        )


def wilson(share: float, trials: float) -> tuple[float, float]:
    shrinkage = Z * Z / trials
    centre = (share + shrinkage / 2) / (1 + shrinkage)
    half_width = sqrt(shrinkage * share * (1 - share) + shrinkage * shrinkage / 4) / (1 + shrinkage)
    return centre - half_width if share > 0 else 0.0, centre + half_width if share < 1 else 1.0


def mark_noise(differences: Sequence[Difference], games: int) -> None:
    """Holm's method: the chance that any noise at all is called clear is at most 5%.

    Each other difference gets the games that would make it clear four times in five, if it is
    really as large as it looks.
    """
    ranked = sorted(differences, key=lambda it: it.p)
    while ranked and ranked[0].p * len(ranked) <= ALPHA:
        ranked.pop(0).noise = False
    for difference in ranked:
        if difference.value:
            needed = _z_critical(len(ranked)) + NormalDist().inv_cdf(POWER)
            seen = Z * abs(difference.value) / (difference.high - difference.value)
            difference.games_to_settle = ceil(games * (needed / seen) ** 2)


def gap(estimates: Sequence[Estimate]) -> Estimate:
    """The highest minus the lowest. Luck alone makes a gap, so its interval is not symmetric.

    Each interval is widened until all hold at once (Bonferroni), and the gap's follows from them.
    """
    seen = [(it.value, it.low, it.high) for it in estimates if it.value is not None]
    values = [value for value, _, _ in seen]
    if len(values) < 2:
        return Estimate(None, None, None, 0, 0)
    widening = _z_critical(len(seen)) / Z
    lows = [value - widening * (value - low) for value, low, _ in seen if low is not None]
    highs = [value + widening * (high - value) for value, _, high in seen if high is not None]
    if len(lows) < len(values):
        return Estimate(max(values) - min(values), None, None, 0, 0)
    least, most = max(0.0, max(lows) - min(highs)), max(highs) - min(lows)
    return Estimate(max(values) - min(values), least, most, 0, 0)


def _z_critical(comparisons: int) -> float:
    return NormalDist().inv_cdf(1 - ALPHA / 2 / comparisons)


def t_p_value(t: float, degrees: int) -> float:
    """The chance that Student's t is further from zero than this (Abramowitz and Stegun 26.7)."""
    degrees = min(degrees, MOST_DEGREES)
    angle = atan(abs(t) / sqrt(degrees))
    odd = degrees % 2
    series, term = 0.0, cos(angle) if odd else 1.0
    for k in range(odd + 1, degrees, 2):
        series += term
        term *= cos(angle) ** 2 * k / (k + 1)
    inside = 2 / pi * (angle + sin(angle) * series) if odd else sin(angle) * series
    return max(0.0, 1 - inside)


def t_critical(degrees: int) -> float:
    """The half-width of a 95% interval, in standard errors."""
    return _t_critical(min(degrees, MOST_DEGREES))


@cache
def _t_critical(degrees: int) -> float:
    low, high = Z, 13.0
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if t_p_value(middle, degrees) > ALPHA else (low, middle)
    return high
