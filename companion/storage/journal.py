"""The current game and the archive. A change is on the disk when its call returns, or `fault` says why not.

No call raises because of the disk: the game in memory goes on, and the next save catches up.
"""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from companion.storage import database, files
from companion.storage.database import TROUBLE, Database
from companion.storage.errors import NewerFormatError
from companion.storage.game import Entry, Operation, StoredGame, as_one_step, differences, insertions
from companion.storage.notices import DiskFault, Recovered, StoredFile
from companion.storage.pending import located
from companion.storage.salvage import Salvage, rebuild

log = logging.getLogger(__name__)

MOST_REBUILDS = 3
"""In one run. A disk that garbles all it is given would otherwise fill up with damaged journals."""


class Journal:
    def __init__(self, path: Path, claim: Callable[[], None], notify: Callable[[Recovered], None]) -> None:
        """`claim` raises `OSError` unless the folder exists and is ours to write to."""
        self.current: StoredGame | None = None
        self.fault: DiskFault | None = None
        self._path = path
        self._claim = claim
        self._notify = notify
        self._database: Database | None = None
        self._unsaved: list[StoredGame] = []
        self._salvage: Salvage | None = None
        """Stands in for the database while that can be neither read nor mended."""
        self._keep_damaged_as: Path | None = None
        self._rebuilds = 0
        self._signature = ""
        self._opened_files: object = None
        try:
            with closing(database.open_to_read(located(path))) as stored:
                self.current = stored.load_current()
            database.check_end(located(path), self.current)
        except TROUBLE as error:
            self._fail(error)
            self.current = self._salvaged(Salvage.last)
        self.save()

    def new_game(self, header: str, entries: Iterable[Entry] = (), top_left: int | None = None) -> StoredGame:
        """Archives the current game. Each of `entries` is a step of its own to undo."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        number = self.current.number + 1 if self.current else 1
        start: Operation = {"do": "start", "header": header, "time": now}
        if top_left is not None:
            start["top_left"] = top_left
        self.current = StoredGame([start, *insertions(0, entries)], number)
        self._unsaved.append(self.current)
        self.save()
        return self.current

    def make_current(self, game: StoredGame) -> None:
        """Stores an archived game again as the last, with its undo. It still counts as one game."""
        start, *rest = game.operations
        self.current = StoredGame([start | {"replaces": game.number}, *rest], self._game.number + 1)
        self._mark_unsaved()
        self.save()

    def append(self, *entries: Entry) -> None:
        """One step to undo. Forgets what could be redone."""
        self._record(as_one_step(insertions(len(self._game.entries), entries)))

    def rewrite(self, entries: Sequence[Entry], header: str | None = None) -> None:
        """Makes these the game's entries, as one step to undo."""
        operations = differences(self._game.entries, entries)
        if header not in (None, self._game.header):
            operations.append({"do": "header", "header": header})
        self._record(as_one_step(operations))

    def undo(self) -> None:
        if self._game.next_undo:
            self._record([{"do": "undo"}])

    def redo(self) -> None:
        if self._game.next_redo:
            self._record([{"do": "redo"}])

    @contextmanager
    def signed(self, request_id: str) -> Iterator[None]:
        """What is changed meanwhile is stored with this id, in the same write. An empty one is left out."""
        self._signature = request_id
        try:
            yield
        finally:
            self._signature = ""

    def archived(self) -> range:
        """The numbers of earlier games, newest first."""
        return range(self.current.number - 1 if self.current else 0, 0, -1)

    def load(self, number: int) -> StoredGame | None:
        """None for a game that was lost to damage, or that the disk will not give up just now."""
        for game in self._unsaved:
            if game.number == number:
                return game
        for _ in ("as it is", "mended"):
            if self._salvage:
                break
            try:
                if self._database:
                    return self._database.load(number)
                with closing(database.open_to_read(located(self._path))) as stored:
                    return stored.load(number)
            except TROUBLE as error:
                self._fail(error)
                self.save()
        return self._salvaged(lambda salvage: salvage.load(number))

    def find(self, header: str, lines: list[str]) -> StoredGame | None:
        """The newest game with just this record."""
        for _ in ("as it is", "mended"):
            try:
                numbers = self._connect().games_with(json.dumps(header))
            except TROUBLE as error:
                self._fail(error)
            else:
                games = filter(None, map(self.load, numbers))
                return next((game for game in games if (game.header, game.lines) == (header, lines)), None)
        return None

    def unsaved(self) -> list[StoredGame]:
        """Copies of the games that a fault keeps off the disk."""
        return [StoredGame(game.operations, game.number) for game in self._unsaved]

    def save(self) -> None:
        """Writes whatever is not on the disk yet, mending the file first if it is damaged."""
        for _ in ("as it is", "mended"):
            try:
                self._connect().save(self._unsaved)
            except (*TROUBLE, NewerFormatError) as error:  # another disk may have come back
                self._fail(error)
                if not database.is_damage(error):
                    return
            else:
                if self.current:
                    database.mark_saved(self._path, self.current)
                self._unsaved.clear()
                self._salvage = None
                self.fault = None
                return

    def is_whole(self) -> bool:
        """Reads all of it. A disk that is away or failing shows in `fault`, and is no damage."""
        try:
            if self._database:
                self._database.check()
        except TROUBLE as error:
            self._fail(error)
            return not database.is_damage(error)
        return True

    def close(self) -> None:
        if self.fault:
            self.save()
        self._disconnect()
        if not self.fault:
            with suppress(OSError):
                database.mark_of(self._path).unlink()

    @property
    def _game(self) -> StoredGame:
        if self.current is None:
            raise LookupError("no game has been started")
        return self.current

    def _record(self, operations: Sequence[Operation]) -> None:
        if self._signature and operations:
            operations = [*operations[:-1], operations[-1] | {"id": self._signature}]
        self._game.apply(operations)
        self._mark_unsaved()
        self.save()

    def _mark_unsaved(self) -> None:
        if self.current and self.current not in self._unsaved:
            self._unsaved.append(self.current)

    def _files(self) -> object:
        return files.identity(self._path), files.identity(database.log_of(self._path))

    def _connect(self) -> Database:
        if self._opened_files != self._files():  # writing to a deleted file succeeds, and saves nothing
            self._disconnect()
        if self._database is None:
            self._claim()
            if self._keep_damaged_as:
                if self._rebuilds == MOST_REBUILDS:
                    raise OSError("the journal keeps being damaged")
                self._salvage = None  # it notes places in the files that are about to go
                rebuild(self._path, self._keep_damaged_as)
                self._keep_damaged_as = None
                self._rebuilds += 1
            self._database = database.open_to_write(self._path)
            self._opened_files = self._files()
            self._mark_unsaved()  # the file may not be the one that was open before
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _fail(self, error: Exception) -> None:
        if self.fault is None:
            log.warning("The journal failed: %r", error)
        fault = files.fault_of(error, self._path.parent)
        if self.fault is None or fault is not DiskFault.FAILING:  # a retry often fails more vaguely
            self.fault = fault
        self._disconnect()
        if database.is_damage(error) and not self._keep_damaged_as:
            self._keep_damaged_as = files.place_for_damaged(self._path)
            self._notify(Recovered(StoredFile.JOURNAL, self._keep_damaged_as))

    def _salvaged(self, pick: Callable[[Salvage], StoredGame | None]) -> StoredGame | None:
        try:
            self._salvage = self._salvage or Salvage(located(self._path))
            return pick(self._salvage)
        except OSError as error:
            log.warning("The journal cannot be read: %r", error)
            return None
