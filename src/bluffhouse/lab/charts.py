"""Charts as SVG. Their text stays text, so the reader's browser finds a font for any script."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter
from rich.cells import cell_len, set_cell_size

from bluffhouse.lab.sections import Row, Section, observed_range

COLOURS = ("#1d6049", "#c9761b", "#2465ad", "#a8271d", "#7a45a8", "#0d8f94", "#ad3572", "#63533d")
MARKERS = "osD^vP<>"  # so that colour is not the only difference
INK, MUTED, LINE, BAR = "#2b2117", "#63533d", "#e6dcc6", "#8fbba6"
# page.css sets the variable to suit the page's language.
FONTS = "system-ui, 'Segoe UI', var(--chinese-sans, Arial), sans-serif"
WIDTH = 4.7  # inches, as are the other lengths
LETTER = 0.074  # the width of one character of a label
LONGEST_LABEL = 28
MOST_BARS = 30
STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "bluffhouse",
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": LINE,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": 9,
    "ytick.left": False,
}


def colour(place: int) -> str:
    return COLOURS[place % len(COLOURS)]


def intervals(section: Section, even_label: str, names: Sequence[str] = ()) -> str:
    """A row for each measure, with its 95% interval under each rule set.

    Bars start at zero. Where small differences matter, dots are used, so the axis can zoom in.
    """
    rows, sets = section.rows, len(section.rows[0].cells)
    bars = sets == 1 and section.even is None
    labels = [_shortened(row.label) for row in rows]
    left = 0.2 + LETTER * max(map(cell_len, labels))
    height = len(rows) * (0.19 + 0.1 * sets)
    top = 0.05 if section.even is None else 0.25
    with _chart(height, left, 0.62 if sets == 1 else 0.25, top, names) as axes:
        for line, row in enumerate(rows):
            for place, cell in enumerate(row.cells):
                value, low, high = cell.estimate.value, cell.estimate.low, cell.estimate.high
                y = line + (place - (sets - 1) / 2) * 0.7 / sets
                if low is not None:
                    ink = INK if bars else colour(place)
                    axes.plot([low, high], [y, y], color=ink, linewidth=1.5, solid_capstyle="butt")
                if value is not None and bars:
                    axes.barh(y, value, 0.62, color=BAR if value >= 0 else "#e2a39c")
                elif value is not None:
                    axes.plot(value, y, **_mark(place))
            if sets == 1:
                figure = row.number(row.cells[0].estimate.value)
                where = {"xycoords": ("figure fraction", "data"), "annotation_clip": False}
                axes.annotate(
                    figure, (0.99, line), ha="right", va="center_baseline", weight="bold", **where
                )
            elif line:
                axes.axhline(line - 0.5, color=LINE, linewidth=0.8)
        if section.even is not None:
            axes.axvline(section.even, color=MUTED, linewidth=1, linestyle=(0, (4, 3)), zorder=1.6)
            above = {"xycoords": ("data", "axes fraction"), "color": MUTED, "fontsize": 9}
            axes.annotate(even_label, (section.even, 1.01), ha="center", va="bottom", **above)
        axes.set_yticks(range(len(rows)), labels, color=INK)
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.grid(axis="x")
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        if rows[0].is_share:
            axes.xaxis.set_major_formatter(PercentFormatter(1, _decimals(*axes.get_xlim())))
        return _svg(axes.figure)


def histogram(row: Row, names: Sequence[str] = ()) -> str:
    """The share of games at each value: bars for one rule set, lines for several."""
    span = observed_range(row.cells)
    width = -(-len(span) // MOST_BARS)
    starts = span[::width]
    centres = [start + (width - 1) / 2 for start in starts]
    with _chart(1.35, 0.5, 0.15, 0.1, names) as axes:
        for place, cell in enumerate(row.cells):
            if games := sum(cell.counts.values()):
                totals = (sum(cell.counts.get(n + k, 0) for k in range(width)) for n in starts)
                shares = [total / games for total in totals]
                if len(row.cells) == 1:
                    axes.bar(centres, shares, 0.85 * width, color=BAR)
                else:
                    axes.plot(centres, shares, **_mark(place) | {"linestyle": "-", "markersize": 3})
        pad = max(0.6 * width, (5 - len(span)) / 2)
        axes.set_xlim(centres[0] - pad, centres[-1] + pad)
        axes.set_ylim(bottom=0)
        axes.grid(axis="y")
        axes.tick_params(labelsize=9)
        axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
        return _svg(axes.figure)


def _decimals(low: float, high: float) -> int:
    return 0 if high - low > 0.025 else 1 if high - low > 0.0025 else 2


def _mark(place: int) -> dict[str, Any]:
    marker = MARKERS[place % len(MARKERS)]
    return {"color": colour(place), "marker": marker, "markersize": 5, "linestyle": ""}


def _shortened(label: str) -> str:
    fits = cell_len(label) <= LONGEST_LABEL
    return label if fits else set_cell_size(label, LONGEST_LABEL - 1) + "…"


@contextmanager
def _chart(
    height: float, left: float, right: float, top: float, names: Sequence[str]
) -> Iterator[Any]:
    """Axes with fixed margins, since only the browser will know how wide the text is."""
    names = [_shortened(name) for name in names]
    widths = [0.45 + LETTER * cell_len(name) for name in names] or [0]
    columns = len(widths) if sum(widths) < WIDTH else int(WIDTH / max(widths))
    legend = 0.22 * -(-len(names) // columns) + 0.08 * bool(names)
    bottom = 0.3
    whole = height + top + legend + bottom
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((WIDTH, whole))
        box = (left / WIDTH, bottom / whole, 1 - (left + right) / WIDTH, height / whole)
        if names:
            keys = [Line2D([], [], **_mark(place)) for place in range(len(names))]
            tight = {"handletextpad": 0.1, "columnspacing": 1.2, "borderaxespad": 0.1}
            figure.legend(keys, names, loc="upper center", ncols=columns, frameon=False, **tight)
        yield figure.add_axes(box)


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", metadata=metadata, facecolor="white")
    svg = text.getvalue()
    svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])  # a page holds many charts
    return re.sub(r"""(<text style="[^"]*?)'DejaVu Sans'[^;"]*""", rf"\1{FONTS}", svg)
