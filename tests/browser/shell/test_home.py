import re

import pytest
from playwright.sync_api import expect

from bluffhouse.locales import say
from tests.browser.checks import LAPTOP, NARROW, button, dialog, inspect, status
from tests.browser.shell.steps import close_dialog, on_lan, record
from tests.server.harness import DICE, WEATHER


def box(page, game):
    return page.get_by_role("region", name=say(f"{game}.title"))


@pytest.mark.parametrize("game", [DICE, WEATHER])
def test_one_tap_starts_a_game_over_plain_http(visit, server, game):
    page = visit(on_lan(server.url))
    assert not page.evaluate("isSecureContext")
    button(box(page, game), "Play bots").click()
    expect(page.locator(".bar.mine")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight === innerHeight")

    page.go_back()
    table = page.locator(".table-link")
    expect(table).to_contain_text(say(f"{game}.title"))
    expect(table).to_contain_text("Your move")
    expect(table).to_be_in_viewport(ratio=1)
    table.click()
    expect(page.locator(".bar.mine")).to_be_visible()


def test_a_guided_game_gives_each_tip_once(visit):
    page = visit()
    button(box(page, DICE), "Guided game").click()
    expect(page.locator(".bar.mine")).to_be_visible()
    tip = page.locator(".strip.tip p")
    first = tip.inner_text()
    button(page, "Got it").click()
    expect(tip).not_to_have_text(first)
    second = tip.inner_text()
    page.reload()
    expect(tip).to_have_text(second)


def test_a_short_code_leads_to_its_table_however_it_is_typed(visit, server):
    host = server.create()
    code = host.get()["table"]["code"]
    page = visit(size=NARROW)
    field = page.get_by_label("Have a table code?")
    expect(field).to_be_in_viewport(ratio=1)
    field.fill("no/such")
    field.press("Enter")
    expect(page.locator(".problem")).to_have_text("No table has that code.")
    inspect(page, "home")

    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in code.lower())
    field.fill(f" {full_width[:3]}-{full_width[3:]}")
    field.press("Enter")
    expect(page).to_have_url(re.compile(f"/t/{host.table}$"))
    page.goto(f"/j/{code}")
    expect(page).to_have_url(re.compile(f"/t/{host.table}$"))

    page.goto("/t/unknown")
    expect(page.locator(".problem")).to_have_text(say("server.no-table"))
    inspect(page, "no-table")


def test_the_language_follows_the_browser_until_it_is_switched(visit, server):
    ann, _ = server.seat_record(record())
    page = visit(size=LAPTOP, lang="zh-HK", dark=True)
    root = page.locator("html")
    expect(page.get_by_role("heading", name="吹牛骰")).to_be_visible()
    expect(root).to_have_attribute("lang", "zh-TW")
    expect(root).to_have_attribute("data-theme", "dark")

    page.get_by_label("語言").select_option("English")
    button(page, "Settings").click()
    dialog(page).get_by_label("Light").check()
    inspect(page, "settings")
    close_dialog(page)
    expect(button(page, "Settings")).to_be_focused()

    page.goto(ann.link)
    expect(root).to_have_attribute("lang", "en")
    expect(root).to_have_attribute("data-theme", "light")
    expect(status(page)).to_have_text(re.compile("[a-z]"))


@pytest.mark.parametrize(
    ("tag", "lang", "faces"),
    [("zh-SG", "zh-CN", "SC"), ("zh-Hans-HK", "zh-CN", "SC"), ("zh-MO", "zh-TW", "TC")],
)
def test_the_browsers_region_or_script_chooses_the_chinese_and_its_fonts(visit, tag, lang, faces):
    page = visit(lang=tag)
    heading = page.get_by_role("heading", name=say("web.home.title", lang=lang))
    expect(heading).to_have_css("font-family", re.compile(f"Songti {faces}"))
    expect(page.locator("body")).to_have_css("font-family", re.compile(f"PingFang {faces}"))
    expect(page.locator("html")).to_have_attribute("lang", lang)


def test_the_rules_have_a_page_that_marks_our_decisions(visit):
    page = visit(f"/rules/{WEATHER}", size=NARROW)
    expect(page.locator(".rules-figure svg").first).to_be_visible()
    expect(page.locator(".decided").first).to_contain_text("Our decision")
    inspect(page, "rules-page")
