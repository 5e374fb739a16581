"""Switches the view for phones on and off, and feeds it from the table's thread."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Protocol

from companion.i18n import _
from companion.i18n.system import translated_reason
from companion.storage.game import StoredGame
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.table.update import Update

KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None is mistaken for another, since a TV has the address typed in."""
KEY_LENGTH = 16


class Endpoint(NamedTuple):
    host: str = ""
    """Empty for every network that the device is on."""
    port: int | None = None
    """None is the usual one, or the next that is free."""


class ShareStatus(NamedTuple):
    address: str = ""
    """What a viewer opens. It is empty until the server listens."""
    viewers: int = 0
    no_network: bool = False
    fault: str = ""
    """Why it cannot listen, in the system's words."""

    @property
    def trouble(self) -> str:
        if self.fault:
            return _("Sharing cannot start: {reason}").format(reason=translated_reason(self.fault))
        return _("There is no network, so no phone can connect") if self.no_network else ""


class ShareServer(Protocol):
    """It has a thread of its own. Only `close` waits for that."""

    key: str

    @property
    def status(self) -> ShareStatus: ...
    def show(self, snapshot: Snapshot | None) -> None: ...
    def supply_game(self, load: Callable[[int], StoredGame | None]) -> None: ...
    def close(self) -> None: ...


class Sharing:
    def __init__(
        self,
        table: Table,
        start_server: Callable[[Endpoint, str, Snapshot | None], ShareServer],
        announce: Callable[[ShareStatus], None] = lambda _status: None,
    ) -> None:
        """`announce` hears of each new address or trouble."""
        self._table, self._start_server, self._announce = table, start_server, announce
        self._server: ShareServer | None = None
        self._shown: Snapshot | None = None
        self._unsent: list[Update] = []
        self._announced = ShareStatus()
        table.listen(self._follow)

    @property
    def status(self) -> ShareStatus | None:
        """None while it is off."""
        return self._server.status if self._server else None

    def start(self, endpoint: Endpoint | None = None) -> None:
        """At the last endpoint, unless one is given."""
        self.close()
        settings = self._table.settings
        host, port = endpoint = endpoint or Endpoint(settings.share_host, settings.share_port)
        key = settings.share_key or _new_key()
        self._table.change_settings(
            replace(settings, sharing=True, share_host=host, share_port=port, share_key=key)
        )
        self._unsent = []
        self._server = self._start_server(endpoint, key, self._snapshot())

    def stop(self) -> None:
        self.close()
        self._table.change_settings(replace(self._table.settings, sharing=False))

    def renew_key(self) -> None:
        """Shuts out every viewer who has the old address."""
        key = _new_key()
        self._table.change_settings(replace(self._table.settings, share_key=key))
        if self._server:
            self._server.key = key

    def poll(self) -> None:
        """Call it after drawing. The server hears of a change only here, so it never competes with a tap."""
        if self._server:
            if self._unsent:
                self._server.show(self._snapshot())
            self._server.supply_game(self._table.stored_game)
            if (status := self._server.status._replace(viewers=0)) != self._announced:
                self._announced = status
                self._announce(status)

    def close(self) -> None:
        """Unlike `stop`, it leaves sharing on for the next start."""
        if self._server:
            self._server.close()
            self._server = None

    def _follow(self, update: Update) -> None:
        if self._server:
            self._unsent.append(update)

    def _snapshot(self) -> Snapshot | None:
        """Of how the game stands after the updates that are unsent."""
        updates, self._unsent = self._unsent, []
        self._shown = Snapshot.of(self._table, updates, self._shown) if self._table.has_match else None
        return self._shown


def _new_key() -> str:
    import secrets  # kept out of the start-up

    return "".join(secrets.choice(KEY_LETTERS) for _letter in range(KEY_LENGTH))
