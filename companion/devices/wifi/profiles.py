"""NetworkManager's profiles for a network to join and for the hotspot, with each value's type on the bus."""

import secrets
import uuid

from companion.devices.wifi.bus import Values
from companion.devices.wifi.networks import Security, WifiNetwork
from companion.passwords import new_password

WIRELESS, SECURITY = "802-11-wireless", "802-11-wireless-security"
HOTSPOT_ID = "shadow-companion-hotspot"
_PASSWORD_LENGTH = 12
_NO_PROTECTED_FRAMES = 1
"""A Pi's radio cannot offer them as an access point."""


def _profile(name: str, ssid: bytes, mode: str, ipv4: str) -> Values:
    return {
        "connection": {"id": ("s", name), "uuid": ("s", str(uuid.uuid4())), "type": ("s", WIRELESS)},
        WIRELESS: {"ssid": ("ay", ssid), "mode": ("s", mode)},
        "ipv4": {"method": ("s", ipv4)},
    }


def for_network(network: WifiNetwork, password: str) -> Values:
    """Its name becomes a file's, so none of the network's own goes into it."""
    profile = _profile(f"wifi-{network.ssid.hex()}", network.ssid, "infrastructure", "auto")
    if network.security is not Security.OPEN:
        profile[SECURITY] = {"key-mgmt": ("s", network.security.value)}
    if network.security.has_password:
        profile[SECURITY]["psk"] = ("s", password)
    return profile


def for_hotspot() -> Values:
    """It never starts by itself, or it would keep the device off the home's network."""
    profile = _profile(HOTSPOT_ID, f"Shadow Hunters {secrets.randbelow(900) + 100}".encode(), "ap", "shared")
    profile["connection"]["autoconnect"] = ("b", False)
    profile[WIRELESS]["band"] = ("s", "bg")
    profile["ipv6"] = {"method": ("s", "ignore")}
    profile[SECURITY] = {
        "key-mgmt": ("s", Security.WPA.value),
        "psk": ("s", new_password(_PASSWORD_LENGTH)),
        "proto": ("as", ["rsn"]),
        "pairwise": ("as", ["ccmp"]),
        "group": ("as", ["ccmp"]),
        "pmf": ("i", _NO_PROTECTED_FRAMES),
    }
    return profile
