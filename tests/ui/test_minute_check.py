"""The one-minute check, by touch."""

import zipfile
from dataclasses import replace

import pytest

from companion.ui.screens.devices.minute_check import CheckScreen
from tests.devices.vcgencmd import install_vcgencmd
from tests.gallery.staging import stage
from tests.ui.harness import Touch
from vision.dice import CameraState


def throw(app, d6=5, d4=2, delay_s=0.3, **how):
    app.camera.throw(d6, d4, **how)
    app.camera.report(replace(app.camera.throws()[0], delay_s=delay_s))
    app.wait()


def throw_and_tap(app, key, times=1, **how):
    for _ in range(times):
        throw(app, **how)
        app.tap(key)


def test_ten_throws_give_a_report_to_send_and_touch_neither_game_nor_reader(app, tmp_path, monkeypatch):
    install_vcgencmd(monkeypatch, tmp_path, 77.4, 0x50000)
    stage(app)
    app.tap("menu", "gear", "settings", "check")
    throw_and_tap(app, "right", 8)
    throw_and_tap(app, "wrong", unsure="d4", delay_s=0.9)
    app.tap("missed")
    throw(app)
    for words in ("8 of 10 read right; 1 unsure, 1 missed", "0.3 s after", "0.9 s at worst", "77 °C"):
        assert app.shows(words)
    assert (app.shows("Fit a cooler"), app.shows("official power supply")) == (True, True)
    assert (app.lines, app.camera.learnt, app.camera.accepted) == ([], [], [])
    app.socket.folder = tmp_path
    app.wait(1)
    app.tap("save")
    app.wait()
    with zipfile.ZipFile(tmp_path / "reports/shadow-companion-report-1.zip") as report:
        lines, doctor = report.read("check.txt").decode().splitlines(), report.read("doctor.txt").decode()
    assert lines[0].startswith("Dice: fault: 8 of 10 read right")
    assert lines[-2:] == ["wrong: d6 5 (sure, 0.99, 48 px), d4 2 (unsure, 0.60, 48 px), 0.90 s", "missed"]
    assert "Pi: fault: The voltage has dropped too low. 77 °C" in doctor


@pytest.mark.parametrize(
    ("key", "times", "how", "advice"),
    [
        ("right", 1, {"sure": False}, ""),
        ("right", 2, {"sure": False}, "It would ask often."),
        ("wrong", 1, {}, "It was sure, and wrong."),
        ("right", 6, {"delay_s": 1.4}, "Take your hand away"),
    ],
)
def test_advice_comes_only_with_a_fault(app, key, times, how, advice):
    check = app.open(CheckScreen).check
    for number in range(10):
        throw(app, **how if number < times else {})
        check.judge(right=key == "right" or number >= times)
    given = "".join(finding.advice for finding in check.findings().values())
    assert (given.startswith(advice), bool(given)) == (True, bool(advice))


def test_haste_counts_nothing_twice_and_a_slip_is_undone(app):
    stage(app)
    check = app.open(CheckScreen).check
    missed = app.where("missed")
    throw(app, 5, None)
    throw(app, None, 3)
    Touch(*app.where("right")).down().up()  # it was on its way before the reading changed
    assert (check.trials, [die.value for die in check.waiting.dice]) == ([], [5, 3])
    app.tap("wrong", "undo", "right")
    app.tap_at(*missed)
    app.now += 0.15
    Touch(*missed).down().up()
    assert [trial.right for trial in check.trials] == [True, False]
    app.camera.state = CameraState.UNPLUGGED
    app.wait()
    assert not app.offers("missed")
    app.camera.state = CameraState.READY
    app.tap("back")
    app.wait(1)
    throw(app, 4, 2)
    assert (app.lines, (app.folder.path / "check.txt").exists()) == (["roll 4 2"], False)


def test_a_disk_that_cannot_keep_the_result_still_shows_it(app):
    (app.folder.path / "check.txt").mkdir()
    app.open(CheckScreen)
    app.tap(*["missed"] * 10)
    assert (app.shows("10 missed"), app.shows("could not keep"), app.offers("save")) == (True, True, False)
