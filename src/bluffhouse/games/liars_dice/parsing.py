"""Reading moves as people type them, in English or Chinese, and the chance steps of a record."""

import re
from functools import lru_cache

from bluffhouse.core.errors import UnreadableMove, excerpt
from bluffhouse.core.text_input import fold
from bluffhouse.games.liars_dice.moves import (
    CALZA,
    CHALLENGE,
    STAR,
    Bid,
    Dice,
    Move,
    Outcome,
    Reveal,
    Roll,
    Start,
)

CALLS: dict[str, Move] = {
    **dict.fromkeys(("challenge", "liar", "bluff", "call", "doubt", "dudo", "c", "l"), CHALLENGE),
    **dict.fromkeys(("挑戰", "吹牛", "抓", "開"), CHALLENGE),
    **dict.fromkeys(("calza", "exact", "spot on", "正好", "正好猜對"), CALZA),
}
ENGLISH_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
CHINESE_DIGITS = "一二三四五六七八九"

STAR_WORD = re.compile(r"stars?|星星?|[★☆⭐]\ufe0f?")
ENGLISH_NUMBER = re.compile(rf"\b({'|'.join(ENGLISH_NUMBERS)})(?=(?:e?s)?\b)")
CHINESE_NUMBER = re.compile(rf"([{CHINESE_DIGITS}])?十([{CHINESE_DIGITS}])?|[{CHINESE_DIGITS}]")
BID = re.compile(
    r"(?:(?:bid|raise|b|加注|喊|叫) ?)?(\d{1,4})"
    r"(?: ?[x×✕*,個个顆] ?| |(?=\*))(\d|\*)(?:'?e?s|點)?"
)
REVEAL = re.compile(r"(?:reveal|re-?roll|show|重骰|亮骰|亮)([\d*, 、]*)")
START = re.compile(r"start (\d{1,4})")
ROLL = re.compile(r"roll (\d{1,4}) ([\d* ]+)")


@lru_cache(maxsize=1024)
def _read_folded(text: str) -> Move | None:
    if text in CALLS:
        return CALLS[text]
    text = _in_digits(text)
    if bid := BID.fullmatch(text):
        return Bid(int(bid[1]), _face(bid[2]))
    if reveal := REVEAL.fullmatch(text):
        return Reveal(read_dice(reveal[1]))
    return None


def read_move(text: str) -> Move:
    move = _read_folded(fold(text).rstrip("!.。 "))
    if move is None:
        raise UnreadableMove("liars-dice.unreadable", text=excerpt(text.strip()))
    return move


def read_outcome(text: str) -> Outcome:
    text = fold(text)
    if start := START.fullmatch(text):
        return Start(int(start[1]))
    if roll := ROLL.fullmatch(text):
        return Roll(int(roll[1]), read_dice(roll[2]))
    raise UnreadableMove("core.not-a-step")


def read_dice(text: str) -> Dice:
    """Dice such as `1335*` or `5, 3, star`, in any order."""
    return tuple(sorted(_face(char) for char in _in_digits(fold(text)) if char not in ", 、"))


def _face(char: str) -> int:
    if char not in "12345*":
        raise UnreadableMove("liars-dice.no-such-face", face=excerpt(char))
    return STAR if char == "*" else int(char)


def _in_digits(text: str) -> str:
    text = STAR_WORD.sub("*", text)
    text = ENGLISH_NUMBER.sub(lambda word: str(ENGLISH_NUMBERS.index(word[1]) + 1), text)
    return CHINESE_NUMBER.sub(_chinese_number, text.replace("兩", "二"))


def _chinese_number(number: re.Match[str]) -> str:
    if "十" not in number[0]:
        return str(CHINESE_DIGITS.index(number[0]) + 1)
    tens = CHINESE_DIGITS.index(number[1] or "一") + 1
    return str(10 * tens + (CHINESE_DIGITS.index(number[2]) + 1 if number[2] else 0))
