"""Reads games straight from the bytes of a journal that SQLite cannot, or may not, read."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from companion.storage import database, files
from companion.storage.errors import DamageError
from companion.storage.game import Operation, StoredGame
from companion.storage.rows import find_rows, games_in
from companion.storage.upgrade import upgraded

PIECE_BYTES = 4 * database.PAGE_BYTES


class Salvage:
    """It notes only where each game lies, so a large journal need not fit in memory. Raises `OSError`."""

    def __init__(self, path: Path) -> None:
        self._pieces: defaultdict[int, list[tuple[Path, int]]] = defaultdict(list)
        for file in filter(Path.is_file, (path, database.old_log_of(path), database.log_of(path))):
            for start in range(0, file.stat().st_size, PIECE_BYTES):
                for number in games_in(_piece(file, start)):
                    self._pieces[number].append((file, start))
        self.numbers = sorted(self._pieces)

    def load(self, number: int) -> StoredGame | None:
        """Up to its first lost operation. The journal's format may be lost too, so it is upgraded."""
        rows = (row for place in self._pieces[number] for row in find_rows(_piece(*place), number))
        with suppress(DamageError):
            if operations := _whole_steps({row.number: row.operation for row in rows}):
                return upgraded(StoredGame(operations, number))
        return None

    def games(self, numbers: Iterable[int]) -> Iterator[StoredGame]:
        return filter(None, map(self.load, numbers))

    def last(self) -> StoredGame | None:
        return next(self.games(reversed(self.numbers)), None)


def rebuild(path: Path, keep_as: Path) -> None:
    """Replaces a damaged journal. Cut short at any point, it can run again and lose nothing."""
    log, old_log = database.log_of(path), database.old_log_of(path)
    files.keep_damaged(path, keep_as)
    files.keep_damaged(log, database.log_of(keep_as))
    salvage = Salvage(path)
    rebuilt = database.build_beside(path, salvage.games(salvage.numbers))
    if log.exists():  # SQLite would lay its pages over the new file
        files.publish(log, old_log)
    files.publish(rebuilt, path)
    database.mark_of(path).unlink(missing_ok=True)
    old_log.unlink(missing_ok=True)
    files.sync(path.parent)


def _piece(file: Path, start: int) -> bytes:
    """With a page more, for the row that crosses its end."""
    return files.read_surviving(file, PIECE_BYTES + database.PAGE_BYTES, start)


def _whole_steps(found: dict[int, Operation]) -> list[Operation]:
    operations = [found[number] for number in itertools.takewhile(found.__contains__, itertools.count())]
    while operations and operations[-1].get("more"):
        operations.pop()
    return operations
