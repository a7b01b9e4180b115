"""The study board's routes."""

from typing import Any

from bluffhouse.core.registry import load_spec
from bluffhouse.core.study import StudyPosition
from bluffhouse.routes import bodies, jobs
from bluffhouse.routes.call import Call
from bluffhouse.routes.declaring import Routes
from bluffhouse.table import operations
from bluffhouse.table.errors import Refusal
from bluffhouse.table.tokens import new_token

routes = Routes("/study")


@routes("POST", "", costly=True)
async def study_position(call: Call, body: StudyPosition) -> Any:
    return await call.ask_expert(_studied(body), jobs.study, body)


@routes("POST", "/table", costly=True)
async def play_on(call: Call, body: bodies.PlayOn) -> bodies.Created:
    position, token = body["position"], new_token()
    game, players = _studied(position), len(position["scores"])
    steps = await call.ask_expert(game, jobs.deal, position)
    wanted = {"players": players, "options": position["options"], "level": "expert", "start": True}
    set_up = operations.plain_table(token, body["name"], wanted, call.language, steps)
    table = await call.create_table(game, players, set_up, body.get("passphrase"))
    return {"table": table.id, "seat": 0, "token": token}


def _studied(position: StudyPosition) -> str:
    if load_spec(position["game"]).study is None:
        raise Refusal(404, "study.no-board")
    return position["game"]
