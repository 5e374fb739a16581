"""The journal's format, and how an older journal is brought up to it."""

import sqlite3
from collections.abc import Callable

from companion.storage.rows import Row, game_of, rows_of, seal, unseal
from companion.storage.upgrade import SIGNS, may_need_it, upgraded

APPLICATION_ID = int.from_bytes(b"ShHu")

Migration = Callable[[sqlite3.Connection], None]


def _create_events(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(
        "CREATE TABLE events (game INTEGER NOT NULL, number INTEGER NOT NULL, sealed TEXT NOT NULL,"
        " UNIQUE (game, number))"
    )


def _allow_new_lines(_connection: sqlite3.Connection) -> None:
    """No row changes. Format 1's release would refuse lines such as `leave`, and cut their game short."""


def _rewrite_old_lines(connection: sqlite3.Connection) -> None:
    """Format 2 still held release 1.0.0's lines as they were written."""

    def rows(condition: str, *values: object) -> list[Row]:
        found = connection.execute(f"SELECT CAST(sealed AS BLOB) FROM events WHERE {condition}", values)
        return [unseal(sealed) for (sealed,) in found]

    signs = rows("instr(sealed, ?) OR instr(sealed, ?)", *SIGNS)
    for number in {row.game for row in signs if may_need_it(row.operation)}:
        game = game_of(rows("game = ? ORDER BY number", number), number)
        if (new := upgraded(game)) is not game:
            connection.executemany(
                "UPDATE events SET sealed = ? WHERE game = ? AND number = ?",
                ((seal(row), row.game, row.number) for row in rows_of(new)),
            )


MIGRATIONS: list[Migration] = [_create_events, _allow_new_lines, _rewrite_old_lines]
"""The nth turns format n - 1 into format n; an empty file is format 0. Add to it, and never edit one."""


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """In one transaction: a failure or a power cut leaves the old format whole."""
    found = format_of(connection)
    if found == len(MIGRATIONS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[found:]:
            migration(connection)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    # Into the main file's header at once, where an older release looks before it opens anything.
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
