"""A private bus with a mock NetworkManager on it. This computer's own bus and network are never used."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from companion.devices.wifi import country, manager
from companion.devices.wifi.bus import MANAGER, MANAGER_PATH, system_bus
from companion.devices.wifi.networks import WifiError
from companion.devices.wifi.radio import Radio
from tests.devices.test_camera import eventually
from tests.hardware.test_installer import FILES, put

SYSTEM_PYTHON = "/usr/bin/python3"
BUS = """<busconfig><listen>unix:dir=/tmp</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


class Air:
    """What lies on the other side of the radio."""

    def __init__(self, address):
        self.address = address

    def tell(self, method, types="", *arguments):
        with system_bus() as bus:
            return bus.call("/org/freedesktop", "org.freedesktop.DBus.Mock", method, types, *arguments)

    def router(self, ssid, kind="wpa", password="", strength=80, fate="", name=""):
        self.tell("Router", "aysysss", ssid, name or f"r{ssid.hex()}", strength, kind, password, fate)

    def switch(self, *, on):
        with system_bus() as bus:
            setting = MANAGER, "WirelessEnabled", ("b", on)
            bus.call(MANAGER_PATH, "org.freedesktop.DBus.Properties", "Set", "ssv", *setting)

    @property
    def saved(self):
        """The passwords by the networks' names. No profile may be left that is not on the disk."""
        profiles = json.loads(*self.tell("Profiles"))
        assert all(on_disk for _name, _password, on_disk in profiles)
        return [(bytes.fromhex(name), password) for name, password, _on_disk in profiles]


@pytest.fixture(scope="module")
def mock(tmp_path_factory):
    put(configuration := tmp_path_factory.mktemp("bus") / "bus.conf", BUS)
    command = ["dbus-daemon", f"--config-file={configuration}", "--nofork", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        address = daemon.stdout.readline().strip()
        template = Path(__file__).with_name("mock_manager.py")
        command = [SYSTEM_PYTHON, "-B", "-m", "dbusmock", "--system", "--template", template]
        environment = {"DBUS_SYSTEM_BUS_ADDRESS": address}
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as server:
            yield Air(address), server
            server.terminate()
        daemon.terminate()


@pytest.fixture
def air(mock, monkeypatch):
    air, server = mock
    assert air.address.startswith("unix:")
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", air.address)
    monkeypatch.setattr(manager, "LOOK_S", 0.01)

    def answers():
        assert server.poll() is None
        with suppress(WifiError):
            return air.tell("Reset", "b", True) == ()

    eventually(answers)
    air.switch(on=True)
    return air


@pytest.fixture
def system(tmp_path, monkeypatch):
    """`systemctl` runs the installer's own script for the country. Returns the list of what that ran."""
    ran, state, script = tmp_path / "ran", tmp_path / "state", FILES / "opt/shadow-companion/country"
    state.mkdir()
    for program in ("iw", "nmcli"):
        put(tmp_path / "bin" / program, f'#!/bin/sh\necho {program} "$@" >>{ran}', 0o755)
    start = f'unit=${{3#shadow-companion-country@}}; STATE_DIRECTORY={state} {script} "${{unit%.service}}"'
    put(tmp_path / "bin/systemctl", f"#!/bin/sh\n{start}", 0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.defpath}")
    put(tmp_path / "regdom", "GB\n")
    monkeypatch.setattr(country, "PLACES", (state / "code", tmp_path / "regdom"))
    return ran


@pytest.fixture
def radio(air, system):
    """It has no thread, and looks around at each step."""
    radio = Radio(clock=lambda: radio.now)
    radio.now = 0

    def settle():
        radio.now += 1
        radio.watch()
        radio.step()
        return radio.watch()

    radio.settle = settle
    return radio
