import re
from itertools import product

import pytest

from companion import i18n
from companion.rules import Area, Card, Character, Deck, Edition, HermitCard, Option, Rules, Setup, help_text
from companion.table.taps import TurnCard, Verb
from companion.tips.words import Tip
from companion.ui.kit import theme
from companion.ui.screens.help import SHEET_S, HelpIndex, HelpPage
from tests.gallery.staging import stage
from tests.ui.audit import faults

BOARD = "board cabin church gate cemetery woods altar"
FRAME = {"back", "book", "board", "white", "black", "hermit", "people"}


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_how_to_play_is_every_tip(app, language):
    i18n.speak(language)
    app.open(HelpIndex)
    shown = app.texts()
    while app.offers("page-next"):
        app.tap("page-next")
        shown += app.texts()
        assert faults(app) == []
    assert {i18n._(tip.text) for tip in Tip} <= set(shown)


def test_every_area_and_public_card_opens_its_page(app):
    app.open(HelpIndex)
    opened = set()
    for tab in ("board", "white", "black"):
        app.tap(tab)
        for subject in set(app.keys()) - FRAME:
            app.tap(subject)
            assert app.shows(subject.text)
            opened.add(subject)
            app.tap("back")
    assert opened == {*Area, *Card}


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_page_fits(app, language):
    i18n.speak(language)
    app.folder.journal.new_game(f"rules french\nplayers A B C D E F G\n{BOARD}")
    app.table.resume()
    for subject in (*Area, *Card, *Character):
        app.open(HelpPage, subject)
        assert faults(app) == []


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_what_a_card_or_a_character_does_is_one_line_about_this_game(app, language):
    i18n.speak(language)
    screen = app.open(HelpIndex)
    for edition, options, players in product(Edition, ((), (Option.AIM_AT_SELF,)), ("ABCD", "ABCDEFG")):
        setup = Setup(tuple(players), rules=Rules(edition, frozenset(options)))
        for subject in (*Card, *Character):
            text = i18n._(help_text(subject, setup))
            assert screen.text_width(text, theme.BODY) < 720, text
            assert not re.search("default|ruling|默认|裁定", text)


def test_hermit_cards_are_on_one_sheet_with_nothing_to_select(app):
    app.open(HelpIndex)
    app.tap("hermit")
    assert set(app.keys()) == FRAME
    assert {card.text for card in HermitCard} <= set(app.texts())


def test_the_sheets_of_characters_turn_by_themselves_with_nothing_to_select(app):
    app.open(HelpIndex)
    app.tap("people")
    shown = set(app.texts())
    app.now += SHEET_S
    app.wait()
    assert set(app.keys()) == FRAME
    assert {character.title for character in Character} <= shown | set(app.texts())


def test_the_sheet_has_all_who_could_be_dealt_and_no_others(app):
    app.folder.journal.new_game(f"players A B C D\n{BOARD}")
    app.table.resume()
    app.open(HelpIndex)
    app.tap("people")
    names = {character.title for character in Character} & set(app.texts())
    assert names == {"Emi", "Franklin", "George", "Unknown", "Vampire", "Werewolf"}
    assert faults(app) == []


def test_a_page_follows_the_edition_and_the_board(app):
    app.folder.journal.new_game(f"rules french\nplayers A B C D\n{BOARD}")
    app.table.resume()
    app.open(HelpPage, Card.DYNAMITE)
    assert app.shows("pair of areas")
    app.open(HelpPage, Area.GATE)
    assert app.shows("Cemetery")


def test_the_sheet_of_characters_says_that_abilities_need_a_reveal(app):
    app.open(HelpIndex)
    app.tap("people")
    assert app.shows("only once you have revealed")


@pytest.mark.parametrize(
    ("tab", "names"),
    [
        ("board", {"教堂", "Church"}),
        ("white", {"护身符", "Talisman"}),
        ("hermit", {"隐士的贪婪", "Hermit's Greed"}),
        ("people", {"艾米", "Emi"}),
    ],
)
def test_the_chinese_help_gives_english_names_too(app, tab, names):
    i18n.speak("zh")
    app.open(HelpIndex)
    app.tap(tab)
    assert names <= set(app.texts())


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_pickers_give_each_english_name_once(app, language):
    i18n.speak(language)
    stage(app, "go church")
    app.tap(Deck.WHITE)
    assert (app.texts().count("Talisman"), app.shows("护身符")) == (1, language == "zh")
    app.tap(Verb.CANCEL, TurnCard(0))
    assert (app.texts().count("Emi"), app.shows("艾米")) == (1, language == "zh")
