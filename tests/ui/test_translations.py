"""Every message in the source has one Chinese translation that the bundled font can draw."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import companion
from companion import i18n
from companion.ui.kit.lettering import SANS
from tests.ui.harness import glyphs

SOURCE = Path(companion.__file__).parent


def _first(message):
    return message if isinstance(message, str) else message[0]


@cache
def wanted():
    found = extract_from_dir(SOURCE, keywords={"_": None, "N_": None, "ngettext": (1, 2)})
    return {_first(message): file for file, _, message, *_ in found if _first(message)}


@cache
def translated():
    found = defaultdict(dict)
    for path in (SOURCE / "i18n" / "zh").glob("*.po"):
        with path.open("rb") as file:
            for message in read_po(file, abort_invalid=True):
                if message.id:
                    found[_first(message.id)][path.name] = _first(message.string)
    return dict(found)


def fields(text):
    return {name for _, name, *_ in Formatter().parse(text) if name is not None}


def test_every_message_is_translated():
    assert len(wanted()) > 5
    assert {
        text: file for text, file in wanted().items() if not any(translated().get(text, {}).values())
    } == {}


def test_no_translation_is_left_over():
    assert {text: list(files) for text, files in translated().items() if text not in wanted()} == {}


def test_a_message_in_two_files_has_one_translation():
    assert {text: files for text, files in translated().items() if len(set(files.values())) > 1} == {}


def test_the_compiled_catalogue_is_up_to_date():
    compiled = i18n.translations("zh")._catalog
    found = {_first(message): chinese for message, chinese in compiled.items() if message}
    assert found == {text: next(iter(files.values())) for text, files in translated().items()}, (
        "run `make translations`"
    )


def test_translations_keep_their_fields_and_can_be_drawn():
    for text, files in translated().items():
        for chinese in files.values():
            assert fields(chinese) >= fields(text) - {"n"}, text
            assert fields(chinese) <= fields(text) | {"n"}, text
            assert set(chinese + text) - {"\n"} <= glyphs(SANS), text


def chinese_matching(pattern):
    """In the catalogues and the quick start."""
    texts = [chinese for files in translated().values() for chinese in files.values()]
    texts += (SOURCE.parent / "docs" / "quick-start-zh.md").read_text().splitlines()
    return [text for text in texts if re.search(pattern, text)]


@pytest.mark.parametrize(
    ("term", "avoided"),
    [
        ("胜利者", "胜者|赢家"),
        ("同盟", "同伴|队友"),
        ("个骰子", "颗骰子"),
        ("个玩家", "[位名]玩家"),
        ("掷骰", "投掷"),
        ("存储", "磁盘"),
        ("按钮", "按键"),
        ("六面骰", r"[\d}]面骰"),
        ("触屏", "触摸屏"),
        ("录入", "学习|学到|学会"),
        ("设备检查", "全面检查"),
        ("单独使用", "一次性"),
        ("面朝下", "[正背]面朝"),
        ("什么都没发生", "无事发生"),
        ("生命上限", "生命(不超过|至少)"),
        ("开局隐士牌", "隐士轮"),
        ("已离开", "已退出|中途退出"),  # a player leaves; 退出 quits the app
        ("点击发亮", "点亮"),  # which reads as one verb, "light up"
    ],
)
def test_one_thing_has_one_chinese_word(term, avoided):
    assert chinese_matching(term)
    assert chinese_matching(avoided) == []


def test_no_space_parts_a_number_from_chinese():
    """Latin words, files and ports do stand between spaces, and so does the end of "GPIO 17" or "d6"."""
    han = "[\u4e00-\u9fff]"
    number = r"(\d+[%°]?|\{(n|count|number|turn|line|damage|hp|limit|games|value)\b[^}]*\})"
    assert (
        chinese_matching(rf"{han} {number}|(?<![\w-])(?<![A-Za-z] ){number} {han}|{han}{number} {han}") == []
    )
