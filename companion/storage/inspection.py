"""Reads a data folder without changing it, whether or not the app is running on it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from companion.storage import database, files
from companion.storage.database import Database
from companion.storage.errors import NewerFormatError, NotAFolderError
from companion.storage.folder import DataFolder
from companion.storage.game import StoredGame
from companion.storage.lessons import CardFile, LessonFile
from companion.storage.names import JOURNAL, SETTINGS
from companion.storage.notices import DiskFault, StoredFile
from companion.storage.pending import located
from companion.storage.salvage import Salvage
from companion.storage.settings import Settings
from companion.storage.settings_file import read_settings, settings_from


@dataclass(frozen=True)
class Health:
    in_use: bool
    newer: bool
    """A newer version saved it; `damaged` and `games` are then unknown."""
    damaged: tuple[StoredFile, ...]
    fault: DiskFault | None
    free_bytes: int
    games: int


def in_use(folder: Path) -> bool:
    try:
        os.close(files.lock(folder))
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def stored_settings(folder: Path) -> Settings:
    return settings_from(read_settings(located(folder / SETTINGS))[0])


def stored_language(folder: Path) -> str | None:
    """None until settings have been saved, and for newer ones, which opening the folder refuses."""
    try:
        return read_settings(located(folder / SETTINGS))[0].get("language")
    except NewerFormatError:
        return None


def current_game(
    folder: Path, *, thorough: bool = False, is_open: bool = False
) -> tuple[StoredGame | None, bool]:
    """The game that the app would resume, and whether the journal is damaged."""
    if not files.nearest_existing(folder).is_dir():
        raise NotAFolderError(folder)
    path = located(folder / JOURNAL)
    try:
        with closing(database.open_to_read(path, is_open=is_open)) as stored:
            game = stored.load_current()
            if thorough:
                stored.check()
        if not in_use(folder):  # or the log may rightly be ahead by now
            database.check_end(path, game)
    except database.TROUBLE as error:
        return Salvage(path).last(), database.is_damage(error)
    return game, False


class Archive:
    """Every stored game, the current one last."""

    def __init__(self, folder: Path, *, is_open: bool = False) -> None:
        """`is_open` says that this process has the folder open."""
        current, self.damaged = current_game(folder, is_open=is_open)
        """Damage to an earlier game shows only once that has been read."""
        self.may_lack = False
        """Whether `games` may have missed something. Damage to the index, for one, costs nothing."""
        self.numbers = range(1, current.number + 1 if current else 1)
        self._path, self._is_open = located(folder / JOURNAL), is_open

    def game(self, number: int) -> StoredGame | None:
        """None if it was lost to damage."""
        if not self.damaged:
            with self._noting_trouble(), self._opened() as stored:
                return stored.load(number)
        return Salvage(self._path).load(number)

    def games(self) -> Iterator[StoredGame]:
        """Oldest first, one at a time, without those that were lost to damage."""
        stored_rows, rows, last = None, 0, None
        with self._noting_trouble(), self._opened() as stored:
            stored_rows = stored.row_count()
            numbers = () if self.damaged else range(1, stored.last_game() + 1)
            for last in filter(None, map(stored.load, numbers)):
                rows += len(last.operations)
                yield last
        if rows != stored_rows or self.damaged:
            salvage, done = Salvage(self._path), last.number if last else 0
            for last in salvage.games(number for number in salvage.numbers if number > done):
                rows += len(last.operations)
                yield last
            self.may_lack = not self._is_all(rows, stored_rows, last)

    def _is_all(self, rows: int, stored_rows: int | None, last: StoredGame | None) -> bool:
        with self._noting_trouble():
            database.check_end(self._path, last)
            if stored_rows is None and not self.damaged:  # on a full disk SQLite cannot read its log
                return rows >= database.rows_before_the_log(self._path)
            return rows == stored_rows
        return False

    def replaced(self) -> set[int | None]:
        """The numbers of the games that are stored again under a later one."""
        with self._noting_trouble(), self._opened() as stored:
            return {game.replaces for game in map(stored.load, stored.games_with('"replaces":')) if game}
        return set()

    def _opened(self) -> closing[Database]:
        return closing(database.open_to_read(self._path, is_open=self._is_open))

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        try:
            yield
        except database.TROUBLE as error:
            self.damaged |= database.is_damage(error)


def damaged_lessons(folder: Path) -> list[LessonFile | CardFile]:
    taught = (kind(folder, lambda _notice: None) for kind in (LessonFile, CardFile))
    return [file for file in taught if file.is_damaged()]


def examine(folder: Path) -> Health:
    """Raises `NotAFolderError` if a file is in the way, and `OSError` if the journal may not be read.

    Not for a folder that this process has open: see `examine_open`.
    """
    game, damaged, newer = None, [], False
    try:
        game, journal_damaged = current_game(folder, thorough=True)
        if journal_damaged:
            damaged.append(StoredFile.JOURNAL)
        if not read_settings(located(folder / SETTINGS))[1]:
            damaged.append(StoredFile.SETTINGS)
        damaged += [file.part for file in damaged_lessons(folder)]
    except NewerFormatError:
        newer = True
    return Health(
        in_use=in_use(folder),
        newer=newer,
        damaged=tuple(damaged),
        fault=files.disk_fault(folder),
        free_bytes=shutil.disk_usage(files.nearest_existing(folder)).free,
        games=game.number if game else 0,
    )


def examine_open(folder: DataFolder) -> Health:
    """Goes through the journal's own connection. Closing a second handle would cancel SQLite's locks."""
    current, damaged = folder.journal.current, [] if folder.journal.is_whole() else [StoredFile.JOURNAL]
    newer = False
    try:
        damaged += [file.part for file in damaged_lessons(folder.path)]
    except NewerFormatError:
        newer = True
    return Health(
        in_use=True,
        newer=newer,
        damaged=tuple(damaged),
        fault=folder.fault or files.disk_fault(folder.path),
        free_bytes=shutil.disk_usage(files.nearest_existing(folder.path)).free,
        games=current.number if current else 0,
    )
