"""A club on a real server, and its people."""

from tests.server.harness import DICE, Player, ok


class Club:
    def __init__(self, server, names, **more):
        made = ok(server.http.post("/api/clubs", json={"name": "Tuesday Club", **more}))
        self.server, self.id, self.key = server, made["club"], made["key"]
        self.tokens = {
            name: ok(self.call("POST", "/members", name=name))["token"] for name in names
        }

    def call(self, method, path, token=None, via=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"/api/clubs/{self.id}{path}"
        return (via or self.server).http.request(method, url, headers=headers, json=body or None)

    def organise(self, method, path, **body):
        return self.call(method, path, self.key, **body)

    def get(self, token=None):
        """With its `members`, as the page puts them together."""
        club = ok(self.call("GET", "", token))
        seats = {id: table["id"] for table in club["tables"] for id in table["members"]}
        club["members"] = [
            {"id": id, "name": name, "here": id in club["here"], "table": seats.get(id)}
            for id, name in self.names().items()
        ]
        return club

    def names(self):
        return {int(id): name for id, name in ok(self.call("GET", "/members"))["names"].items()}

    def id_of(self, name):
        return next(member["id"] for member in self.get()["members"] if member["name"] == name)

    def deal(self, game=DICE, **more):
        ok(self.organise("POST", "/deal", game=game, **more))
        return self.get()["tables"]

    def standings(self, season=None):
        query = f"?season={season}" if season else ""
        rows, names = ok(self.call("GET", f"/standings{query}"))["rows"], self.names()
        return [row | {"name": names[row["member"]]} for row in rows]

    def spectator(self, table):
        return Player(self.server, table["id"], None, None)

    def names_at(self, table):
        return [seat["name"] for seat in self.spectator(table).get()["table"]["seats"]]

    def players(self, table):
        """By seat."""
        names = enumerate(self.names_at(table))
        return [Player(self.server, table["id"], self.tokens[name], seat) for seat, name in names]

    def play(self, table):
        """Finish a dice game quickly, by the highest bid and a challenge. Returns who won."""
        players, watcher = self.players(table), self.spectator(table)
        while not (seen := watcher.get())["finished"]:
            player = players[seen["waiting"][0]]
            own = player.get()
            ok(player.move(own["legal"][-1], own["turn"]))
        return self.names_at(table)[seen["view"]["winner"]]
