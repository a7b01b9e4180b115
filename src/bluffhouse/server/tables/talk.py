"""Chat and quick phrases. They are notices, so they are stored and sent as every other one is."""

from typing import Literal

from bluffhouse.core.names import clean_line
from bluffhouse.server.errors import Refusal
from bluffhouse.server.tables.draft import Draft

LONGEST_LINE = 200
MOST_IN_GAME = 300  # from one person, so that nobody can grow a table's history without end

# Each reader gets `server.phrase.<id>` in their own language.
Phrase = Literal[
    "bluff", "dare", "nice", "doubt", "laugh", "wow",
    "think", "oops", "hurry", "again", "good-game", "ready",
]  # fmt: skip


def say(draft: Draft, text: str | None, phrase: Phrase | None) -> None:
    seat, person = draft.seat(), draft.person()
    if not draft.setup.chat:
        raise Refusal(409, "server.chat-off")
    if (
        sum(notice.args.get("person") == person.id for notice in draft.ledger.notices())
        >= MOST_IN_GAME
    ):
        raise Refusal(409, "server.limit.talked", most=MOST_IN_GAME)
    speaker = {"seat": seat, "person": person.id, "name": person.name}
    if text is not None and phrase is None:
        draft.tell("chat", **speaker, text=clean_line(text, "server.chat", LONGEST_LINE))
    elif text is None and phrase is not None:
        draft.tell("phrase", **speaker, phrase=phrase)
    else:
        raise Refusal(422, "server.chat.either")
