"""Chat and quick phrases. They are notices, so they are stored and sent as every other one is."""

from typing import Literal

from bluffhouse.core.names import clean_line
from bluffhouse.table.draft import Draft
from bluffhouse.table.errors import Refusal

LONGEST_LINE = 200
MOST_IN_GAME = 300  # from one person, so that nobody can grow a table's history without end
TALK_KEYS = ("server.notice.chat", "server.notice.phrase")

# Each reader gets `server.phrase.<id>` in their own language.
Phrase = Literal[
    "bluff", "dare", "nice", "doubt", "laugh", "wow",
    "think", "oops", "hurry", "again", "good-game", "ready",
]  # fmt: skip


def say(draft: Draft, text: str | None, phrase: Phrase | None) -> None:
    person, (seat, _) = draft.person, draft.own_seat()
    if not draft.setup.chat:
        raise Refusal(409, "server.chat-off")
    said = (it.args.get("person") for it in draft.ledger.notices() if it.key in TALK_KEYS)
    if sum(speaker == person.id for speaker in said) >= MOST_IN_GAME:
        raise Refusal(409, "server.limit.talked", most=MOST_IN_GAME)
    if text is not None and phrase is None:
        draft.tell("chat", person, seat=seat, text=clean_line(text, "server.chat", LONGEST_LINE))
    elif text is None and phrase is not None:
        draft.tell("phrase", person, seat=seat, phrase=phrase)
    else:
        raise Refusal(422, "server.chat.either")
