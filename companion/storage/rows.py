"""An operation as a row of the journal, sealed so that it can be checked and found without SQLite's help.

SQLite has no checksums of its own, and cannot read past a damaged header or index. A sealed row carries its
own address and checksum, and is short enough to lie in one piece in a page.
"""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.storage.errors import DamageError
from companion.storage.game import Operation, StoredGame

# JSON as written here is ASCII and escapes tabs, so a player's name cannot look like a seal.
_SEALED = re.compile(rb"\tSH ((\d{1,9}) (\d{1,9}) (\{[ -~]*\}))\t([0-9a-f]{8})")


class Row(NamedTuple):
    game: int
    number: int
    """The operation's place in its game, from 0."""
    operation: Operation


def seal(row: Row) -> str:
    body = f"{row.game} {row.number} {json.dumps(row.operation, separators=(',', ':'))}"
    return f"\tSH {body}\t{zlib.crc32(body.encode()):08x}"


def unseal(sealed: object) -> Row:
    row = next(find_rows(sealed), None) if isinstance(sealed, bytes) else None
    if row is None:
        raise DamageError("a row fails its checksum")
    return row


def find_rows(content: bytes, game: int | None = None) -> Iterator[Row]:
    """Every whole row in any bytes, or those of one game."""
    for found in _SEALED.finditer(content):
        if game in (None, int(found[2])) and zlib.crc32(found[1]) == int(found[5], 16):
            yield Row(int(found[2]), int(found[3]), json.loads(found[4]))


def games_in(content: bytes) -> set[int]:
    """Their numbers. The rows are not checked."""
    return {int(found[2]) for found in _SEALED.finditer(content)}


def rows_of(game: StoredGame, first: int = 0) -> Iterator[Row]:
    return (Row(game.number, *each) for each in enumerate(game.operations[first:], first))


def game_of(rows: Sequence[Row], number: int) -> StoredGame:
    if any((row.game, row.number) != (number, place) for place, row in enumerate(rows)):
        raise DamageError(f"game {number} has a gap")
    return StoredGame([row.operation for row in rows], number)
