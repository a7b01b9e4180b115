"""What `bluffhouse serve` prints: where it is, and the link for friends whenever that changes."""

import io
import sys

from bluffhouse.server.settings import Settings
from bluffhouse.server.sharing import Sharing, serve_command
from bluffhouse.terminal.language import say

# Theme colours could be anything, and many phones cannot read an inverted code.
WHITE_ON_BLACK = "color(231) on color(16)"


def greet(settings: Settings, sharing: Sharing, database: str, wants_lan: bool) -> None:
    print(say("server.serving", url=sharing.local_url))
    print(say("server.kept-in", database=database))
    if settings.share:
        print(say("server.tunnel.starting"))
    elif link := sharing.public_url or sharing.lan_url:
        show_link(settings, link, wants_lan)
    elif wants_lan:
        print(say("server.no-network"))
    else:
        print(say("server.only-here", command=serve_command()))
    print(say("server.how-to-stop"), flush=True)


def show_link(settings: Settings, link: str, with_qr_code: bool) -> None:
    public = settings.share or settings.public_url
    print(say("server.share" if public else "server.share-lan", url=link))
    if with_qr_code:
        print_qr_code(link)
    if not settings.public_url:
        print(say("server.tunnel.notice" if public else "server.nobody-can-join"))
    sys.stdout.flush()


def print_qr_code(text: str) -> None:
    import segno
    from rich.console import Console

    drawn = io.StringIO()
    segno.make(text, micro=False).terminal(
        drawn, compact=True, border=2
    )  # it draws the light cells
    console = Console(force_terminal=True, color_system="256", no_color=False, soft_wrap=True)
    for line in drawn.getvalue().splitlines():
        console.print(line, style=WHITE_ON_BLACK, highlight=False)
