"""The real command in a real window, clicked through X."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from kivy.config import Config

from companion.rules import Area
from companion.storage.backing_up import back_up
from companion.storage.inspection import stored_settings
from companion.ui.window import NoDisplayError, input_provider, video_driver
from tests.devices.test_camera import eventually
from tests.gallery.staging import stage
from tests.storage.backups import unwatched
from tests.ui.harness import WINDOW, App

COMMAND = [sys.executable, "-m", "companion"]
PATIENCE_S = 60
HEADLESS = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}


def test_no_driver_is_left_to_chance(tmp_path):
    assert video_driver({"DISPLAY": ":0", "WAYLAND_DISPLAY": "w"}, tmp_path) == "x11"
    for environment in ({}, {"WAYLAND_DISPLAY": "w"}):
        with pytest.raises(NoDisplayError):
            video_driver(environment, tmp_path)
    (tmp_path / "card0").touch()
    assert video_driver({}, tmp_path) == "kmsdrm"
    assert ("mouse" in input_provider("x11"), "mouse" in input_provider("kmsdrm")) == (True, False)


def test_the_window_has_one_input_provider_and_never_blanks():
    assert len(Config.options("input")) == 1
    assert not WINDOW.allow_screensaver


def run(data, environment, program=COMMAND):
    command = [*program, "play", "--camera", "none", "--lights", "none", "--data-dir", data]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE_S)


def test_a_display_that_will_not_open_gets_one_line(tmp_path):
    result = run(tmp_path, HEADLESS | {"SDL_VIDEODRIVER": "x11"})
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "no display" in result.stderr


def test_a_second_instance_gets_one_line(app):
    result = run(app.folder.path, os.environ)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)


FAULTY_TICK = """
import sys
import companion.ui
from companion.cli import main
from companion.table.table import Table
from kivy.base import EventLoop, stopTouchApp
ticks = []
def take_notices(table):
    ticks.append(type(EventLoop.window.children[0].screen).__name__)
    if len(ticks) == 1:
        raise KeyError("a slip")
    print(*ticks)
    stopTouchApp()
Table.take_notices = take_notices
sys.exit(main(sys.argv[1:]))
"""


def test_kivys_own_loop_goes_on_after_a_fault(tmp_path):
    result = run(tmp_path, os.environ, [sys.executable, "-c", FAULTY_TICK])
    assert (result.returncode, result.stdout, result.stderr) == (0, "FirstStart Question\n", "")
    assert "a slip" in (tmp_path / "companion.log").read_text()


RESTORING = """
import sys
import companion.ui
from companion.cli import main
from companion.table.stick_jobs import BackupFile
from companion.ui.shell import Shell
def tick(shell):
    jobs = shell.stick_jobs
    jobs.poll()
    if jobs.restored or not shell.table.has_match:
        print(shell.table.has_match, flush=True)
        shell.quit()
    elif not jobs.busy:
        jobs.restore(BackupFile("empty.zip", on_stick=False))
Shell.tick = tick
sys.exit(main(sys.argv[1:]))
"""


def test_after_a_restore_the_app_starts_again_on_what_was_restored(tmp_path):
    with App(tmp_path) as app:
        (tmp_path / "replaced").mkdir()
        back_up(tmp_path, tmp_path / "replaced" / "empty.zip", unwatched, app.folder.unsaved())
        stage(app)
    result = run(tmp_path, os.environ, [sys.executable, "-c", RESTORING])
    assert (result.returncode, result.stdout, result.stderr) == (0, "True\nFalse\n", "")


@contextmanager
def started(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def click(environment, x, y):
    command = f"xdotool mousemove {x:.0f} {y:.0f} sleep 0.5 mousedown 1 sleep 0.1 mouseup 1"
    subprocess.run(command.split(), env=environment, check=True)


def test_a_portrait_panel_takes_clicks_either_way_up_with_no_camera_and_quits_cleanly(tmp_path):
    with App(tmp_path, size=(1280, 720)) as app:
        stage(app)
        x, y = app.where(Area.WOODS)
        app.set(upside_down=True)
        devices = app.where("devices")
        app.tap("devices")
        turn, back = app.where("turn"), app.where("back")

    def lines():
        export = subprocess.run([*COMMAND, "export", "--data-dir", tmp_path], capture_output=True, text=True)
        return export.stdout.splitlines()[3:]

    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "720x1280x24"]
    with started(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        environment = HEADLESS | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        flags = ["--size", "720x1280", "--rotate", "--lights", "none", "--camera", tmp_path / "gone.mp4"]
        play = [*COMMAND, "play", *flags, "--data-dir", tmp_path]
        with started(play, env=environment, stderr=subprocess.PIPE) as game:
            complaint = game.stderr.readline()
            assert "gone.mp4" in complaint
            assert complaint.endswith("the game goes on by touch\n")
            for left, up in (devices, turn):
                click(environment, up, left)
            eventually(lambda: not stored_settings(tmp_path).upside_down)
            for left, up in (back, (x, y)):
                click(environment, 720 - up, 1280 - left)
            deadline = time.monotonic() + PATIENCE_S
            while not lines() and time.monotonic() < deadline:
                time.sleep(0.2)
            game.send_signal(signal.SIGTERM)
            assert (game.wait(PATIENCE_S), game.stderr.read()) == (0, "")
    assert lines() == ["go woods"]
