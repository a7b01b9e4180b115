"""Records to coach."""

import json
from random import Random

from bluffhouse import Match, make_bot
from bluffhouse.bots.driver import next_move
from bluffhouse.locales import LANGUAGES, say

NAMES = ["Ann", "小白", "Cy", "Di", "Ed", "Flo"]


def dice_record(*steps, players=2, **options):
    names = NAMES[:players]
    return {"format": 1, "game": "liars-dice", "players": names, "options": options, "steps": steps}


def play(game, levels, options, seed, watch=lambda match: None):
    match = Match(game, options=options, seed=seed, names=NAMES[: len(levels)])
    bots = {seat: make_bot(game, level, seed + seat) for seat, level in enumerate(levels)}
    rng = Random(seed)
    while not match.finished:
        watch(match)
        match.play(*next_move(match, bots, rng))
    return match


def words(message):
    """A message in English, once it has been through JSON and every language."""
    message = json.loads(json.dumps(message))
    return [say(message["key"], message["args"], lang, NAMES) for lang in LANGUAGES][0]  # noqa: RUF015
