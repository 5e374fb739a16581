"""Switches the view for phones on and off, feeds it from the table's thread, and says what phones may do."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from itertools import islice
from queue import SimpleQueue
from typing import NamedTuple, Protocol

from companion.i18n import _, written_in
from companion.i18n.system import translated_reason
from companion.passwords import new_password
from companion.rules import Colour
from companion.storage.game import StoredGame
from companion.storage.settings import Settings
from companion.table.door import Request
from companion.table.seating import SetupForm
from companion.table.snapshot import Shared, Snapshot
from companion.table.table import Table
from companion.table.update import Update

KEY_LENGTH = 16
GAMES_WITH_KNOWN_IDS = 3
"""After a restart. A request that was taken in an older game is merely stale."""


class Endpoint(NamedTuple):
    host: str = ""
    """Empty for every network that the device is on."""
    port: int | None = None
    """None is the usual one, or the next that is free."""


class AccessKeys(NamedTuple):
    watching: str
    playing: str = ""
    """Empty while phones may not play."""


class Naming(NamedTuple):
    """A player types their name, during the set-up."""

    colour: Colour
    name: str
    was: str
    """The name that they saw on that chair."""
    language: str


class Reach(NamedTuple):
    """All that a phone which may play can get at. It is for any thread."""

    submit: Callable[[Request], Future[int]]
    rename: Callable[[Naming], Future[str]]
    """The result says why not, or is empty."""
    taken_ids: tuple[str, ...]
    """Of the requests that were stored before the server started."""


class ShareStatus(NamedTuple):
    address: str = ""
    """What a viewer opens. It is empty until the server listens."""
    viewers: int = 0
    no_network: bool = False
    fault: str = ""
    """Why it cannot listen, in the system's words."""
    playing_address: str = ""

    @property
    def trouble(self) -> str:
        if self.fault:
            return _("Sharing cannot start: {reason}").format(reason=translated_reason(self.fault))
        return _("There is no network, so no phone can connect") if self.no_network else ""


class ShareServer(Protocol):
    """It has a thread of its own. Only `close` waits for that."""

    keys: AccessKeys

    @property
    def status(self) -> ShareStatus: ...
    def show(self, shared: Shared) -> None: ...
    def supply_game(self, load: Callable[[int], StoredGame | None]) -> None: ...
    def close(self) -> None: ...


class Sharing:
    def __init__(
        self,
        table: Table,
        start_server: Callable[[Endpoint, AccessKeys, Shared, Reach], ShareServer],
        announce: Callable[[ShareStatus], None] = lambda _status: None,
    ) -> None:
        """`announce` hears of each new address or trouble."""
        self._table, self._start_server, self._announce = table, start_server, announce
        self._server: ShareServer | None = None
        self._shown = Shared(0, None)
        self._unsent: list[Update] = []
        self._announced = ShareStatus()
        self._namings = SimpleQueue[tuple[Naming, Future[str]]]()
        self._form: SetupForm | None = None
        self._on_renamed: Callable[[], None] = lambda: None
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
        key = settings.share_key or new_password(KEY_LENGTH)
        self._change(replace(settings, sharing=True, share_host=host, share_port=port, share_key=key))
        self._unsent, self._shown = [], Shared(0, None)
        self._shown = self._as_it_stands()
        reach = Reach(self._table.submit, self._rename_soon, self._taken_ids())
        self._server = self._start_server(endpoint, self._keys, self._shown, reach)

    def stop(self) -> None:
        self.close()
        self._change(replace(self._table.settings, sharing=False, remote=False))

    def let_phones_play(self, *, allowed: bool) -> None:
        key = self._table.settings.remote_key or new_password(KEY_LENGTH)
        self._change(replace(self._table.settings, remote=allowed, remote_key=key))

    def renew_key(self) -> None:
        """Shuts out everyone who has the old address for watching."""
        self._change(replace(self._table.settings, share_key=new_password(KEY_LENGTH)))

    def renew_playing_key(self) -> None:
        self._change(replace(self._table.settings, remote_key=new_password(KEY_LENGTH)))

    def take_names(self, form: SetupForm | None, on_renamed: Callable[[], None] = lambda: None) -> None:
        """Until this is called with None, phones that may play can put names into the form."""
        self._form, self._on_renamed = form, on_renamed

    def poll(self) -> None:
        """Call it after drawing. The server hears of a change only here, so it never competes with a tap."""
        if self._server:
            while not self._namings.empty():
                naming, done = self._namings.get()
                if done.set_running_or_notify_cancel():
                    with written_in(naming.language):
                        done.set_result(self._rename(naming))
            if (shared := self._as_it_stands()) != self._shown:
                self._shown = shared
                self._server.show(shared)
            self._server.supply_game(self._table.stored_game)
            if (status := self._server.status._replace(viewers=0)) != self._announced:
                self._announced = status
                self._announce(status)

    def close(self) -> None:
        """Unlike `stop`, it leaves sharing on for the next start."""
        if self._server:
            self._server.close()
            self._server = None

    @property
    def _keys(self) -> AccessKeys:
        settings = self._table.settings
        return AccessKeys(settings.share_key, settings.remote_key if settings.remote else "")

    def _change(self, settings: Settings) -> None:
        self._table.change_settings(settings)
        if self._server:
            self._server.keys = self._keys

    def _follow(self, update: Update) -> None:
        if self._server:
            self._unsent.append(update)

    def _as_it_stands(self) -> Shared:
        table, snapshot = self._table, self._shown.snapshot
        if table.latest.revision != self._shown.revision:
            updates, self._unsent = self._unsent, []
            snapshot = Snapshot.of(table, updates, snapshot) if table.has_match else None
        chairs = tuple(self._form.players.items()) if self._form else None
        warning, unsaved = table.devices.status(table.latest).warning, bool(table.folder.journal.fault)
        return Shared(table.latest.revision, snapshot, chairs, warning, unsaved)

    def _taken_ids(self) -> tuple[str, ...]:
        numbers = islice((None, *self._table.folder.journal.archived()), GAMES_WITH_KNOWN_IDS)
        games = [game for game in map(self._table.stored_game, numbers) if game]
        return tuple(taken for game in reversed(games) for taken in game.request_ids)

    def _rename_soon(self, naming: Naming) -> Future[str]:
        done = Future[str]()
        self._namings.put((naming, done))
        return done

    def _rename(self, naming: Naming) -> str:
        """Only the one chair must be as its sender saw it, since everyone types at once."""
        if self._form is None or self._form.players.get(naming.colour) != naming.was:
            return _("That chair has changed since. Look again")
        refusal = self._form.rename(naming.colour, naming.name)
        self._on_renamed()
        return refusal
