"""The client uses nothing that iOS 15.4 lacks. `tsconfig.json` bars what came after ES2022."""

import re

import pytest

from bluffhouse.server.api.bundles import COMMENT
from bluffhouse.server.api.client_files import client_files

# A pattern, an example of what it finds, and what to use instead.
BARRED = {
    ".css": [
        (r"@container|^\s*container(-\w+)?:", "@container (top: 0)", "useBoardSize, or @media"),
        (r"\dcq([whib]|min|max)\b", "top: 2cqh", "--bw and --bh"),
        (r"@media[^{]*[<>]", "@media (width >= 600px)", "min-width and max-width"),
        (r"color-mix\(|light-dark\(|\(from ", "color-mix(in srgb)", "--seat-pale, or opacity"),
        (r"(?<!hidden;\n)^ *overflow(-[xy])?: clip", "overflow: clip", "`hidden` before it"),
        (r"^ *&|^ +[\w-]+: .*;\n+ +[^\n;}]*\{$", "a {\n  top: 0;\n  b {", "no nesting"),
        (r"subgrid|offset-path|\dr?lh\b|\blinear\(", "height: 2lh", "nothing"),
        (r"@property|@starting-style|@scope", "@scope (a)", "nothing"),
        (r":modal|:user-(in)?valid|:popover-open", "a:modal", "nothing"),
        (
            r"(?<!-webkit-)\b(user-select|backdrop-filter):",
            "user-select: all;",
            "its -webkit- twin on the line before",
        ),
    ],
    ".js": [
        (r"\(\?<[=!]", "/(?<=a)b/", "no lookbehind"),
        (r"\bstatic \{", "static {", "no static block"),
        (r"\dcq[wh]\b|color-mix\(", "2cqw", "--bw and --bh"),
        (r"\b(inert|popover)=|\.(inert|showPopover)\b", "<p inert=${on}>", "a Dialog"),
        (r"\.(requestSubmit|checkVisibility|randomUUID)\(", "it.requestSubmit()", "nothing"),
        (r"AbortSignal\.(timeout|any)|requestIdleCallback", "AbortSignal.timeout", "setTimeout"),
        (r"startViewTransition|[sS]crollend|OffscreenCanvas", "scrollend", "nothing"),
        (r"import\.meta|^(const \w+ = )?await ", "await ready;", "nothing: modules are joined"),
    ],
}
WITH_TWIN = re.compile(r"-webkit-([\w-]+: [^;]+;)\s*\1")


def barred_in(suffix, text):
    text = WITH_TWIN.sub("", COMMENT.sub("", text))
    return [
        f"“{found[0].strip()}”: use {instead}"
        for pattern, _, instead in BARRED.get(suffix, ())
        if (found := re.search(pattern, text, re.M))
    ]


@pytest.mark.parametrize("suffix", BARRED)
def test_no_file_uses_what_is_barred(suffix):
    assert all(barred_in(suffix, example) for _, example, _ in BARRED[suffix])
    faults = [
        f"{name}: {fault}"
        for name, data in client_files().files.items()
        if name.endswith(suffix) and "/vendor/" not in name
        for fault in barred_in(suffix, data.decode().replace("\r\n", "\n"))
    ]
    assert not faults, "\n".join(faults)
