"""The radio, against the mock NetworkManager."""

import json
import subprocess

import pytest

from companion.devices.wifi import manager
from companion.devices.wifi.networks import Security, WifiFault, WifiNetwork
from tests.wifi.conftest import SYSTEM_PYTHON

HOME = WifiNetwork(b"Home", Security.WPA, 4, saved=False)
ASK_LIBNM = """
import gi, json
gi.require_version("NM", "1.0")
from gi.repository import NM
client = NM.Client.new()
points = client.get_device_by_iface("wlan0").get_access_points()
print(json.dumps([sum(map(point.connection_valid, client.get_connections())) for point in points]))
"""


def join(radio, network, password=None):
    radio.join(network, password)
    return radio.settle().failure


def test_each_kind_of_network_gets_a_profile_that_libnm_finds_fit_for_it(air, radio):
    routers = [
        (b"open", "open", ""),
        (b"owe", "owe", ""),
        (b"../-a; $(b) \\:\n\xff\0", "wpa", " \"q\" 'r' \\ $x #; "),
        ("客厅".encode("gbk"), "both", "aF" * 32),
        (b"x" * 32, "wpa3", "short"),
    ]
    for router in routers:
        air.router(*router)
    networks = {network.ssid: network for network in radio.settle().surroundings.networks}
    for ssid, _kind, password in routers:
        assert networks[ssid].security.has_password == bool(password)
        assert join(radio, networks[ssid], password or None) is None
        assert radio.watch().surroundings.joined == ssid
    assert air.saved == [(ssid, password or None) for ssid, _kind, password in routers]
    ask = [SYSTEM_PYTHON, "-c", ASK_LIBNM]
    assert json.loads(subprocess.check_output(ask, env={"DBUS_SYSTEM_BUS_ADDRESS": air.address})) == [1] * 5


def test_a_name_is_listed_once_by_its_strongest_router_and_a_hidden_one_never(air, radio):
    air.router(b"Home", strength=60, name="near")
    air.router(b"Home", strength=10, name="far")
    for ssid, kind in ((b"", "wpa"), (b"\0\0\0", "wpa"), (b"Old", "wep"), (b"Work", "office")):
        air.router(ssid, kind, strength=100)
    assert sorted(network[:3] for network in radio.settle().surroundings.networks) == [
        (b"Home", Security.WPA, 3),
        (b"Old", Security.UNSUPPORTED, 4),
        (b"Work", Security.UNSUPPORTED, 4),
    ]


def test_only_a_password_that_worked_is_saved_or_replaces_another(air, radio):
    air.router(b"Home", password="the first")
    assert (join(radio, HOME, "a wrong one"), air.saved) == (WifiFault.WRONG_PASSWORD, [])
    assert join(radio, HOME, "the first") is None
    assert join(radio, HOME, "a wrong one") is WifiFault.WRONG_PASSWORD
    assert (join(radio, HOME), air.saved) == (None, [(b"Home", "the first")])
    air.router(b"Home", password="the second")
    assert join(radio, HOME) is WifiFault.WRONG_PASSWORD
    assert (join(radio, HOME, "the second"), air.saved) == (None, [(b"Home", "the second")])
    radio.forget(HOME)
    assert (radio.settle().surroundings.joined, air.saved) == (None, [])


@pytest.mark.parametrize(
    ("fate", "fault"),
    [
        ("gone", WifiFault.OUT_OF_REACH),
        ("no address", WifiFault.NO_ADDRESS),
        ("hangs", WifiFault.FAILED),
        ("forbidden", WifiFault.NOT_ALLOWED),
    ],
)
def test_no_other_failure_is_blamed_on_the_password(air, radio, monkeypatch, fate, fault):
    air.tell("Reset", "b", fate != "forbidden")
    if fate == "hangs":
        monkeypatch.setattr(manager, "LONGEST_JOIN_S", 0)
    if fate != "gone":
        air.router(b"Home", password="password", fate=fate)
    assert (join(radio, HOME, "password"), air.saved) == (fault, [])


def test_the_hotspot_keeps_its_name_and_password_and_is_no_network_to_join(air, radio):
    radio.start_hotspot()
    first = radio.settle().surroundings.hotspot
    assert air.saved == [(first.name.encode(), first.password)]
    assert first.password not in repr(radio.watch())
    radio.stop_hotspot()
    assert radio.settle().surroundings[1:] == ((), None, None)
    radio.start_hotspot()
    assert radio.settle().surroundings[1:] == ((), None, first)


def test_with_no_bus_it_says_so(radio, monkeypatch, tmp_path):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/none")
    assert (radio.settle().trouble, join(radio, HOME, "password")) == (WifiFault.NO_MANAGER,) * 2


def test_the_country_is_set_again_at_each_boot_and_only_a_code_will_do(radio, system):
    boot = ["systemctl", "start", "--no-block", "shadow-companion-country@kept.service"]
    subprocess.run(boot, check=True)
    radio.set_country("../x")
    assert (radio.settle().failure, radio.watch().country, system.exists()) == (WifiFault.FAILED, "GB", False)
    radio.set_country("TW")
    assert radio.settle().country == "TW"
    subprocess.run(boot, check=True)
    assert system.read_text() == "iw reg set TW\nnmcli radio wifi on\n" * 2
