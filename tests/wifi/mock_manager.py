"""A template for python-dbusmock, run by the system's Python: its NetworkManager, with routers to join.

The real libnm judges each profile, and supplies every number. A join goes through NetworkManager's states,
and a failure's reason is told only in passing, as it is there.
"""

import itertools
import json

import dbus
import dbusmock
import gi
from dbusmock.templates import networkmanager as stock
from dbusmock.templates.networkmanager import *  # noqa: F403 (dbusmock looks for the template's methods here)

gi.require_version("NM", "1.0")
from gi.repository import NM, GLib  # noqa: E402

State, Reason, Keys = NM.DeviceState, NM.DeviceStateReason, getattr(NM, "80211ApSecurityFlags")
WIRELESS, SECURITY = NM.SETTING_WIRELESS_SETTING_NAME, NM.SETTING_WIRELESS_SECURITY_SETTING_NAME
RADIO = "/org/freedesktop/NetworkManager/Devices/radio"
CCMP = Keys.PAIR_CCMP | Keys.GROUP_CCMP
KINDS = {
    "open": (0, []),
    "wep": (0, ["none"]),
    "wpa": (CCMP | Keys.KEY_MGMT_PSK, ["wpa-psk"]),
    "wpa3": (CCMP | Keys.KEY_MGMT_SAE, ["sae"]),
    "both": (CCMP | Keys.KEY_MGMT_PSK | Keys.KEY_MGMT_SAE, ["wpa-psk", "sae"]),
    "owe": (CCMP | Keys.KEY_MGMT_OWE, ["owe"]),
    "office": (CCMP | Keys.KEY_MGMT_802_1X, ["wpa-eap"]),
}
TYPES = {dbus.String: "s", dbus.Boolean: "b", dbus.Int32: "i", dbus.UInt32: "u"}
numbers, routers, profiles, on_disk, active, refusing = itertools.count(1), {}, {}, set(), {}, []


def load(mock, parameters):
    stock.load(mock, parameters)
    mock.AddWiFiDevice("radio", "wlan0", State.DISCONNECTED)
    methods = [
        ("AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", "ooa{sv}", add_and_activate),
        ("ActivateConnection", "ooo", "o", lambda _self, path, _radio, _point: activate(path)),
        ("DeactivateConnection", "o", "", lambda _self, _path: deactivate()),
    ]
    dbusmock.get_object(stock.MANAGER_OBJ).AddMethods(stock.MANAGER_IFACE, methods)


def root():
    return dbusmock.get_object(stock.MAIN_OBJ)


def refuse(name, words):
    raise dbus.exceptions.DBusException(words, name=f"{stock.MANAGER_IFACE}.{name}")


def verify(profile):
    def variant(value):
        kind = TYPES.get(type(value)) or f"a{value.signature}"
        return GLib.Variant(kind, bytes(value) if kind == "ay" else value)

    typed = {name: {key: variant(value) for key, value in part.items()} for name, part in profile.items()}
    try:
        connection = NM.SimpleConnection.new_from_dbus(GLib.Variant("a{sa{sv}}", typed))
        connection.verify()
        connection.verify_secrets()
    except GLib.Error as error:
        refuse("Settings.Connection.InvalidProperty", error.message)
    understood = connection.to_dbus(NM.ConnectionSerializationFlags.ALL).unpack()
    for name, part in typed.items():
        for key, value in part.items():
            if understood.get(name, {}).get(key) != value.unpack():
                refuse("Settings.Connection.InvalidProperty", f"{name}.{key}")


def add_and_activate(_self, profile, _radio, _point, options):
    if refusing:
        refuse("PermissionDenied", "Not authorized to control networking.")
    verify(profile)
    path = f"{stock.SETTINGS_OBJ}/{next(numbers)}"
    profiles[path] = profile
    if options.get("persist") != "volatile":
        on_disk.add(path)
    public = {name: {key: part[key] for key in part if key != "psk"} for name, part in profile.items()}
    methods = [
        ("GetSettings", "", "a{sa{sv}}", lambda _self: public),
        ("GetSecrets", "s", "a{sa{sv}}", lambda _self, name: {name: {"psk": profile[name]["psk"]}}),
        ("Save", "", "", lambda _self: on_disk.add(path)),
        ("Delete", "", "", lambda _self: delete(path)),
    ]
    root().AddObject(path, stock.CSETTINGS_IFACE, {"Unsaved": False}, methods)
    list_profiles()
    return path, activate(path), {}


def list_profiles():
    listed = dbus.Array(profiles, signature="o")
    dbusmock.get_object(stock.SETTINGS_OBJ).Set(stock.SETTINGS_IFACE, "Connections", listed)


def delete(path):
    on_disk.discard(path)
    if active.get("profile") == path:
        deactivate()
    else:
        del profiles[path]
        root().RemoveObject(path)
        list_profiles()


def change(state, reason=Reason.NONE):
    radio = dbusmock.get_object(RADIO)
    before = radio.Get(stock.DEVICE_IFACE, "State")
    radio.Set(stock.DEVICE_IFACE, "State", dbus.UInt32(state))
    radio.Set(stock.DEVICE_IFACE, "ActiveConnection", dbus.ObjectPath(active.get("path", "/")))
    radio.EmitSignal(stock.DEVICE_IFACE, "StateChanged", "uuu", [int(state), before, int(reason)])


def activate(profile):
    deactivate()
    path = f"{stock.MANAGER_OBJ}/ActiveConnection/{next(numbers)}"
    state = dbus.UInt32(NM.ActiveConnectionState.ACTIVATING)
    properties = {"Connection": dbus.ObjectPath(profile), "State": state}
    root().AddObject(path, stock.ACTIVE_CONNECTION_IFACE, properties, [])
    active.update(path=path, profile=profile)
    change(State.PREPARE)
    GLib.timeout_add(10, conclude, path)
    return path


def conclude(path):
    if active.get("path") != path:
        return
    profile = profiles[active["profile"]]
    router, keys = routers.get(bytes(profile[WIRELESS]["ssid"])), profile.get(SECURITY, {})
    if profile[WIRELESS]["mode"] == "ap":
        reason = None
    elif not router or list(filter(None, [keys.get("key-mgmt")])) not in router["takes"]:
        reason = Reason.SSID_NOT_FOUND
    elif keys.get("psk", "") != router["password"]:
        reason = Reason.NO_SECRETS
    elif router["fate"] == "hangs":
        return
    else:
        reason = Reason.IP_CONFIG_UNAVAILABLE if router["fate"] == "no address" else None
    if reason:
        change(State.FAILED, reason)
        deactivate()
    else:
        state = dbus.UInt32(NM.ActiveConnectionState.ACTIVATED)
        dbusmock.get_object(path).Set(stock.ACTIVE_CONNECTION_IFACE, "State", state)
        change(State.ACTIVATED)


def deactivate():
    if active:
        root().RemoveObject(active.pop("path"))
        profile = active.pop("profile")
        change(State.DISCONNECTED)
        if profile not in on_disk:
            delete(profile)


@dbus.service.method(dbusmock.MOCK_IFACE, in_signature="aysysss", out_signature="")
def Router(self, ssid, name, strength, kind, password, fate):  # noqa: N802
    """Sets one up, or changes the one of this name."""
    flags, takes = KINDS[kind]
    path = f"{stock.MANAGER_OBJ}/AccessPoint/{name}"
    if path not in dbusmock.get_objects():
        self.AddAccessPoint(RADIO, name, "", "00:11:22:33:44:55", 2, 2412, 54000, strength, int(flags))
    point = dbusmock.get_object(path)
    point.Set(stock.ACCESS_POINT_IFACE, "Ssid", dbus.ByteArray(bytes(ssid)))
    point.Set(stock.ACCESS_POINT_IFACE, "Strength", strength)
    point.Set(stock.ACCESS_POINT_IFACE, "Flags", dbus.UInt32(kind != "open"))
    routers[bytes(ssid)] = {"takes": [[each] for each in takes] or [[]], "password": password, "fate": fate}


@dbus.service.method(dbusmock.MOCK_IFACE, in_signature="b", out_signature="")
def Reset(self, allowed):  # noqa: N802
    refusing[:] = [] if allowed else [True]
    for path in list(profiles):
        delete(path)
    for path in list(dbusmock.get_object(RADIO).access_points):
        self.RemoveAccessPoint(RADIO, path)
    routers.clear()


@dbus.service.method(dbusmock.MOCK_IFACE, in_signature="", out_signature="s")
def Profiles(_self):  # noqa: N802
    """Each one's name in hex, its password, and whether it is on the disk."""
    return json.dumps(
        [
            (bytes(each[WIRELESS]["ssid"]).hex(), each.get(SECURITY, {}).get("psk"), path in on_disk)
            for path, each in profiles.items()
        ]
    )
