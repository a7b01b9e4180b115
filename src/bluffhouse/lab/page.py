"""A report as one HTML page that needs nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

from bluffhouse.core.rulesfile import dump_rules
from bluffhouse.lab import charts
from bluffhouse.lab.sections import Cell, ReportText, Row, Section, observed_range
from bluffhouse.lab.sweep_sections import report_text
from bluffhouse.lab.tally import Report

PAGE = """<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<main>{reports}</main>
</body>
</html>
"""
REPORT = """<header><h1>{title}</h1>{notes}</header>
<div class="cards {command}" style="--sets: {sets}">{cards}</div>
<footer>{footer}</footer>"""


def render(reports: Sequence[Report], lang: str) -> str:
    worded = [report_text(report, lang) for report in reports]
    return PAGE.format(
        lang=lang,
        title=escape(worded[0].title()),
        style=(files("bluffhouse.lab") / "page.css").read_text(encoding="utf-8"),
        reports="\n".join(map(_report, worded)),
    )


def _report(words: ReportText) -> str:
    report = words.report
    cards = [_card(words, section) for section in words.sections()] if report["games"] else []
    cards += _head_to_head(words)
    for what, evidence in words.forfeits():
        cards.append(f"<section>{_tag('h2', what)}{_tag('pre', evidence)}</section>")
    return REPORT.format(
        title=escape(words.title()),
        notes="".join(_tag("p", note) for note in (*words.notes(), words.footnote())),
        command=report["command"],
        sets=len(words.sets),
        cards="\n".join(cards),
        footer="".join(_rules_files(words)),
    )


def _tag(name: str, text: str, kind: str = "") -> str:
    opening = f'{name} class="{kind}"' if kind else name
    return f"<{opening}>{escape(text)}</{name}>"


def _figure(svg: str, label: str) -> str:
    return f'<div role="img" aria-label="{escape(label)}">{svg}</div>'


def _card(words: ReportText, section: Section) -> str:
    several = len(words.sets) > 1
    names = words.names if several else []
    parts = [_tag("h2", section.title), _tag("p", section.help) if section.help else ""]
    if section.chart:
        parts.append(
            _figure(charts.intervals(section, words.say("lab.even"), names), section.title)
        )
    elif not several:
        parts += ['<div class="tiles">', *(_tile(words, row) for row in section.rows), "</div>"]
    for row in section.rows:
        if observed_range(row.cells):
            label = words.say("lab.histogram", label=row.label)
            parts += [_tag("h3", label), _figure(charts.histogram(row, names), label)]
    if several or section.extra_headings:
        parts.append(_table(words, section))
    elif section.chart:
        summary = _tag("summary", words.say("lab.figures"))
        parts.append(f"<details>{summary}{_table(words, section)}</details>")
    return f"<section>{''.join(parts)}</section>"


def _head_to_head(words: ReportText) -> Iterator[str]:
    if rows := words.head_to_head():
        lines = [_line("<td></td>", (_tag("th", name) for name in rows[0][1:]))]
        for name, *scores in rows[1:]:
            cells = (_tag("td", score) for score in scores)
            lines.append(_line(f'<th scope="row">{escape(name)}</th>', cells))
        table = f'<div class="scroll"><table>{"".join(lines)}</table></div>'
        verdicts = "".join(_tag("p", verdict) for verdict in words.pairs())
        yield f"<section>{_tag('h2', words.say('lab.head-to-head'))}{table}{verdicts}</section>"
    if losses := [_tag("p", what) + _tag("pre", again) for what, again in words.worst_losses()]:
        yield f"<section>{_tag('h2', words.say('lab.losses'))}{''.join(losses)}</section>"


def _tile(words: ReportText, row: Row) -> str:
    estimate = row.cells[0].estimate
    value, interval = row.number(estimate.value), row.interval(estimate, words.lang)
    return f"<div>{_tag('span', row.label)}{_tag('b', value)}{_tag('small', interval)}</div>"


def _table(words: ReportText, section: Section) -> str:
    if len(words.sets) > 1:
        headings = words.names
    else:
        value = words.say("lab.column.share" if section.name == "bots" else "lab.column.value")
        headings = [value, words.say("lab.column.interval"), *section.extra_headings]
    lines = [_line("<td></td>", (_tag("th", heading) for heading in headings))]
    for row in section.rows:
        if len(words.sets) > 1:
            cells = [_compared(words, row, cell) for cell in row.cells]
        else:
            estimate = row.cells[0].estimate
            texts = row.number(estimate.value), row.interval(estimate, words.lang), *row.extras
            cells = [_tag("td", text) for text in texts]
        lines.append(_line(f'<th scope="row">{escape(row.label)}</th>', cells))
    return f'<div class="scroll"><table>{"".join(lines)}</table></div>'


def _line(head: str, cells: Iterable[str]) -> str:
    return f"<tr>{head}{''.join(cells)}</tr>"


def _compared(words: ReportText, row: Row, cell: Cell) -> str:
    value = escape(row.number(cell.estimate.value))
    if (difference := cell.difference) is None:
        return f"<td>{value}</td>"
    text = f"{row.difference(difference)} {words.verdict(difference)}"
    return f"<td>{value}{_tag('small', text, 'noise' if difference.noise else 'clear')}</td>"


def _rules_files(words: ReportText) -> Iterator[str]:
    for name, found in zip(words.names, words.sets, strict=True):
        text = dump_rules(words.game, found["options"], words.report["players"], words.lang)
        summary = _tag("summary", name or words.say("lab.rules-file"))
        yield f"<details>{summary}{_tag('pre', text)}</details>"
