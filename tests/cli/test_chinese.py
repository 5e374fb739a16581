"""The command line in Chinese: how it is asked for, what it covers, and what it leaves alone."""

import argparse
import errno
import os
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion import i18n
from companion.cli import main
from companion.cli.arguments import parse
from companion.cli.complaints import PICTURE_FAULTS
from companion.cli.language import language_for
from companion.storage.folder import DataFolder
from companion.storage.inspection import stored_language
from tests.cli.test_promises import PROMISED
from tests.ui.harness import WINDOW
from vision.errors import PictureFault

VERBS = sorted({line.split()[0] for line in PROMISED})
HEADER = "players 小梅 Bo Cy Di\nboard cabin gate church cemetery woods altar\n"
FILES = {
    "good.txt": HEADER + "go 教堂\ndraw 护身符\nreveal Bo 吸血鬼\n",
    "typo.txt": HEADER + "go chruch\n",
    "short.txt": HEADER + "roll 3\n",
    "refused.txt": HEADER + "attack Bo\n",
    "three.txt": "players A B C\n",
    "empty": "",
    "nul.txt": "\0",
    "a.heic": "\0\0\0\x18ftypheic",
    "labels.csv": "file,d6,d4\nblank.png,9,1\n",
    "newer/settings.json": '{"format": 99}',
}
ENGLISH_SENTENCE = re.compile(r"(?<![\w{-])[A-Za-z][a-z]+ [a-z]{2,}\b(?<!companion)")


@pytest.fixture
def run(tmp_path, capfd, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    Path("newer").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    cv2.imwrite("blank.png", np.zeros((60, 80, 3), np.uint8))

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as leaving:
            status = leaving.code
        return status, *capfd.readouterr()

    return run


def width(text):
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


@pytest.mark.parametrize(
    ("line", "locale", "language"),
    [
        ("doctor", "", "en"),
        ("doctor", "LANG=zh_CN.UTF-8", "zh"),
        ("doctor", "LANG=zh_TW.UTF-8 LANGUAGE= LC_ALL=", "zh"),
        ("doctor", "LANG=zh_CN LC_MESSAGES=en_GB", "en"),
        ("doctor", "LC_MESSAGES=zh_CN LC_ALL=C", "en"),
        ("doctor", "LC_ALL=en_GB LANGUAGE=fr:zh_CN:en", "zh"),
        ("doctor", "LC_ALL=zh_CN LANGUAGE=en:zh", "en"),
        ("doctor", "LANG=fr_FR", "en"),
        ("doctor --lang en", "LANG=zh_CN", "en"),
        ("--lang=zh doctor", "LANG=en_GB", "zh"),
        ("doctor --lang fr", "LANG=zh_CN", "zh"),
        ("replay -- --lang zh", "", "en"),
    ],
)
def test_the_flag_decides_and_then_the_locale_in_gettexts_order(monkeypatch, line, locale, language):
    monkeypatch.setattr(os, "environ", dict(pair.split("=") for pair in locale.split()))
    assert language_for(line.split()) == language


@pytest.mark.parametrize("line", PROMISED)
def test_every_verb_takes_the_flag_before_or_after_it(line):
    words = line.replace("--lang zh", "").split()
    assert parse(words).lang is None
    for argv in (["--lang", "zh", *words], ["--lang=zh", *words], [*words, "--lang", "zh"]):
        assert (parse(argv).verb, parse(argv).lang) == (words[0], "zh")


def test_the_flag_without_a_verb_still_plays():
    args = parse(["--lang", "zh", "--fullscreen"])
    assert (parse(["--lang", "zh"]).verb, args.verb, args.lang) == ("play", "play", "zh")


@pytest.mark.parametrize("verb", ["", *VERBS])
def test_help_is_all_chinese_and_fits_a_terminal(run, verb):
    status, out, _ = run(f"--lang zh {verb} --help")
    usage, _, rest = out.partition("\n\n")
    assert (status, usage[:3], ENGLISH_SENTENCE.findall(rest)) == (0, "用法：", [])
    assert max(map(width, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fly", "'fly' 无效"),
        ("read", "缺少必需的参数：PICTURE"),
        ("doctor --loud", "无法识别的参数：--loud"),
        ("doctor --data-dir", "需要一个值"),
        ("export --game x", "不是有效的值"),
        ("export --list --game 1", "不能与 --list 同时使用"),
        ("export --list=3", "不需要值"),
        ("play --size big", "不是有效的尺寸"),
        ("replay typo.txt", "第3行：'chruch' 不是地区。是不是想写 'church'？"),
        ("replay short.txt", "缺少四面骰的点数"),
        ("replay refused.txt", "第3行：小梅必须先移动"),
        ("replay three.txt", "第1行：游戏需要4到8个玩家"),
        ("replay empty", "记录是空的"),
        ("replay nul.txt", "把编码选为 UTF-8"),
        ("replay newer", "无法读取文件：这是文件夹"),
        ("import lost.txt", "找不到文件或文件夹"),
        ("import good.txt --data-dir empty", "不能用作数据文件夹"),
        ("import good.txt --data-dir newer", "由更新的版本保存"),
        ("export", "还没有保存任何对局"),
        ("backup out --data-dir lost", "没有数据文件夹"),
        ("restore good.txt", "没有改动任何内容"),
        ("read a.heic", "请导出为 JPEG"),
        ("read empty", "是空文件"),
        ("read good.txt", "不是图片"),
        ("read lost.jpg", "无法打开 lost.jpg：找不到文件或文件夹"),
        ("read --json blank.png --annotate empty", "已有同名文件"),
        ("watch --json lost.mp4", "找不到视频文件：lost.mp4"),
        ("teach .", "第2行：六面骰不可能是“9”"),
        ("teach newer", "找不到文件或文件夹"),
    ],
)
def test_an_error_is_one_chinese_line(run, line, words):
    status, out, err = run(f"--lang zh {line}")
    assert (out, err.count("\n"), ENGLISH_SENTENCE.findall(err)) == ("", 1, [])
    assert words in err
    english_status, _, english = run(line)
    assert status == english_status != 0
    assert english.replace("小梅", "").isascii()


def test_what_a_verb_reports_is_chinese(run, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert run("replay good.txt")[1].splitlines()[1:3] == [
        "  小梅：0点伤害、教堂、护身符",
        "  Bo（吸血鬼）：0点伤害",
    ]
    assert run("import good.txt")[1] == "good.txt 已设为当前对局。\n"
    assert run("export --list")[1].endswith("小梅、Bo、Cy、Di：尚未结束，进行到第1回合\n")
    assert run("read blank.png")[1] == "blank.png：没有骰子\n"


@pytest.mark.parametrize("line", ["replay --json {}", "read --json {}", "export"])
def test_json_and_records_are_the_same_in_any_language(run, line):
    run("import good.txt")
    line = line.format(" ".join([*FILES, "blank.png", "lost"]))
    assert run(f"{line} --lang zh") == run(f"{line} --lang en") == run(line)
    assert run(line)[1]


def test_the_language_ends_with_the_command(run):
    its_own = vars(argparse)["_"]
    run("--lang zh --help")
    assert (i18n.spoken(), vars(argparse)["_"]) == ("en", its_own)


def test_each_fault_of_a_picture_is_worded_as_vision_words_it():
    assert {fault: f"{{file}} {fault}" for fault in PictureFault} == PICTURE_FAULTS


@pytest.mark.parametrize("name", ["ENOENT", "EACCES", "ENOTDIR", "ENOSPC", "EROFS", "EIO", "ENAMETOOLONG"])
def test_the_systems_usual_reasons_are_translated(name):
    assert not i18n.translations("zh").gettext(os.strerror(getattr(errno, name))).isascii()


@pytest.mark.parametrize(
    ("stored", "flag", "locale", "spoken", "stored_after"),
    [
        (None, "", "en_GB", "en", None),
        (None, "", "zh_CN", "zh", "zh"),
        (None, "--lang en", "zh_CN", "en", "en"),
        ("en", "", "zh_CN", "en", "en"),
        ("zh", "", "en_GB", "zh", "zh"),
        ("en", "--lang zh", "en_GB", "zh", "zh"),
    ],
)
def test_the_screen_speaks_as_told_or_as_stored_or_as_the_locale(
    run, monkeypatch, stored, flag, locale, spoken, stored_after
):
    if stored:
        with DataFolder(Path("data")) as folder:
            folder.keep_language(stored)
    shown = []
    monkeypatch.setenv("LANGUAGE", locale)
    monkeypatch.setattr("companion.ui.window.open_window", lambda *_, **__: WINDOW)
    monkeypatch.setattr("companion.ui.shell.Shell", lambda *_: None)
    monkeypatch.setattr("companion.cli.play.find_gpio", lambda: None)
    monkeypatch.setattr("companion.ui.app.run", lambda *_: shown.append(i18n.spoken()))
    assert run(f"play --camera none --lights none --data-dir data {flag}")[0] == 0
    assert (shown, stored_language(Path("data"))) == ([spoken], stored_after)


def test_a_display_that_cannot_be_had_is_reported_in_the_stored_language(tmp_path):
    with DataFolder(tmp_path) as folder:
        folder.keep_language("zh")
    environment = os.environ | {"DISPLAY": "", "SDL_VIDEODRIVER": "", "WAYLAND_DISPLAY": "wayland-0"}
    command = [sys.executable, "-m", "companion", "--lights", "none", "--data-dir", str(tmp_path)]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "这个 Wayland 桌面没有 XWayland" in done.stderr
