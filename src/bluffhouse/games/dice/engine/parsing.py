"""Reading moves as people type them, in any language, and the chance steps of a record.

The words come from each game's `typed` messages.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from bluffhouse.core.errors import UnreadableMove, excerpt
from bluffhouse.core.text_input import fold
from bluffhouse.games.dice.rules.moves import Dice, Move, Outcome, Start, Suit
from bluffhouse.games.dice.rules.rule_set import RuleSet
from bluffhouse.locales import typed_words

START = re.compile(r"start (\d{1,4})(?: with((?: \d{1,4})+)( palifico)?)?")
MOST_WORDS = 7  # in one move, as in "reveal 1 2 3 4 5 5"
ROLL = re.compile(r"roll (\d{1,4}) ([\d* ]+)")


def _either(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


class _Reader:
    def __init__(self, rules: type[RuleSet]) -> None:
        def words(name: str) -> tuple[str, ...]:
            return typed_words(f"{rules.GAME}.typed.{name}")

        def pattern(name: str) -> str:
            return _either(words(name))

        self.rules = rules
        self.calls = {word: call for call in rules.CALLS for word in words(call.WORD)}
        self.wild = re.compile(rf"(?:{pattern('wild')})\ufe0f?")
        self.numbers = {word: n for n in range(1, 11) for word in words(f"number.{n}")}
        # A number is a word, as in "three fours", or characters that join up, like 二十一.
        spelt = _either(word for word in self.numbers if len(word) > 1)
        self.spelt = re.compile(rf"\b({spelt})(?=(?:{pattern('after-face')})?\b)")
        unit = _either(word for word, n in self.numbers.items() if len(word) == 1 and n < 10)
        ten = _either(word for word in words("number.10") if len(word) == 1)
        self.joined = re.compile(rf"({unit})?(?:{ten})({unit})?|({unit})")
        # The mark of a pure bid may go on either side of the face; a wild one needs none.
        before = after = ""
        if any(suit.zhai for suit in rules.SUITS):
            before = rf"(?:(?P<pure>{pattern('zhai')}) ?)?"
            after = rf"(?(pure)|(?: ?(?:(?P<zhai>{pattern('zhai')})|{pattern('fly')}))?)"
        times = rf"(?: ?(?:[×✕*,]|{pattern('times')}) ?| |(?=\*))"
        self.bid = re.compile(
            rf"(?:(?:{pattern('bid')}) ?)?(?P<count>\d{{1,4}}){times}"
            rf"{before}(?P<face>\d|\*)(?:{pattern('after-face')})?{after}"
        )
        self.reveal = rf"(?:{pattern('reveal')})([\d*, 、]*)" if rules.REVEAL else ""

    def move(self, text: str) -> Move | None:
        if text in self.calls:
            return self.calls[text]
        text = self._in_digits(text)
        if bid := self.bid.fullmatch(text):
            parts = bid.groupdict()
            suit = Suit(self._face(bid["face"]), bool(parts.get("pure") or parts.get("zhai")))
            return self.rules.bid(int(bid["count"]), suit)
        if self.rules.REVEAL and (reveal := re.fullmatch(self.reveal, text)):
            return self.rules.REVEAL(self.dice(reveal[1]))
        return None

    def dice(self, text: str) -> Dice:
        signs = self._in_digits(fold(text))
        return tuple(sorted(self._face(sign) for sign in signs if sign not in ", 、"))

    def _face(self, sign: str) -> int:
        face = self.rules.BID.SIGNS.find(sign)
        if face < 1:
            raise UnreadableMove(f"{self.rules.GAME}.no-such-face", face=excerpt(sign))
        return face

    def _in_digits(self, text: str) -> str:
        text = self.wild.sub(self.rules.spell((self.rules.WILD,)), text)
        text = self.spelt.sub(lambda word: str(self.numbers[word[1]]), text)
        return self.joined.sub(self._joined_number, text)

    def _joined_number(self, number: re.Match[str]) -> str:
        tens, units, alone = (self.numbers.get(word, 0) for word in number.groups(""))
        return str(alone or 10 * (tens or 1) + units)


_reader = cache(_Reader)


@lru_cache(maxsize=2048)
def _read_folded(rules: type[RuleSet], text: str) -> Move | None:
    return _reader(rules).move(text)


def read_move(rules: type[RuleSet], text: str) -> Move:
    move = _read_folded(rules, fold(text).rstrip("!.。 "))
    if move is None:
        raise UnreadableMove(f"{rules.GAME}.unreadable", text=excerpt(text.strip()))
    return move


def split_moves(rules: type[RuleSet], text: str) -> list[str]:
    """Moves typed one after another, such as `2x3, 3x3` or `two threes three fives`.

    What is no move stays in the list, to be refused when it is read.
    """
    moves = []
    for words in map(str.split, re.split("[,;、]", fold(text))):
        while words:
            runs = [" ".join(words[:length]) for length in range(MOST_WORDS, 0, -1)]
            moves.append(next((run for run in runs if _is_move(rules, run)), words[0]))
            del words[: moves[-1].count(" ") + 1]
    return moves


def _is_move(rules: type[RuleSet], text: str) -> bool:
    try:
        return _read_folded(rules, text) is not None
    except UnreadableMove:
        return False


def read_outcome(rules: type[RuleSet], text: str) -> Outcome:
    text = fold(text)
    if start := START.fullmatch(text):
        return Start(int(start[1]), tuple(map(int, (start[2] or "").split())), bool(start[3]))
    if roll := ROLL.fullmatch(text):
        return rules.ROLL(int(roll[1]), read_dice(rules, roll[2]))
    raise UnreadableMove("core.not-a-step")


def read_dice(rules: type[RuleSet], text: str) -> Dice:
    """Dice such as `1335*` or `5, 3, star`, in any order."""
    return _reader(rules).dice(text)
