"""A club's evening, and the big screen."""

import re

from playwright.sync_api import expect

from tests.browser.checks import LAN_NAME, LAPTOP, NARROW, button, dialog, inspect, screenshot
from tests.server.clubs import Club
from tests.server.harness import DICE, WEATHER, ok, play_out

TV = (1920, 1080)
NAMES = [
    "Ann",
    "Bo",
    "小白",
    "小美",
    "Dee",
    "Eve",
    "Fay",
    "Gus",
    "Hal",
    "Ivy",
    "Jo",
    "Maximiliana Fitzgerald",
]
AT_TABLE, AT_CLUB = re.compile(r"/t/\w{24}$"), re.compile(r"/c/\w{24}$")


def kept(page):
    """What a browser holds of its one club."""
    return next(iter(page.evaluate("JSON.parse(localStorage['bluffhouse.clubs'])").items()))


def join(page, club, name):
    page.get_by_label(re.compile("Your name", re.I)).fill(name)
    button(page, "Join").click()
    expect(page.get_by_role("heading", name=f"Hello, {name}")).to_be_visible()
    club.tokens[name] = kept(page)[1]["token"]


def table_of(page, club):
    expect(page).to_have_url(AT_TABLE)
    return next(table for table in club.get()["tables"] if page.url.endswith(table["id"]))


def test_an_evening_of_fourteen_with_two_deals_a_latecomer_and_a_restart(visit, server):
    """Three people have browsers of their own, and the others' phones speak to the API."""
    organiser = visit()
    organiser.get_by_role("link", name="Start a club").click()
    organiser.get_by_label("The club's name").fill("Tuesday <Club>")
    inspect(organiser, "club-new")
    button(organiser, "Start the club").click()
    expect(organiser).to_have_url(AT_CLUB)
    club = Club(server, "")
    club.id, membership = kept(organiser)
    club.key = membership["key"]
    club.tokens = {name: ok(club.call("POST", "/members", name=name))["token"] for name in NAMES}
    join(organiser, club, "Olga")
    guest = visit(f"/j/{club.get()['code']}", size=NARROW)
    expect(button(guest, "小白")).to_be_visible()
    inspect(guest, "club-who")
    join(guest, club, "Kai")

    button(organiser, "Deal 14 into 3 tables").dblclick()
    assert "Olga" in club.names_at(table_of(organiser, club))
    tables = club.get()["tables"]
    assert [len(table["members"]) for table in tables] == [5, 5, 4]
    assert "Kai" in club.names_at(table_of(guest, club))
    latecomer = visit(f"/c/{club.id}")
    join(latecomer, club, "Lee")

    server.kill()
    server.start()
    winners = [club.play(table) for table in tables]
    dialog(organiser).get_by_role("link", name="Back to the club").click()
    expect(organiser.locator(".standings tbody tr")).to_have_count(14)
    assert set(organiser.locator(".standings tbody th").all_inner_texts()[:3]) == set(winners)
    expect(guest).to_have_url(AT_CLUB)  # by itself
    guest.get_by_role("switch", name="Playing tonight").click()

    organiser.get_by_label("By standing").check()
    expect(button(organiser, "Deal 14 into 3 tables")).to_be_visible()
    organiser.get_by_text("3 games, with replays").click()
    inspect(organiser, "club-organiser")
    button(organiser, "Deal 14 into 3 tables").click()
    assert "Lee" in club.names_at(table_of(latecomer, club))
    assert set(winners) - {"Kai"} <= set(club.names_at(club.get()["tables"][0]))
    for table in club.get()["tables"]:
        club.play(table)
    expect(guest.locator(".standings tbody tr")).to_have_count(15)
    expect(guest).to_have_url(AT_CLUB)
    assert sorted(row["games"] for row in club.standings()) == [1, 1, *[2] * 13]
    guest.get_by_text("6 games, with replays").click()
    guest.locator(".club-standings .club-row a").first.click()
    expect(guest).to_have_url(re.compile(r"/replay\?game=1$"))


def test_the_organisers_link_works_at_a_new_address_and_answers_a_claim(visit, server):
    club = Club(server, NAMES)
    for table in club.deal():
        club.play(table)
    club.deal(WEATHER)
    page = visit(f"http://{LAN_NAME}:{server.port}/", size=LAPTOP)
    page.locator(".join-by-code input").fill(f"https://old.example/c/{club.id}#token={club.key}.")
    page.keyboard.press("Enter")
    button(page.locator(".club-names").first, "Bo").click()
    expect(page.get_by_role("status").filter(has_text="Bo is at a table")).to_be_visible()
    expect(page.get_by_role("heading", name="Is it really them?")).to_be_visible()
    assert club.key not in page.url
    inspect(page, "club-laptop")
    button(page, "No").click()
    button(page.locator(".club-names").last, "Ann").click()
    dialog(page).get_by_label("Name", exact=True).fill("Anne")
    inspect(page, "club-member")
    button(page, "Rename").click()
    expect(page.locator(".standings")).to_contain_text("Anne")

    page.set_viewport_size({"width": TV[0], "height": TV[1]})
    page.get_by_role("link", name="Show on a big screen").click()
    expect(page.locator(".screen .board [data-seat]").first).to_be_visible()
    expect(page.locator(".screen .qr img")).to_be_visible()
    expect(page.locator(".screen .standings")).to_contain_text("66.7")
    screenshot(page, "screen-club")


def test_a_big_screen_has_no_secrets_or_controls_and_follows_a_rematch(visit, server):
    host = server.create(DICE, 3, options={"dice": 3})
    players = [host, host.invite("Bo"), host.invite("小白")]
    link, heard = f"http://{LAN_NAME}:{server.port}/t/{host.table}", []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framesent", lambda it: heard.append(it)))

    page = visit(f"{link}#token={host.token}", size=TV, prepare=listen)
    expect(page).to_have_url(link)
    page.goto(f"{link}/screen")
    expect(page.locator(".short-code")).to_have_text(host.get()["table"]["code"])
    expect(page.locator(".qr img")).to_be_visible()
    screenshot(page, "screen-lobby")
    heard.clear()
    page.reload()
    ok(host.post("/start"))
    mover = players[host.get()["waiting"][0]]
    ok(mover.move("bid 2x3"))
    following = host.get()["table"]["seats"][(mover.seat + 1) % 3]["name"]
    expect(page.locator(".screen-status")).to_contain_text(following)
    screenshot(page, "screen-table")
    assert heard and host.token not in "".join(heard)
    assert page.locator(":is(a, button, input, select):not([inert] *)").count() == 0
    play_out(players)
    expect(page.locator(".screen-players")).to_contain_text("1 win")
    screenshot(page, "screen-result")
    ok(host.post("/next", start=True))
    expect(page.locator(".screen-status")).to_contain_text("Waiting")
