"""A backup's format, and reading one a piece at a time. docs/formats.md describes it."""

import errno
import json
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import IO, NamedTuple

from companion import DISTRIBUTION
from companion.errors import CompanionError
from companion.i18n import _
from companion.i18n.system import reason_for
from companion.storage import schema, settings_file
from companion.storage.errors import DamageError
from companion.storage.game import StoredGame
from companion.storage.names import BACKED_UP_FILES, BACKED_UP_FOLDERS
from companion.storage.rows import game_of, unseal

FORMATS = {
    "backup": 1,
    "journal": len(schema.MIGRATIONS),
    "settings": settings_file.FORMAT,
    "lessons": 1,  # a test holds these two to vision.teaching.archive, which would load numpy
    "cards": 1,
}
STEM = "shadow-companion-backup"
CONTENTS, GAMES = "backup.json", "games.txt"
PIECE_BYTES = 64 << 10
LARGEST_CONTENTS_BYTES = 32 << 20
DISK_GONE = (errno.EIO, errno.ENXIO, errno.ENODEV)

Progress = Callable[[float], None]
"""Is told the share of a job that is done, from 0 to 1."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda done: progress(start + (end - start) * done)


class BackupError(CompanionError):
    pass


class Holdings(NamedTuple):
    """What a backup holds. Files go by their paths in the data folder."""

    games: int
    files: list[str]
    lacks: list[str]
    """The files that were damaged or unreadable. Of the journal it holds what was whole."""


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except BackupError:
        raise
    except Exception as error:  # one flipped bit can make zipfile or a decompressor raise almost anything
        if isinstance(error, OSError) and error.errno in DISK_GONE:
            raise _unreadable(error) from error
        raise BackupError(_("This backup is damaged.")) from error


def _unreadable(error: OSError) -> BackupError:
    return BackupError(_("The backup cannot be read: {reason}.").format(reason=reason_for(error)))


def _has_a_place(name: str) -> bool:
    top, *below = name.split("/")
    if not below:
        return top in BACKED_UP_FILES
    return top in BACKED_UP_FOLDERS and not {"", ".", ".."} & set(below) and "\0" not in name


class Backup:
    """Whatever is wrong with it raises `BackupError`, when that part is read."""

    def __init__(self, file: IO[bytes], progress: Progress) -> None:
        with _refusing():
            self._zip = zipfile.ZipFile(file)
            contents = None
            if CONTENTS in self._zip.namelist():
                contents = json.loads(self._zip.open(CONTENTS).read(LARGEST_CONTENTS_BYTES))
            if not isinstance(contents, dict) or contents.get("application") != DISTRIBUTION:
                raise BackupError(_("This file is not a backup of the companion."))
            if any(found > FORMATS.get(part, 0) for part, found in contents["formats"].items()):
                raise BackupError(_("This backup was made by a newer version. Update the companion first."))
            self.files: list[str] = [name for name in contents["files"] if name != GAMES]
            if not all(map(_has_a_place, self.files)):
                raise DamageError("it lists a file that has no place in the data folder")
            self._promised_rows = contents.get("rows")
            self._bytes = sum(self._zip.getinfo(name).file_size for name in (GAMES, *self.files))
            self.holdings = Holdings(0, self.files, [str(name) for name in contents.get("lacks", ())])
            """Its games are counted as they are read."""
        self._progress, self._bytes_read = progress, 0

    def games(self) -> Iterator[StoredGame]:
        last, rows, numbers = 0, 0, set[int | None]()
        with _refusing():
            for number, found in groupby(
                map(unseal, self.pieces_of(GAMES, lines=True)), lambda row: row.game
            ):
                if number <= last:
                    raise DamageError("its games are out of order")
                yield (game := game_of(list(found), number))
                last, rows = number, rows + len(game.operations)
                numbers.add(number)
                numbers.discard(game.replaces)
            if self._promised_rows not in (None, rows):
                raise DamageError("its games end early")
        self.holdings = self.holdings._replace(games=len(numbers))

    def pieces_of(self, name: str, *, lines: bool = False) -> Iterator[bytes]:
        with _refusing(), self._zip.open(name) as member:
            for piece in iter(partial(member.readline if lines else member.read, PIECE_BYTES), b""):
                self._bytes_read += len(piece)
                self._progress(self._bytes_read / self._bytes)
                yield piece


@contextmanager
def opened(path: Path, progress: Progress) -> Iterator[Backup]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise _unreadable(error) from error
    with file:
        yield Backup(file, progress)


def check(path: Path, progress: Progress) -> Holdings:
    """Reads all of it. Raises `BackupError` unless this version can restore it."""
    with opened(path, progress) as backup:
        for parts in (backup.games(), *map(backup.pieces_of, backup.files)):
            for _part in parts:
                pass
    return backup.holdings
