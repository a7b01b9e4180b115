"""Telling which older encoding a file is in: Big5, GBK or the Western code page.

Files here are too short for statistics. So a reading counts only if all of it is ordinary text in
its encoding, and the reader's language settles what is left.
"""

import re

from bluffhouse.locales import about

WESTERN = "cp1252"
# An accented letter or two within a word, or a mark of punctuation on its own.
WESTERN_TEXT = re.compile(
    r"(?:[\x00-\x7f]|[À-ÖØ-öø-ÿŠšŒœŽž]{1,2}(?![^\x00-\x7f‘’“”»…])|[‘’“”«»–—…€£°·¿¡\xa0])*+"
)
ORDINARY = {
    "cp950": re.compile(
        rb"(?:[\x00-\x7f]|[\xa1-\xc6][\x40-\x7e\xa1-\xfe])*+"
    ),  # Big5's first level
    "gb18030": re.compile(rb"(?:[\x00-\x7f]|[\xa1-\xa3\xb0-\xf7][\xa1-\xfe])*+"),  # GB 2312
}


def guess_code_page(data: bytes, lang: str) -> str | None:
    readable = [encoding for encoding in (*ORDINARY, WESTERN) if _decodes(data, encoding)]
    ordinary = [encoding for encoding in readable if _is_ordinary(data, encoding)]
    if len(ordinary) == 1:
        return ordinary[0]
    own = about(lang)["language.code-page"]
    # Nearly any bytes can be read as Western, so that alone proves nothing.
    return own if own in (ordinary or set(readable) - {WESTERN}) else None


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _is_ordinary(data: bytes, encoding: str) -> bool:
    if encoding == WESTERN:
        return bool(WESTERN_TEXT.fullmatch(data.decode(WESTERN)))
    return bool(ORDINARY[encoding].fullmatch(data))
