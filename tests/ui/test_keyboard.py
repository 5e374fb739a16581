"""Typing a name in whole pinyin, on the screen and on a real keyboard."""

import pytest

from companion.rules import Colour
from companion.ui.keys import BACKSPACE, ENTER
from companion.ui.screens.setup.keyboard import LONGEST_PINYIN, LONGEST_TYPED_NAME, Keyboard
from companion.ui.screens.setup.pinyin import candidates


@pytest.fixture
def given(app):
    """The names that a keyboard in pinyin has handed over."""
    names = []
    app.open(Keyboard, "", [], lambda name: names.append(name) or "", Colour.RED)
    app.tap("pinyin")
    return names


@pytest.mark.parametrize(
    ("typed", "character", "rest"),
    [
        ("xiaoming", "小", "ming"),
        ("Xiaoming", "小", "ming"),
        ("xian", "先", ""),
        ("xian", "西", "an"),
        ("xi'an", "西", "an"),
        ("lvbu", "吕", "bu"),
        ("lübu", "吕", "bu"),
        ("lue", "略", ""),
        ("xvwei", "徐", "wei"),
        ("lina", "林", "a"),
        ("zhm", "张", "m"),
        ("xm", "小", "m"),
    ],
)
def test_a_character_uses_up_its_own_letters(typed, character, rest):
    assert dict(candidates(typed))[character] == rest


@pytest.mark.parametrize(
    ("typed", "rest"),
    [
        ("xiaoming", "ming"),
        ("xian", ""),
        ("xi'an", "an"),
        ("lina", "na"),
        ("wangwei", "wei"),
        ("xiaoai", "ai"),
    ],
)
def test_the_likeliest_syllable_comes_first(typed, rest):
    assert candidates(typed)[0].rest == rest


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ([*"xiaoming", "小", "明"], "小明"),
        ([*"xi", "break", *"an", "西", "安"], "西安"),
        ([*"xiaominh", "backspace", "g", "小", "明"], "小明"),
        ([*"xiaoming", "孝", "backspace", "小", "明"], "小明"),
        ([*"xiaoming", "小", "明", "backspace"], "小"),
        ([*"xiaoming", "小"], "小ming"),
        ([*"ivy", " ", *"li", "pinyin", "n"], "ivy lin"),
        ([*"bo", "symbols", "2"], "bo2"),
    ],
)
def test_no_letter_is_lost_on_the_screen(app, given, keys, name):
    app.tap(*keys, "done")
    assert given == [name]


def test_a_real_keyboard_chooses_by_space_and_digit_and_turns_pages(app, given):
    app.type("xiaomingzhex")
    app.key(BACKSPACE)
    app.type(" 2===-")
    third_page = candidates("zhe")[20:30]
    app.type(str([hanzi.character for hanzi in third_page].index("喆") + 1))
    app.key(ENTER)
    assert given == ["小明喆"]


def test_the_screen_says_what_becomes_of_letters_that_spell_nothing(app, given):
    app.type("ivy")
    assert {"ivy", "No character is spelt like that", "Keep the letters"} <= set(app.texts())


def test_too_many_letters_are_refused_aloud_and_none_is_cut_off(app, given):
    app.type("a" * (LONGEST_PINYIN + 1))
    assert app.shows("Choose a character first")
    app.tap("done")
    assert {"a" * LONGEST_PINYIN, f"A name can have at most {LONGEST_TYPED_NAME} characters"} <= set(
        app.texts()
    )
    assert given == []
