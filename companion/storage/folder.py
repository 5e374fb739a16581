"""The data folder, held by one process at a time."""

import logging
import os
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from companion.storage import files, pending
from companion.storage.cache import Cache
from companion.storage.crops import Crops
from companion.storage.errors import InUseError, NotAFolderError
from companion.storage.game import StoredGame
from companion.storage.journal import Journal
from companion.storage.kept_throws import KeptThrows
from companion.storage.lessons import CardFile, LessonFile
from companion.storage.logs import LogFile
from companion.storage.names import CACHE, CROPS, JOURNAL, KEPT_THROWS, LOG, SETTINGS
from companion.storage.notices import DiskFault, Recovered
from companion.storage.settings import Settings
from companion.storage.settings_file import SettingsFile


class Unsaved(NamedTuple):
    """What the table has seen, and a fault keeps off the disk."""

    games: list[StoredGame]
    files: dict[str, bytes]
    """By their paths in the data folder."""


class DataFolder:
    """Opening raises only for a second instance, newer data, or a path that is not a folder.

    Use it from the thread that opened it. It takes the process's log messages while it is open.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[Recovered] = []
        """To be shown once, and popped by whoever shows them: the lessons' thread may add one at any time."""
        self._lock: int | None = None
        self._handed_over = False
        with ExitStack() as opened:
            opened.callback(self._release)
            self._first_claim()
            self._settings = SettingsFile(path / SETTINGS, self._claim, self.notices.append)
            log_file = opened.enter_context(closing(LogFile(path / LOG)))
            logging.getLogger().addHandler(log_file)
            opened.callback(logging.getLogger().removeHandler, log_file)
            self.journal = opened.enter_context(
                closing(Journal(path / JOURNAL, self._claim, self.notices.append))
            )
            self.crops = Crops(path / CROPS, self._claim)
            self.lessons = LessonFile(path, self.notices.append)
            self.cards = CardFile(path, self.notices.append)
            self.kept_throws = KeptThrows(path / KEPT_THROWS, self._claim, lambda: self.settings.keep_throws)
            self.cache = Cache(path / CACHE, self._claim)
            opened.callback(self.flush)
            self._settings.save()
            self._opened = opened.pop_all()

    @property
    def settings(self) -> Settings:
        return self._settings.settings

    def change_settings(self, settings: Settings) -> None:
        """A value that is not allowed raises `ValueError` and changes nothing."""
        self._settings.change(settings)

    def keep_language(self, language: str) -> None:
        """Stores it even if it is the default, since a stored language wins over the locale."""
        self._settings.change(replace(self.settings, language=language), must_store="language")

    def count_throws(self, *, read: int = 0, unsure: int = 0, corrected: int = 0) -> None:
        """Not worth making a tap wait for the disk, so it is saved with the next setting, or by `flush`."""
        settings = self.settings
        self._settings.settings = replace(
            settings,
            throws_read=settings.throws_read + read,
            throws_unsure=settings.throws_unsure + unsure,
            throws_corrected=max(settings.throws_corrected + corrected, 0),
        )

    @property
    def fault(self) -> DiskFault | None:
        """Why something that the table has seen is not on the disk; None when all is saved."""
        return self.journal.fault or self._settings.fault

    def retry(self) -> None:
        """Saves what a fault held back. Costs nothing when there is none: call it every few seconds."""
        if self.journal.fault:
            self.journal.save()
        self._settings.save()
        self.crops.save()

    def flush(self) -> None:
        """Saves everything, as before the power goes."""
        self._settings.change(self.settings)
        self.retry()

    def unsaved(self) -> Unsaved:
        self.flush()
        held = {f"{CROPS}/{name}": jpeg for name, jpeg in self.crops.unsaved().items()}
        if self._settings.fault:
            held[SETTINGS] = self._settings.content
        return Unsaved(self.journal.unsaved(), held)

    def hand_over(self) -> Unsaved:
        """To a restore. The folder stays locked, and nothing more is written to it until `take_back`."""
        unsaved = self.unsaved()
        self.journal.close()
        self._handed_over = True
        return unsaved

    def take_back(self) -> None:
        self._handed_over = False
        self.journal.save()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _first_claim(self) -> None:
        with suppress(OSError):  # a disk that is full or read-only: play starts all the same
            try:
                self._claim()
            except BlockingIOError:
                raise InUseError(self.path) from None
            except (FileExistsError, NotADirectoryError):
                raise NotAFolderError(self.path) from None

    def _claim(self) -> None:
        """Comes before any writing."""
        if self._handed_over:
            raise OSError("a restore has the folder")
        files.make_folder(self.path)
        if self._lock is None or not os.path.samestat(os.fstat(self._lock), self.path.stat()):
            self._release()
            self._lock = files.lock(self.path)
        pending.finish(self.path)

    def _release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
