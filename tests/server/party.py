"""Looking at a table, and asking for a seat at it."""

from tests.server.harness import Player, ok, wait_for


def table(player):
    return player.get()["table"]


def wins(player):
    return [seat["wins"] for seat in table(player)["seats"]]


def notices(socket):
    prefix = "server.notice."
    return [e["key"].removeprefix(prefix) for e in socket.events if e["key"].startswith(prefix)]


def ask(player, name, **more):
    """The asker, and the route of their request."""
    asked = ok(player.spectator().post("/requests", name=name, **more))
    return Player(player.server, player.table, asked["token"]), f"/requests/{asked['id']}"


def wait_until_gone(host, seat):
    wait_for(lambda: table(host)["seats"][seat]["takeable"])
