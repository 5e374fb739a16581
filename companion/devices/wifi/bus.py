"""Calls to NetworkManager on the system's bus. With `nmcli`, a password would stand on a command line."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Message, message_bus, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import unwrap_msg

from companion.devices.wifi.networks import WifiError, WifiFault

MANAGER = "org.freedesktop.NetworkManager"
MANAGER_PATH = "/org/freedesktop/NetworkManager"
PATIENCE_S = 10

Values = dict[str, dict[str, Any]]
"""An object's properties by their interface, or a profile's by their section."""

_FAULTS = {
    "ServiceUnknown": WifiFault.NO_MANAGER,
    "NameHasNoOwner": WifiFault.NO_MANAGER,
    "NoSuchUnit": WifiFault.NO_MANAGER,
    "PermissionDenied": WifiFault.NOT_ALLOWED,
    "AccessDenied": WifiFault.NOT_ALLOWED,
}


def plain(typed: Values) -> Values:
    """On the bus, each value comes paired with its type."""
    return {group: {name: value for name, (_type, value) in each.items()} for group, each in typed.items()}


class Bus:
    def __init__(self, connection: DBusConnection) -> None:
        self._connection = connection

    def call(self, path: str, interface: str, method: str, types: str = "", *arguments: object) -> Any:
        return self._send(new_method_call(DBusAddress(path, MANAGER, interface), method, types, arguments))

    def objects(self) -> dict[str, Values]:
        (found,) = self.call("/org/freedesktop", "org.freedesktop.DBus.ObjectManager", "GetManagedObjects")
        return {path: plain(interfaces) for path, interfaces in found.items()}

    @contextmanager
    def signals(self, path: str, interface: str, name: str) -> Iterator[deque[Message]]:
        """They gather during each call."""
        rule = MatchRule(type="signal", path=path, interface=interface, member=name)
        self._send(message_bus.AddMatch(rule))
        with self._connection.filter(rule, queue=deque()) as heard:
            yield heard

    def _send(self, message: Message) -> Any:
        try:
            return unwrap_msg(self._connection.send_and_get_reply(message, timeout=PATIENCE_S))
        except DBusErrorResponse as error:  # its words are left out, as they might quote a password
            raise WifiError(
                _FAULTS.get(error.name.rpartition(".")[2], WifiFault.FAILED), error.name
            ) from None


@contextmanager
def system_bus() -> Iterator[Bus]:
    try:
        with open_dbus_connection("SYSTEM", auth_timeout=PATIENCE_S) as connection:
            yield Bus(connection)
    except OSError as error:
        raise WifiError(WifiFault.NO_MANAGER, repr(error)) from None
