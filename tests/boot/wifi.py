"""A real NetworkManager joins a router inside the guest, over the kernel's simulated radios."""

from unittest.mock import patch

from companion.appliance.wifi import Radio, Security, WifiFault, WifiNetwork, WifiStatus
from companion.devices.wifi.networks import Surroundings
from companion.ui.screens.wifi import networks
from tests.boot.machine import until
from tests.boot.owner import DATA

NAME, PASSWORD, COUNTRY = b"Bo's $HOME; wifi", "shadow77", "AU"
ROUTER = (
    "interface=wlan1 hw_mode=g channel=1 wpa=2 wpa_key_mgmt=WPA-PSK rsn_pairwise=CCMP "
    f"ssid2={NAME.hex()} wpa_passphrase={PASSWORD}"
)
"""hostapd's settings."""
JOINED = "nmcli -g GENERAL.STATE,IP4.ADDRESS device show wlan0"


def switch_the_router_on(machine):
    """In a namespace, out of NetworkManager's sight."""
    machine.run("modprobe mac80211_hwsim radios=2 && ip netns add router && iw phy1 set netns name router")
    machine.run(f"printf '%s\\n' {ROUTER} >/run/hostapd.conf")
    for command in (
        "rfkill=$(ls -d /sys/class/ieee80211/phy1/rfkill*) && echo 0 >$rfkill/soft",
        "ip address add 10.9.0.1/24 dev wlan1",
        "hostapd -B /run/hostapd.conf",
        "dnsmasq --port=0 --no-ping --interface=wlan1 --dhcp-range=10.9.0.9,10.9.0.9 --leasefile-ro",
    ):
        machine.run(f"ip netns exec router sh -c '{command}'")


def joining_wifi(owner):
    machine, twin, radio = owner.machine, owner.twin, Radio()

    def the_twin_finds(failure=None, *, saved=False):
        """Its radio has no thread, and is told how things stand."""
        found = (WifiNetwork(NAME, Security.WPA, 4, saved),)
        radio._seen = WifiStatus(Surroundings(True, found, NAME if saved else None, None), COUNTRY)
        radio._job, radio._failure = radio._job if failure else None, failure
        twin.wait()

    def tap_unseen(key):
        machine.touch(*twin.where(key))
        twin.tap(key)

    switch_the_router_on(machine)
    radio._seen = WifiStatus(Surroundings(False, (), None, None))
    with patch.object(networks, "the_radio", lambda: radio):
        owner.tap("menu", "gear", "wifi", "country")
    tap_unseen(COUNTRY)
    until(lambda: "wifi" in machine.run("nmcli -g SSID device wifi list --rescan no"), "the router", 5)
    the_twin_finds()
    owner.sees_the_twins_screen("wifi-found")
    assert f"country {COUNTRY}" in machine.run("iw reg get")
    owner.tap(NAME, *PASSWORD[:-1], "8")
    tap_unseen("join")
    machine.run(f"until grep -q WRONG_PASSWORD {DATA}/*.log; do sleep 2; done")
    the_twin_finds(WifiFault.WRONG_PASSWORD)
    owner.sees_the_twins_screen("wifi-refused")
    owner.tap(NAME, "backspace", PASSWORD[-1])
    tap_unseen("join")
    until(lambda: "10.9.0.9" in machine.run(JOINED), "an address", 5)
    machine.run(f"until grep -qr {PASSWORD} /data/etc/NetworkManager; do sleep 2; done")
    the_twin_finds(saved=True)
    owner.sees_the_twins_screen("wifi-joined")
    assert PASSWORD[:-1] not in machine.run(f"journalctl --no-pager; cat {DATA}/*.log {DATA}/*.json")
    owner.tap("back", "back", "back")


def wifi_is_joined_again_unasked(owner):
    switch_the_router_on(owner.machine)
    until(lambda: "10.9.0.9" in owner.machine.run(JOINED), "an address", 5)
