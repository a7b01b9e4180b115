import csv
import io

import pytest

from bluffhouse.core.names import spreadsheet_text

SIGNS = "=+-@＝＋－＠﹦﹢﹣﹫"
UNSEEN = ["", " ", "\u3000", "\xa0", "\0", "\u200b", "\ufeff", "\u3164", "\u0301", '"', " \u2060 "]


@pytest.mark.parametrize("before", ["", "Ann;", ";;", "Ann\t", "\t", "Ann\n", "\r", "a,b;"])
def test_a_formula_is_guarded_wherever_a_cell_may_start(before):
    for formula in (f"{unseen}{sign}1+1" for unseen in UNSEEN for sign in SIGNS):
        assert spreadsheet_text(before + formula) == f"{before}'{formula}"


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("name", ["=1;=2\t=3", "a,=1", 'a;"=1"', "a\r\n=1", "a;", "a,b;@c"])
def test_no_locale_reads_a_formula_from_a_written_row(name, delimiter):
    file = io.StringIO(newline="")
    csv.writer(file).writerow([1, spreadsheet_text(name), -1])
    file.seek(0)
    cells = [cell for row in csv.reader(file, delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip('"').startswith(("=", "@"))]


@pytest.mark.parametrize(
    "name",
    [
        "",
        "Ann",
        "小白",
        "Anne-Marie",
        "A + B",
        "a@b",
        "Ann; Bo",
        "O'Neil",
        '"Ace"',
        "ㄧ",
        "Bot(a=-1)",
    ],
)
def test_an_ordinary_name_is_unchanged(name):
    assert spreadsheet_text(name) == name
