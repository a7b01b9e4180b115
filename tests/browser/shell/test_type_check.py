"""The client's check sees the props in `html` templates, and import circles."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGE = "src/bluffhouse/web/page.js"
# Each line that must be refused ends with what the error must mention.
SOURCE = """\
/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => unknown} */
const html = () => null;
/** @param {{face: number, look?: string}} props */
const Die = ({ face, look }) => html`<i class=${look}>${face}</i>`;
/** @param {{children: unknown}} props */
const Cup = ({ children }) => children;

export const right = html`<${Cup}><${Die} key="a" ...${{ face: 1 }} look="big ${2}" /><//>`;
export const wrong = [
  html`<${Die} fcae=${1} />`, // fcae
  html`<${Die} look="big" />`, // face
  html`<${Cup} />`, // children
  html`<p>
    ${[1].map((face) => html`<${Die} face=${face} lok="big" />`) /* lok */}
    <${Die}
      look="big"
      face=${"six" /* string */}
    />
  </p>`,
];
"""


def check(folder, sources):
    if not (shutil.which("node") and (ROOT / "node_modules").exists()):
        pytest.skip("the type check needs Node, and `npm ci`")
    (folder / PAGE).parent.mkdir(parents=True)
    for name, source in sources.items():
        (folder / PAGE).with_name(name).write_text(source, encoding="utf-8")
    command = ["node", ROOT / "scripts" / "check-client.js", folder]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("back", "refused"),
    [
        ('import "./a.js";', True),
        ('export { a } from "./a.js";', True),
        ('export const c = () => import("./a.js");', True),
        ('/** @type {typeof import("./a.js").a} */\nexport const c = 1;', False),
    ],
)
def test_an_import_circle_is_refused_unless_it_is_only_of_types(tmp_path, back, refused):
    sources = {"a.js": 'import "./b.js";\nexport const a = 1;', "b.js": 'import "./c.js";'}
    run = check(tmp_path, sources | {"c.js": back})
    assert run.returncode == refused, run.stdout
    assert re.findall(r"(\w)\.js", run.stdout) == list("abca" * refused)


def test_a_misspelt_missing_or_mistyped_prop_is_refused_at_its_line(tmp_path):
    run = check(tmp_path, {"page.js": SOURCE})

    errors = re.findall(r"^(\S+)\((\d+),\d+\): error (.*)", run.stdout, re.M)
    expected = {
        number: mark[1]
        for number, line in enumerate(SOURCE.splitlines(), 1)
        if (mark := re.search(r"(?:// |/\* )(\w+)", line))
    }
    assert run.returncode != 0
    assert [(file, int(line)) for file, line, _ in errors] == [(PAGE, line) for line in expected]
    for _, line, words in errors:
        assert expected[int(line)] in words
