"""A stand-in for cloudflared, which connects to nothing.

Its lines follow cmd/cloudflared/tunnel/quick_tunnel.go and connection/observer.go. Each run takes
the next word of the file `plan` beside it, and notes its arguments in `run-PID`.
"""

import json
import os
import sys
import time
from pathlib import Path

folder = Path(__file__).parent
number = len([*folder.glob("run-*")])
(folder / f"run-{os.getpid()}").write_text(json.dumps(sys.argv[1:]), encoding="utf-8")
fate = (folder / "plan").read_text(encoding="utf-8").split()[number]


def log(level, text):
    print(f"2025-01-01T12:00:00Z {level} {text}", file=sys.stderr, flush=True)


log("INF", "Terms of Use (https://www.cloudflare.com/website-terms/)")
log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
if fate == "offline":
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no host')
heading = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
edge = f"+{'-' * (len(heading) + 4)}+"
link = f"https://stand-in-{number}.trycloudflare.com".ljust(len(heading))
for line in (edge, f"|  {heading}  |", f"|  {link}  |", edge):
    log("INF", line)
if fate == "blocked":
    log("ERR", 'Failed to dial a quic connection error="timeout" connIndex=0')
else:
    log("INF", "Registered tunnel connection connIndex=0 event=0 location=tpe01 protocol=quic")
while not (folder / f"forget-{os.getpid()}").exists():
    time.sleep(0.05)
log("ERR", 'Register tunnel error from server side error="Unauthorized: Tunnel not found"')
time.sleep(3600)
