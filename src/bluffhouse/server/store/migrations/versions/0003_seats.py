"""Who made each move, and setups in which a seat has one holder and wins go with people."""

import json
from collections import Counter
from itertools import count
from typing import Any

import sqlalchemy as sa
from alembic import op

from bluffhouse.bots import bot_names
from bluffhouse.core.names import name_key
from bluffhouse.locales import say

revision = "0003"
down_revision = "0002"

BOTS_MOVES = """UPDATE changes SET mover = 0 WHERE steps != '' AND (notices LIKE '%.timeout"%'
    OR notices LIKE '%.skipped"%' OR notices LIKE '%.ended"%')"""
# The setups that are read for their own sake: each game's first finished one, and the latest.
SETUPS = """SELECT version, setup FROM changes WHERE table_id = :id AND version IN (
    SELECT min(version) FROM changes WHERE table_id = :id AND setup LIKE '%"status":"finished"%'
    GROUP BY number
    UNION SELECT max(version) FROM changes WHERE table_id = :id AND setup IS NOT NULL
) ORDER BY version"""
LAST_VERSION = "SELECT max(version) FROM changes WHERE table_id = :id"
REPLACE_SETUP = "UPDATE changes SET setup = :setup WHERE table_id = :id AND version = :version"


def upgrade() -> None:
    op.add_column("changes", sa.Column("mover", sa.Integer))
    run = op.get_bind().execute
    run(sa.text(BOTS_MOVES))
    clubs = run(sa.text("SELECT id, state FROM clubs"))
    organisers = {id: json.loads(state)["organiser"] for id, state in clubs}
    for id in run(sa.text("SELECT id FROM tables")).scalars().all():
        last_version = run(sa.text(LAST_VERSION), {"id": id}).scalar_one()
        players: dict[int, list[int | None]] = {}  # by game, who held each seat at its end
        for version, text in run(sa.text(SETUPS), {"id": id}).all():
            try:
                setup = json.loads(text)
                if setup["status"] == "finished" and setup["number"] not in players:
                    players[setup["number"]] = [seat.get("person") for seat in setup["seats"]]
                _upgrade_wins(setup)
                _name_players(setup, players)
                _upgrade_seats(setup, last_version)
                _upgrade_host(setup, organisers)
            except (ValueError, LookupError, TypeError, AttributeError):
                continue  # a damaged table says so when it is opened, and stops no other
            text = json.dumps(setup, ensure_ascii=False, separators=(",", ":"))
            run(sa.text(REPLACE_SETUP), {"setup": text, "id": id, "version": version})


def _upgrade_wins(setup: dict[str, Any]) -> None:
    """Wins were kept by name, and in the first release with each person and bot."""
    seats, results = [*filter(None, setup["seats"])], setup["results"]
    wins = setup.pop("wins", {})
    for winner in (*setup["people"], *seats):
        key = name_key(winner["name"])
        wins[key] = max(wins.get(key, 0), winner.pop("wins", 0))
    owners = {
        name_key(it["name"]): f"#{it['id']}" for it in setup["people"] if not it.get("asking")
    }
    for seat in seats:
        owners[name_key(seat["name"])] = (
            f"#{seat['person']}" if seat.get("person") else seat["name"]
        )
    for result in results:
        result["winner"] = result["winner"] if result.get("counted", True) else None
    setup["earlier_wins"] = {
        owners[key]: won for key, won in wins.items() if won > 0 and key in owners
    }


def _name_players(setup: dict[str, Any], players: dict[int, list[int | None]]) -> None:
    """A result that says who played counts as a win, so that win is taken off the stored tally.

    An entry goes below zero if the win had followed its name to another id. No total changes.
    """
    wins = Counter(setup["earlier_wins"])
    for result in setup["results"]:
        result["players"] = players.get(result["number"], [None] * len(result["names"]))
        if (seat := result["winner"]) is not None:
            person = result["players"][seat]
            wins[f"#{person}" if person else result["names"][seat]] -= 1
    setup["earlier_wins"] = {key: won for key, won in wins.items() if won}


def _upgrade_seats(setup: dict[str, Any], last_version: int) -> None:
    seats, own_names = setup["seats"], bot_names(setup.get("language", "en"))
    reseated = setup.pop("reseated", 0)
    latecomers = {it["id"] for it in setup["people"] if it.get("latecomer")}
    for seat in filter(None, seats):
        if seat.pop("from_round", None):  # its holder waits for the next deal
            seat["since"] = last_version
            del seat["bot"]
        elif seat.get("person") in latecomers and setup["status"] == "playing":
            seat["since"] = reseated
        elif not seat.get("person") and seat["name"].split()[0] not in own_names:  # a leaver's name
            taken = {name_key(it["name"]) for it in seats if it}
            names = (f"{name} {n}".removesuffix(" 1") for n in count(1) for name in own_names)
            seat["name"] = next(name for name in names if name_key(name) not in taken)
    seated = {seat["person"] for seat in seats if seat and seat.get("person")}
    setup["solo"] = len(seated) == 1
    for person in setup["people"]:
        wanted, lost = (person.pop(it, None) for it in ("wants", "reclaim"))
        if person.pop("asking", False):
            claimed = wanted is not None and seats[wanted]
            claims = (
                claimed.get("person") if claimed and claimed["name"] == person["name"] else None
            )
            person["request"] = {"origin": person.pop("origin", ""), "claims": claims}
        elif lost is not None and seats[lost]:
            for holder in setup["people"] if setup.get("club") else ():  # the same member
                if holder["id"] == seats[lost].get("person"):
                    holder.setdefault("was", []).append(person["id"])
            other = {"other": seats[lost]["name"]}
            person["parting"] = {"key": "server.parted.replaced", "args": other}
        for dropped in ("seen_by", "latecomer"):
            person.pop(dropped, None)


def _upgrade_host(setup: dict[str, Any], organisers: dict[str, str]) -> None:
    if absent := setup.pop("absent_host", None):
        setup["host"], setup["deputy"] = absent, setup["host"]
    if setup.get("club"):
        setup["host"] = setup["deputy"] = None
        if digest := organisers.get(setup["club"]):
            setup["host"], setup["next_id"] = setup["next_id"], setup["next_id"] + 1
            name = say("server.organiser", lang=setup["language"])
            setup["people"].append({"id": setup["host"], "digest": digest, "name": name})
