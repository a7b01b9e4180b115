import pytest

from bluffhouse.server.api import bundles


def test_a_script_holds_its_imports_first_and_leaves_late_ones_out():
    sources = {
        "web/a.js": 'import { b } from "./kit/b.js";\n// gone\nimport("./late.js");',
        "web/kit/b.js": 'import "../c.js";\nexport const b = 1;',
        "web/c.js": "",
    }
    assert list(bundles.modules_for("web/a.js", sources)) == [
        "web/c.js",
        "web/kit/b.js",
        "web/a.js",
    ]
    script = bundles.script("web/a.js", sources, loaded={"web/c.js"})
    assert 'bluffhouse.load("web/late.js")' in script
    assert 'define("web/c.js"' not in script and "gone" not in script


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("export let count = 0;", "export let"),
        ('export * from "./b.js";', r"export \*"),
        ('import "./b.js";', "a.js → b.js → a.js"),
    ],
)
def test_what_would_behave_differently_when_joined_is_refused(source, complaint):
    with pytest.raises(ValueError, match=complaint):
        bundles.script("a.js", {"a.js": source, "b.js": 'import "./a.js";'})


def test_a_sheet_holds_its_imports_and_still_finds_their_images():
    sources = {
        "one/board.css": '@import "../shared/cups.css";\nb { top: 0 }',
        "shared/cups.css": '/* Cups. */\na { background: url("cup.svg") }\n',
    }
    assert bundles.style_sheet("one/board.css", sources) == (
        'a { background: url("../shared/cup.svg") }\nb { top: 0 }'
    )
