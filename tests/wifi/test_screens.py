"""The Wi-Fi's screens by touch, against the mock NetworkManager."""

import logging
import string
import threading
import zipfile

import cv2
import numpy as np
import pytest

from companion import APPLIANCE_VARIABLE
from companion.devices.wifi.bus import Bus
from companion.devices.wifi.radio import Radio
from tests.devices.test_camera import eventually
from tests.ui.harness import App, Touch

from companion.ui.screens.switches import Switches  # isort: skip
from companion.ui.screens.wifi import networks  # isort: skip

PASSWORD = " Ab\\c'1$ "


@pytest.fixture
def app(tmp_path, radio, monkeypatch):
    monkeypatch.setenv(APPLIANCE_VARIABLE, "1")
    monkeypatch.setattr(networks, "the_radio", lambda: radio)
    with App(tmp_path / "data") as app:
        app.open(Switches)
        yield app


def settle(app, radio):
    radio.settle()
    app.wait()


def tap_out(app, text):
    for letter in text:
        if not app.offers(letter):
            app.tap("shift" if letter.isalpha() and app.offers("shift") else "symbols")
        if not app.offers(letter):
            app.tap("shift")
        app.tap(letter)


def test_from_no_country_to_joined_and_no_password_is_written_anywhere(app, air, radio, tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "companion")
    (tmp_path / "regdom").write_text("00\n")
    air.switch(on=False)
    air.router(b"[b]{name}%s", password=PASSWORD)
    app.tap("wifi")
    settle(app, radio)
    assert app.keys() == ["back", "country"]
    app.tap("country", "AU")
    air.switch(on=True)  # as the country's script has nmcli do
    settle(app, radio)
    app.tap(b"[b]{name}%s")
    tap_out(app, PASSWORD[:-2])
    app.tap("join")
    assert app.shows("8 to 63")
    app.tap("x", "join")
    assert (app.shows("Joining"), app.offers(b"[b]{name}%s")) == (True, False)
    settle(app, radio)
    assert app.shows("Wrong password for [b]{name}%s")
    app.tap(b"[b]{name}%s", "backspace")
    tap_out(app, PASSWORD[-2:])
    app.tap("join")
    settle(app, radio)
    assert (app.shows("Joined to [b]"), air.saved) == (True, [(b"[b]{name}%s", PASSWORD)])

    app.tap(b"[b]{name}%s", "lock")
    assert not app.shows("Ab")
    (stick := tmp_path / "stick").mkdir()
    app.socket.folder = stick
    app.wait(1)
    app.shell.exits.to_stick()
    for job in ("download", "doctor"):
        app.tap(job)
        app.wait()
    archives = [zipfile.ZipFile(path) for path in stick.rglob("*.zip")]
    written = [archive.read(name) for archive in archives for name in archive.namelist()]
    written += [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert (len(archives), "WRONG_PASSWORD" in caplog.text) == (2, True)
    assert b"c'1" not in b"".join([*written, caplog.text.encode()])

    app.tap("back", "back", b"[b]{name}%s", "close", "yes")
    settle(app, radio)
    assert (app.shows("Not joined"), air.saved) == (True, [])


def test_the_keyboard_has_every_character_that_a_password_may_have(app, air, radio):
    air.router(b"Home")
    app.tap("wifi")
    settle(app, radio)
    app.tap(b"Home")
    keys = set(app.keys())
    for page in ("shift", "symbols"):
        app.tap(page)
        keys |= set(app.keys())
    assert {key for key in keys if len(key) == 1} == {
        *string.ascii_letters,
        *string.digits,
        *string.punctuation,
        " ",
    }


def test_the_hotspots_code_is_one_that_joins_it(app, air, radio):
    app.tap("wifi")
    settle(app, radio)
    app.tap("hotspot", "start")
    settle(app, radio)
    ((name, password),) = air.saved
    scanned = cv2.QRCodeDetectorAruco().detectAndDecode(np.array(app.picture().convert("L")))[0]
    assert (scanned, app.shows(password)) == (f"WIFI:T:WPA;S:{name.decode()};P:{password};;", True)
    app.tap("stop")
    settle(app, radio)
    assert (app.offers("start"), app.shows(password)) == (True, False)


def test_networks_keep_their_places_as_signals_waver(app, air, radio):
    air.router(b"Near", strength=90)
    air.router(b"Far", strength=10)
    app.tap("wifi")
    settle(app, radio)
    places = app.where(b"Near"), app.where(b"Far")
    air.router(b"Near", strength=5)
    air.router(b"Far", strength=90)
    air.router(b"New", strength=100)
    settle(app, radio)
    assert (app.where(b"Near"), app.where(b"Far"), app.offers(b"New")) == (*places, True)


def test_haste_joins_once_and_the_screens_thread_never_asks_the_bus(app, air, monkeypatch):
    air.router(b"Home", password="password")
    askers = set()

    def send(bus, message, real=Bus._send):
        askers.add(threading.current_thread().name)
        return real(bus, message)

    with monkeypatch.context() as patch, Radio() as radio:
        patch.setattr(Bus, "_send", send)
        patch.setattr(networks, "the_radio", lambda: radio)
        app.tap("wifi")
        eventually(lambda: app.wait() or app.offers(b"Home"))
        app.tap(b"Home")
        app.type("password")
        join = app.where("join")
        app.tap_at(*join)
        app.now += 0.15
        Touch(*join).down().up()
        assert type(app.screen) is networks.WifiScreen
        app.tap("back", "wifi")
        eventually(lambda: app.wait() or app.shows("Joined to Home"))
    assert (askers, air.saved) == ({"Wi-Fi"}, [(b"Home", "password")])
