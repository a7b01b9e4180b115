import re
import tomllib

import pytest

from bluffhouse import BluffhouseError, Match
from bluffhouse.core.registry import GAMES, load_game
from bluffhouse.core.rulesfile import dump_rules, parse_rules, read_given
from bluffhouse.locales import LANGUAGES, say
from tests.lab.helpers import DICE, EXAMPLES, WCS

CHANGED = {"rounds": 5, "hidden_markets": True, "specials": {"tax": 2}}
TEXT = dump_rules(WCS, CHANGED)


def refusal(text, game=WCS):
    with pytest.raises(BluffhouseError) as caught:
        parse_rules(game, text)
    assert say(caught.value.reason, caught.value.message.args, "zh-TW")
    return str(caught.value)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_template_lists_every_option_and_gives_the_defaults_at_any_table(game, lang):
    sizes = load_game(game).players
    for written_for in sizes:
        text = dump_rules(game, None, written_for, lang)
        for players in sizes:
            defaults = Match(game, players).options
            assert tomllib.loads(text).keys() == defaults.keys()
            assert parse_rules(game, text, players) == defaults


def test_without_a_table_size_only_what_is_set_comes_back():
    assert parse_rules(WCS, 'bank = 50\nrounds = "auto"') == {"bank": 50}


def test_awkward_card_names_survive_a_round_trip():
    names = ["早市", "a.b", 'say"hi"', "#1", "true", "12", "back\\slash", "“x”", "bank"]
    options = {"markets": {name: {"corn": 1, "sugar": 2, "dye": 3} for name in names}}
    assert parse_rules(WCS, dump_rules(WCS, options))["markets"] == options["markets"]


def test_two_cards_whose_names_read_the_same_are_not_written():
    markets = {name: {"corn": 1, "sugar": 2, "dye": 3} for name in ("a", "b", "c", "Dock", "dock")}
    with pytest.raises(BluffhouseError, match="twice"):
        dump_rules(WCS, {"markets": markets})


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.upper().encode(),
        TEXT.title().encode(),
        TEXT.replace("flat =", "均一價市場 =").replace("x-bazaar", '"神秘X市集"').encode(),
        TEXT.replace("tax =", "稅官 =").replace("dye = 2", "染料 = 2").encode(),
        TEXT.replace(" = ", "　＝　").replace(", ", "，").replace("108", "１０８").encode(),
        TEXT.replace('"triangle"', "“triangle”").replace('"x"', "x").encode(),
        TEXT.replace("hidden_markets = true", "hidden-markets = yes").encode(),
    ],
    ids=range(11),
)
def test_it_reads_the_same_however_it_was_saved_or_typed(tmp_path, data):
    (tmp_path / "rules.toml").write_bytes(data)
    assert (
        Match(WCS, 4, read_given(WCS, tmp_path / "rules.toml", 4)).options
        == Match(WCS, 4, CHANGED).options
    )


def test_the_deck_keeps_its_order_when_cards_are_renamed_or_listed_otherwise():
    def deck(text):
        return list(parse_rules(WCS, text)["markets"].values())

    head, cards = TEXT.split("[markets]\n")
    reordered = head + "[markets]\n" + "\n".join(reversed(cards.splitlines()))
    assert deck(reordered) == deck(TEXT)
    assert deck(TEXT.replace("corn-dye =", "早市 =")) == deck(TEXT)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("bank =", "bnak =", "“bnak”. Did you mean “bank”?"),
        ("[markets]", "[markts]", "Did you mean “markets”?"),
        ("tax =", "taxx =", "“specials.taxx”. Did you mean “tax”?"),
        ("free =", "自由貿意 =", "Did you mean “自由貿易”?"),
        ("flat = { corn", "flat = { cron", "“markets.flat.cron”. Did you mean “corn”?"),
        ("flat = { corn = 1,", "flat = {", "needs a value for “corn”"),
        ("flat = { corn = 1", "flat = { corn = 1.5", "whole number from 0 to 20, not 1.5"),
        ('bazaar = "x"', 'bazaar = "y"', "Choose from: triangle, x"),
        ("bank = 108", "bank = 0", "from 1 to 1000"),
        ("bank = 108", "bank: 108", "“bank: 108” cannot be read"),
        ("bank = 108", "rounds = 6", "set already"),
        ("bank = 108", "ROUNDS = 6", "set twice"),
        ("tax = 2", "bank = 20", "Move it above"),
    ],
)
def test_a_mistake_is_named_with_its_line(right, wrong, words):
    line = TEXT[: TEXT.index(right)].count("\n") + 1
    said = refusal(TEXT.replace(right, wrong, 1))
    assert said.startswith(f"Line {line}: ")
    assert words in said


@pytest.mark.parametrize(
    "text",
    ["bank = " + "[" * 5000, "bank = " + "9" * 5000, "#" * 60_000, "\0", "[[markets]]", '"" = 1'],
    ids=range(6),
)
def test_nonsense_gets_a_refusal(text):
    assert len(refusal(text)) < 300


def test_a_refusal_names_the_file(tmp_path):
    (tmp_path / "house.toml").write_text("calsa = true", encoding="utf-8")
    with pytest.raises(BluffhouseError, match=re.escape("house.toml: Line 1: There is no")):
        read_given(DICE, tmp_path / "house.toml", 2)


@pytest.mark.parametrize("path", sorted((EXAMPLES / "rules").iterdir()), ids=lambda it: it.name)
def test_each_example_changes_its_game(path):
    game = WCS if "Wind Cloud Sun" in path.read_text(encoding="utf-8") else DICE
    assert Match(game, 4, read_given(game, path, 4)).options != Match(game, 4).options


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ('"懲罰" = "扣除差額"', {"penalty": "difference"}),
        ('"正好猜對" = "挑戰者交 1 顆給上一家（變體）"', {"exact": "transfer"}),
        ('"正好猜對" = "只有挑戰者扣 1 顆"', {"exact": "challenger"}),
        ('"下一輪莊家" = "挑戰者"', {"opener": "challenger"}),
        ('"下一輪莊家" = "挑戰的贏家"', {"opener": "winner"}),
        ('"下一輪莊家" = "挑戰的輸家"', {"opener": "loser"}),
        ('"下一轮谁先喊" = "输的人"', {"opener": "loser"}),
    ],
)
def test_a_file_may_name_options_by_their_released_labels(line, options):
    assert parse_rules("liars-dice", line) == options
