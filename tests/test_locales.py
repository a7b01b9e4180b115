import re
from collections import Counter
from pathlib import Path

import bluffhouse
from bluffhouse.locales import LANGUAGES, PLACEHOLDER, areas, catalogue, match_language, say

SOURCE = Path(bluffhouse.__file__).parent


def placeholders(template):
    """A plural's count need not be shown, and Chinese has no plurals."""
    return {
        (name, prefix) for name, prefix, *forms in PLACEHOLDER.findall(template) if not any(forms)
    }


def test_both_languages_have_the_same_messages_and_placeholders():
    english, chinese = map(catalogue, LANGUAGES)
    assert english.keys() == chinese.keys()
    assert [
        key for key in english if placeholders(english[key]) != placeholders(chinese[key])
    ] == []
    assert all(english.values()) and all(chinese.values())


def test_no_key_is_in_two_files():
    keys = Counter(key for area in areas("en").values() for key in area)
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_key_that_the_code_spells_out_exists():
    call = re.compile(
        r"""\b(?:say|t|Message|Event|\w+Error|\w+Move|OutOfTurn|BadOption)\(\s*"([\w-]+\.[\w.-]+)"[,)]"""
    )
    files = [file for file in SOURCE.rglob("*") if file.suffix in (".py", ".js")]
    used = {key for file in files for key in call.findall(file.read_text(encoding="utf-8"))}
    assert len(used) > 300
    assert used - catalogue("en").keys() == set()


def test_arguments_stay_text():
    said = say("core.out-of-turn", {"seats": [0, 1]}, "en", ["{seats}", "\\1"])
    assert said.endswith("waiting for {seats}, \\1.")


def test_language_tags():
    tags = ["zh_TW.UTF-8", "zh-Hant", "Chinese (Traditional)_Taiwan", "en_GB", "fr"]
    assert list(map(match_language, tags)) == ["zh-TW", "zh-TW", "zh-TW", "en", None]
