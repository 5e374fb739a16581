"""The Share screen, and the real command in a real window."""

import json
import re
import signal
import subprocess
import sys
import time
import urllib.request

import cv2
import numpy as np
from PIL import ImageGrab

from companion.rules import Colour
from companion.table.sharing import Naming, ShareStatus
from tests.gallery.staging import stage
from tests.ui.harness import App
from tests.ui.test_window import COMMAND, HEADLESS, PATIENCE_S, started
from tests.web.device import Device


def decoded(picture):
    """OpenCV's older detector misses a few perfect codes in a hundred."""
    return cv2.QRCodeDetectorAruco().detectAndDecode(np.array(picture.convert("L")))[0]


def test_it_is_started_renewed_and_stopped_from_the_menu(tmp_path):
    with App(tmp_path) as app:
        app.shell.go_home()
        app.tap("menu", "share", "start")
        first = app.shell.sharing.status.address
        assert (decoded(app.picture()), app.shows("0 viewers")) == (first, True)
        app.tap("renew", "cancel")
        assert app.shell.sharing.status.address == first
        app.tap("renew", "yes")
        app.wait()
        assert decoded(app.picture()) == app.shell.sharing.status.address != first

        app.shell.sharing._server.reports = ShareStatus("http://127.0.0.1:8770", no_network=True)
        app.wait()
        assert (decoded(app.picture()), app.shows("There is no network")) == ("", True)
        app.tap("stop")
        assert (app.table.settings.sharing, app.offers("start")) == (False, True)


def test_playing_has_its_own_switch_code_and_key_and_puts_names_on_the_set_ups_chairs(tmp_path):
    with App(tmp_path) as app:
        app.shell.go_home()
        app.tap("menu", "share", "start", "play")
        watching = app.shell.sharing.status.address
        assert (decoded(app.picture()), app.shell.sharing.status.playing_address) == ("", "")
        app.tap("start")
        app.wait()
        first = decoded(app.picture())
        app.tap("renew", "yes")
        app.wait()
        assert watching != first != decoded(app.picture()) == app.shell.sharing.status.playing_address
        app.tap("watch")
        assert decoded(app.picture()) == watching

        app.shell.go_home()
        app.tap("people", Colour.RED)
        server = app.shell.sharing._server
        server.reach.rename(Naming(Colour.RED, "Zoë", "Red", "en"))
        app.wait(0.1)
        assert (app.shows("Zoë"), server.shared.chairs) == (True, ((Colour.RED, "Zoë"),))
        app.tap("back", "menu", "share", "play", "stop")
        app.wait()
        assert (server.shared.chairs, server.keys.playing, app.table.settings.sharing) == (None, "", True)


def test_the_code_on_the_real_screen_is_the_printed_address_and_leads_to_the_game(tmp_path):
    with App(tmp_path) as app:
        stage(app)
        places = [app.where("menu")]
        app.tap("menu")
        places.append(app.where("share"))

    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x480x24"]
    with started(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        environment = HEADLESS | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        flags = [
            "--camera",
            "none",
            "--lights",
            "none",
            "--data-dir",
            tmp_path,
            "--remote",
            "--share",
            "127.0.0.1:0",
        ]
        with started(
            [*COMMAND, *flags], env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as game:
            address, playing = (game.stdout.readline().strip() for _line in range(2))
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\w{16}/", address)
            for x, y in places:
                click = f"xdotool mousemove {x:.0f} {480 - y:.0f} sleep 0.6 mousedown 1 sleep 0.1 mouseup 1"
                subprocess.run(click.split(), env=environment, check=True)
            deadline = time.monotonic() + PATIENCE_S
            while not (scanned := decoded(ImageGrab.grab(xdisplay=environment["DISPLAY"]))):
                assert time.monotonic() < deadline
            assert scanned == address
            directly = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            state = json.load(directly.open(f"{scanned}state.json"))
            act = json.dumps({"revision": state["revision"], "id": "1", "line": "set turn Bo"})
            assert (state["turn"], directly.open(f"{playing}act", act.encode()).status) == ("Ann", 200)
            assert json.load(directly.open(f"{scanned}state.json"))["turn"] == "Bo"
            game.send_signal(signal.SIGTERM)
            assert (game.wait(PATIENCE_S), game.stderr.read()) == (0, "")


# Prints what of sharing is loaded once the slow devices have been started, and leaves.
WHAT_IS_LOADED = """
import os, sys
from companion.cli import main, play
start = play.Opened._start_slow_devices
def start_and_report(app):
    start(app)
    print(sorted({"companion.web", "tornado", "segno"} & set(sys.modules)), flush=True)
    os._exit(0)
play.Opened._start_slow_devices = start_and_report
main(sys.argv[1:])
"""


def test_the_server_is_loaded_at_start_up_only_if_sharing_was_left_on(tmp_path):
    def loaded():
        flags = ["--camera", "none", "--lights", "none", "--data-dir", tmp_path]
        return subprocess.check_output(
            [sys.executable, "-c", WHAT_IS_LOADED, *flags], text=True, timeout=PATIENCE_S
        )

    assert loaded() == "[]\n"
    with Device(tmp_path) as device:
        device.share()
    assert loaded() == "['companion.web', 'tornado']\n"
