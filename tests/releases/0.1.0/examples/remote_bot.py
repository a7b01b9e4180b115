"""Join a table and play at random: python remote_bot.py http://127.0.0.1:8000/t/TABLE"""

import json
import random
import sys
from urllib.request import urlopen

from websockets.sync.client import connect

table = sys.argv[1].replace("/t/", "/api/tables/")
with urlopen(f"{table}/seats", json.dumps({"name": "Robo"}).encode()) as answer:
    me = json.load(answer)

with connect(table.replace("http", "ws", 1) + "/live") as socket:
    socket.send(json.dumps({"token": me["token"], "since": 0}))
    for message in map(json.loads, socket):
        if message["type"] != "state":
            continue
        if message["finished"]:
            print("I won" if message["view"]["winner"] == me["seat"] else "I lost")
            break
        if message["legal"] and me["seat"] in message["view"]["to_move"]:
            move = random.choice(message["legal"])
            socket.send(json.dumps({"turn": message["turn"], "move": move}))
