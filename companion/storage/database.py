"""The journal's SQLite file. Its methods raise whatever the disk does; `Journal` copes with that."""

import os
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from companion.storage import files, schema
from companion.storage.errors import DamageError, NewerFormatError
from companion.storage.game import StoredGame
from companion.storage.rows import Row, find_rows, game_of, rows_of, seal, unseal
from companion.storage.upgrade import upgraded

TROUBLE = (OSError, sqlite3.Error, DamageError, UnicodeDecodeError)
"""All that a bad disk or file can raise. The last is SQLite quoting a garbled schema."""

BUSY_TIMEOUT_S = 0.25
"""A tap waits no longer than this for another program that holds the file."""

PAGE_BYTES = 8192
"""Holds the longest row, a header with eight names of 64 emoji, in one piece."""
CHECKPOINT_PAGES = 200
"""Keeps the log short, since start-up after a power cut reads all of it."""

_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100
_VERSIONS_AT, _FORMAT_AT, _APPLICATION_AT = slice(18, 20), slice(60, 64), slice(68, 72)


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log, which holds the latest commits."""
    return path.with_name(f"{path.name}-wal")


def old_log_of(path: Path) -> Path:
    """Where the log waits, out of SQLite's sight, while the journal is rebuilt."""
    return path.with_name(f"{path.name}-wal.old")


def mark_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-mark")


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or away."""
    if isinstance(error, sqlite3.Error):
        garbled = (
            sqlite3.SQLITE_CORRUPT,
            sqlite3.SQLITE_NOTADB,
            sqlite3.SQLITE_ERROR,
            sqlite3.SQLITE_CONSTRAINT,
        )
        bad_sector = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_IOERR_READ
        return bad_sector or files.primary_code(error) in garbled
    return isinstance(error, DamageError | UnicodeDecodeError)


def _check_header(path: Path) -> None:
    """Reads the bytes itself, because SQLite may write to a file that it merely opens and closes."""
    if path.is_dir() or old_log_of(path).exists():
        raise DamageError("the journal is a folder, or was being rebuilt")
    if not path.exists():
        if log_of(path).exists():
            raise DamageError("only the journal's log is left")
        return
    header = files.read_surviving(path, _HEADER_BYTES)
    if not header.startswith(_MAGIC) or int.from_bytes(header[_APPLICATION_AT]) != schema.APPLICATION_ID:
        raise DamageError("the journal's header is not ours")
    _refuse_newer(path, int.from_bytes(header[_FORMAT_AT]))
    if max(header[_VERSIONS_AT], default=0) > 2:
        raise DamageError("the journal's header would make SQLite treat it as read-only")


def _refuse_newer(path: Path, found: int) -> None:
    if found > len(schema.MIGRATIONS):
        raise NewerFormatError(path, found, len(schema.MIGRATIONS))


class Database:
    def __init__(self, connection: sqlite3.Connection, *, is_older: bool = False) -> None:
        self._connection, self._is_older = connection, is_older
        connection.text_factory = bytes

    def close(self) -> None:
        self._connection.close()

    def save(self, games: Sequence[StoredGame]) -> None:
        """Adds the operations that are not stored yet. They are on the disk when this returns."""
        with self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            for game in games:
                # Asked rather than remembered: a commit that reported an error may have reached the disk.
                first = self._stored_events(game, is_current=game is games[-1])
                if first is None:
                    game.number, first = self.last_game() + 1, 0
                self._insert(rows_of(game, first))

    def fill(self, games: Iterable[StoredGame]) -> None:
        """For a new journal."""
        with self._connection:
            self._connection.execute("BEGIN")
            for game in games:
                self._insert(rows_of(game))

    def _insert(self, rows: Iterable[Row]) -> None:
        self._connection.executemany(
            "INSERT INTO events VALUES (?, ?, ?)", ((row.game, row.number, seal(row)) for row in rows)
        )

    def row_count(self) -> int:
        """By the table alone, whatever has become of its index. Its rows are numbered without a gap."""
        count, last = self._connection.execute("SELECT count(sealed), max(rowid) FROM events").fetchone()
        if count != (last or 0):
            raise DamageError("the journal's table has a gap")
        return int(count)

    def games_with(self, text: str) -> list[int]:
        """The numbers of those with a row that holds it, newest first."""
        found = self._connection.execute("SELECT +game FROM events WHERE instr(sealed, ?)", (text,))
        return sorted({number for (number,) in found if isinstance(number, int)}, reverse=True)

    def last_game(self) -> int:
        (last,) = self._connection.execute("SELECT coalesce(max(game), 0) FROM events").fetchone()
        if not isinstance(last, int):
            raise DamageError("the journal's index is garbled")
        return last

    def load(self, number: int) -> StoredGame | None:
        """A damaged index can end a game early without an error, so the table's next row is read too."""
        rows = self._rows("WHERE game = ? ORDER BY number", number)
        game = game_of(rows, number)
        last = "SELECT rowid FROM events WHERE (game, number) < (?, ?) ORDER BY game DESC, number DESC"
        after = self._rows(f"WHERE rowid > coalesce(({last}), 0) ORDER BY rowid LIMIT 1", number, len(rows))
        if any(row.game == number for row in after):
            raise DamageError(f"the journal's index lacks the end of game {number}")
        if not rows:
            return None
        return upgraded(game) if self._is_older else game

    def load_current(self) -> StoredGame | None:
        """Checks the index against the table, since either could lose its end without an error."""
        game = self.load(self.last_game())
        newest = self._rows("ORDER BY rowid DESC LIMIT 1")
        if [(row.game, row.number) for row in newest] != ([_end_of(game)] if game else []):
            raise DamageError("the journal's index and table end differently")
        return game

    def check(self) -> None:
        """Reads everything, so it is not for start-up."""
        if self._connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != b"ok":
            raise DamageError("SQLite's own check fails")
        for (sealed,) in self._connection.execute("SELECT sealed FROM events"):
            unseal(sealed)

    def _rows(self, clause: str, *values: int) -> list[Row]:
        return [
            unseal(sealed)
            for (sealed,) in self._connection.execute(f"SELECT sealed FROM events {clause}", values)
        ]

    def _stored_events(self, game: StoredGame, *, is_current: bool) -> int | None:
        """None if the game needs a new number, as when the disk that came back holds other games."""
        if is_current and game.number < self.last_game():
            return None
        ends = [
            row
            for order in ("ASC", "DESC")
            for row in self._rows(f"WHERE game = ? ORDER BY number {order} LIMIT 1", game.number)
        ]
        if any(game.operations[row.number : row.number + 1] != [row.operation] for row in ends):
            return None
        return ends[-1].number + 1 if ends else 0


def _end_of(game: StoredGame | None) -> tuple[int, int]:
    return (game.number, len(game.operations) - 1) if game else (0, 0)


def _connect(path: Path, options: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(address, uri=True, timeout=BUSY_TIMEOUT_S, isolation_level=None)


def build_beside(path: Path, games: Iterable[StoredGame] = ()) -> Path:
    """Builds a journal beside `path`, for `files.publish`. So a journal that exists was once whole."""
    files.unfinished(path).unlink(missing_ok=True)
    with closing(_connect(files.unfinished(path), "mode=rwc")) as connection:
        connection.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        connection.execute("PRAGMA journal_mode = MEMORY")
        schema.migrate(connection)
        Database(connection).fill(games)
        connection.execute("PRAGMA journal_mode = WAL")
    return files.unfinished(path)


def open_to_write(path: Path) -> Database:
    _check_header(path)
    if not path.exists():
        files.publish(build_beside(path), path)
    with ExitStack() as opened:
        # psow=0: on an SD card a cut write may spoil its whole sector, so no two commits share one.
        connection = opened.enter_context(closing(_connect(path, "mode=rw&psow=0")))
        _refuse_newer(path, schema.format_of(connection))
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}")
        schema.migrate(connection)
        opened.pop_all()
    return Database(connection)


def open_to_read(path: Path, *, is_open: bool = False) -> Database:
    """Gives the journal as it is at this moment, whatever the app saves meanwhile.

    It changes neither the journal nor its log, and so spoils no evidence of damage. If this process has it
    open already, say so: closing a file of our own on it would cancel SQLite's locks.
    """
    if not is_open:
        _check_header(path)
    with ExitStack() as opened:
        if path.exists():
            # Without a log there is nothing to coordinate, and "immutable" needs no writable or free disk.
            connection = _connect(path, "mode=ro" if log_of(path).exists() else "immutable=1")
        else:
            schema.migrate(connection := sqlite3.connect(":memory:"))
        opened.enter_context(closing(connection))
        connection.execute("BEGIN")
        found = schema.format_of(connection)
        _refuse_newer(path, found)
        stored = Database(connection, is_older=found < len(schema.MIGRATIONS))
        opened.pop_all()
    return stored


def rows_before_the_log(path: Path) -> int:
    with closing(_connect(path, "immutable=1")) as connection:
        return Database(connection).row_count()


def mark_saved(path: Path, game: StoredGame) -> None:
    """Notes how far the journal has come. Never synced: a mark that is behind or torn only says less."""
    with suppress(OSError), os.fdopen(os.open(mark_of(path), os.O_WRONLY | os.O_CREAT, 0o666), "w") as mark:
        mark.write(seal(Row(*_end_of(game), {})))


def check_end(path: Path, current: StoredGame | None) -> None:
    """SQLite takes a damaged frame for the end of its log, and silently drops every commit after it."""
    for file in (log_of(path), mark_of(path)):
        if any((row.game, row.number) > _end_of(current) for row in find_rows(files.read_surviving(file))):
            raise DamageError(f"{file.name} shows that more was saved than SQLite reads")
