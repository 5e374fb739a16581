"""What is asked of NetworkManager. All of it waits, and may raise `WifiError`."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from companion.devices.wifi import profiles
from companion.devices.wifi.bus import MANAGER, MANAGER_PATH, Bus, Values, plain
from companion.devices.wifi.networks import Hotspot, Security, Surroundings, WifiError, WifiFault, WifiNetwork
from companion.devices.wifi.profiles import HOTSPOT_ID, SECURITY, WIRELESS

DEVICE, RADIO, ACCESS_POINT = f"{MANAGER}.Device", f"{MANAGER}.Device.Wireless", f"{MANAGER}.AccessPoint"
PROFILE, ACTIVE = f"{MANAGER}.Settings.Connection", f"{MANAGER}.Connection.Active"
NOTHING = "/"
LOOK_S = 0.25
LONGEST_JOIN_S = 120
"""NetworkManager gives up sooner by itself."""

# From NetworkManager's nm-dbus-interface.h
_WIFI_DEVICE, _UNMANAGED, _DEVICE_FAILED = 2, 10, 120
_ACTIVATED = 2
_PRIVACY = 0x1
_KEYS = {0x100: Security.WPA, 0x400: Security.WPA3, 0x800: Security.ENHANCED_OPEN}
"""The first that a network offers is taken: a Pi's radio is surer of WPA2 than of WPA3."""
_ANY_KEY = 0x100 | 0x200 | 0x400 | 0x800 | 0x2000
_REASONS = {
    5: WifiFault.NO_ADDRESS,
    7: WifiFault.WRONG_PASSWORD,  # it wanted another, and there was nobody to ask
    11: WifiFault.OUT_OF_REACH,
    53: WifiFault.OUT_OF_REACH,
}


def _security(point: dict[str, Any]) -> Security:
    flags = point["WpaFlags"] | point["RsnFlags"]
    is_open = not (flags & _ANY_KEY or point["Flags"] & _PRIVACY)
    otherwise = Security.OPEN if is_open else Security.UNSUPPORTED
    return next((security for flag, security in _KEYS.items() if flags & flag), otherwise)


class NetworkManager:
    """As it stood when this was made."""

    def __init__(self, bus: Bus) -> None:
        self._bus, self._objects = bus, bus.objects()
        devices = {path: each[DEVICE] for path, each in sorted(self._objects.items()) if DEVICE in each}
        radios = [
            path
            for path, device in devices.items()
            if device["DeviceType"] == _WIFI_DEVICE and device["State"] > _UNMANAGED
        ]
        if not radios:
            raise WifiError(WifiFault.NO_RADIO)
        self._radio, self._active = radios[0], devices[radios[0]]["ActiveConnection"]
        self._profiles: dict[str, Values] = {}
        for path in (path for path, each in self._objects.items() if PROFILE in each):
            with suppress(WifiError):  # it has just gone, or is another user's
                if WIRELESS in (profile := plain(*bus.call(path, PROFILE, "GetSettings"))):
                    self._profiles[path] = profile

    def surroundings(self) -> Surroundings:
        active = self._objects.get(self._active, {}).get(ACTIVE)
        path = active["Connection"] if active and active["State"] == _ACTIVATED else NOTHING
        joined = self._profiles[path][WIRELESS]["ssid"] if path in self._profiles else None
        hotspot = None
        if joined and path == self._hotspot_profile():
            password = plain(*self._bus.call(path, PROFILE, "GetSecrets", "s", SECURITY))[SECURITY]["psk"]
            hotspot = Hotspot(joined.decode(errors="replace"), password)
        radio_on = self._objects[MANAGER_PATH][MANAGER]["WirelessEnabled"]
        networks = tuple(each for each in self._networks() if not (hotspot and each.ssid == joined))
        return Surroundings(radio_on, networks, None if hotspot else joined, hotspot)

    def _networks(self) -> list[WifiNetwork]:
        """One for each name, by its strongest access point."""
        saved = set(self._saved().values())
        found = {ssid: WifiNetwork(ssid, Security.UNSUPPORTED, 0, saved=True) for ssid in saved}
        paths = self._objects[self._radio][RADIO]["AccessPoints"]
        points = [self._objects[path][ACCESS_POINT] for path in paths if path in self._objects]
        for point in sorted(points, key=lambda point: point["Strength"]):
            if any(ssid := point["Ssid"]):  # a hidden network sends no name, or zeros
                found[ssid] = WifiNetwork(
                    ssid, _security(point), min(1 + point["Strength"] // 25, 4), ssid in saved
                )
        return list(found.values())

    def _saved(self) -> dict[str, bytes]:
        """The name of the network that each profile joins."""
        radios = {path: profile[WIRELESS] for path, profile in self._profiles.items()}
        return {path: radio["ssid"] for path, radio in radios.items() if radio.get("mode") != "ap"}

    def _profiles_of(self, ssid: bytes) -> list[str]:
        return [path for path, saved in self._saved().items() if saved == ssid]

    def _hotspot_profile(self) -> str | None:
        return next(
            (at for at, each in self._profiles.items() if each["connection"]["id"] == HOTSPOT_ID), None
        )

    def scan(self) -> None:
        with suppress(WifiError):  # it refuses while it is scanning or joining
            self._bus.call(self._radio, RADIO, "RequestScan", "a{sv}", {})

    def join(self, network: WifiNetwork, password: str | None) -> None:
        """With None, a saved one is joined as it was saved. Only a password that worked replaces another."""
        earlier = self._profiles_of(network.ssid)
        if earlier and password is None:
            self._activate(earlier[-1])
        else:
            self._try_and_save(profiles.for_network(network, password or ""))
            self.forget(network.ssid)

    def forget(self, ssid: bytes) -> None:
        for path in self._profiles_of(ssid):
            self._bus.call(path, PROFILE, "Delete")

    def start_hotspot(self) -> None:
        """Its name and password are made once, so that phones join again by themselves."""
        if path := self._hotspot_profile():
            self._activate(path)
        else:
            self._try_and_save(profiles.for_hotspot())

    def stop_hotspot(self) -> None:
        """NetworkManager then joins a saved network, if it finds one."""
        if self.surroundings().hotspot:
            self._bus.call(MANAGER_PATH, MANAGER, "DeactivateConnection", "o", self._active)

    def _activate(self, path: str) -> None:
        arguments = "ActivateConnection", "ooo", path, self._radio, NOTHING
        self._see_through(lambda: self._bus.call(MANAGER_PATH, MANAGER, *arguments)[0])

    def _try_and_save(self, profile: Values) -> None:
        """NetworkManager drops a volatile profile when it fails, even if the app has ended meanwhile."""
        volatile = {"persist": ("s", "volatile")}
        arguments = "AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", profile, self._radio, NOTHING, volatile
        path = self._see_through(lambda: self._bus.call(MANAGER_PATH, MANAGER, *arguments)[1])
        self._bus.call(path, PROFILE, "Save")

    def _see_through(self, begin: Callable[[], str]) -> str:
        """Returns the profile's path. The radio forgets at once why it failed, so its signals are kept."""
        with self._bus.signals(self._radio, DEVICE, "StateChanged") as changes:
            attempt, deadline_s = begin(), time.monotonic() + LONGEST_JOIN_S
            while (active := self._bus.objects().get(attempt, {}).get(ACTIVE)) and active[
                "State"
            ] <= _ACTIVATED:
                if active["State"] == _ACTIVATED:
                    return str(active["Connection"])
                if time.monotonic() > deadline_s:
                    self._bus.call(MANAGER_PATH, MANAGER, "DeactivateConnection", "o", attempt)
                    break
                time.sleep(LOOK_S)
        reasons = [
            reason for state, _before, reason in (each.body for each in changes) if state == _DEVICE_FAILED
        ]
        reason = reasons[-1] if reasons else 0
        raise WifiError(_REASONS.get(reason, WifiFault.FAILED), f"reason {reason}")
