"""What the camera was taught of dice and cards, on the disk. The app and `teach` may both be writing it."""

import errno
import fcntl
import logging
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, TypeVar

from companion.i18n import _
from companion.storage import files, pending
from companion.storage.errors import DamageError, NewerFormatError
from companion.storage.names import CARDS, LESSONS
from companion.storage.notices import Recovered, StoredFile
from vision.cards.lessons import CardLesson, CardLessons
from vision.lessons import Lesson, Lessons

L = TypeVar("L")

log = logging.getLogger(__name__)


def wait_for_teaching(folder: Path) -> None:
    """For a restore that has begun: a lesson that is being saved gets there first, and no other starts."""
    for path in folder.glob("*.lock"):
        with path.open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH)


def _let_a_restore_finish(folder: Path) -> None:
    """Or it would replace the lesson later."""
    if pending.under_way(folder):
        try:
            lock = files.lock(folder)
        except BlockingIOError:
            raise OSError(errno.EBUSY, _("A backup is being restored; try again afterwards")) from None
        try:
            pending.finish(folder)
        finally:
            os.close(lock)


class _TaughtFile(ABC, Generic[L]):
    """Reading and changing wait for the disk, and raise `OSError` or `NewerFormatError`.

    They load numpy, which making this object does not.
    """

    def __init__(self, path: Path, part: StoredFile, notify: Callable[[Recovered], None]) -> None:
        self.path = path
        self.part, self._notify = part, notify
        self._told_of: Path | None = None

    @abstractmethod
    def _to_bytes(self, lessons: tuple[L, ...]) -> bytes: ...

    @abstractmethod
    def _from_bytes(self, content: bytes) -> tuple[L, ...]: ...

    def stamp(self) -> object:
        """Differs once the file has been written, by any process."""
        with suppress(OSError):
            status = self.path.stat()
            return status.st_ino, status.st_mtime_ns, status.st_size
        return None

    def read(self) -> tuple[L, ...]:
        """A damaged file teaches nothing, and is set aside."""
        with suppress(DamageError):
            return self._parsed()
        try:
            with self._locked():
                return self._parsed_or_set_aside()
        except OSError:  # the disk cannot be written, so it is set aside at the next change
            self._tell(files.place_for_damaged(self.path))
            return ()

    def is_damaged(self) -> bool:
        """Changes nothing."""
        try:
            self._parsed()
        except (DamageError, OSError):
            return True
        return False

    def change(self, edit: Callable[[tuple[L, ...]], tuple[L, ...]]) -> tuple[L, ...]:
        """`edit` is given what the file holds now, and nobody else writes until its answer is saved."""
        with self._locked():
            lessons = edit(self._parsed_or_set_aside())
            files.write_whole(self.path, self._to_bytes(lessons))
        return lessons

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """With a lock of its own, since the running app holds the folder's."""
        files.make_folder(self.path.parent)
        with self.path.with_suffix(".lock").open("ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            _let_a_restore_finish(self.path.parent)
            yield

    def _parsed(self) -> tuple[L, ...]:
        path = pending.located(self.path)
        if not path.exists():
            return ()
        from vision.teaching import archive

        try:
            return self._from_bytes(files.read_surviving(path))
        except archive.NewerLessonsError as error:
            raise NewerFormatError(self.path, error.found, error.known) from error
        except archive.DamagedLessonsError as error:
            raise DamageError from error

    def _parsed_or_set_aside(self) -> tuple[L, ...]:
        with suppress(DamageError):
            return self._parsed()
        place = files.place_for_damaged(self.path)
        files.keep_damaged(self.path, place)
        self.path.unlink(missing_ok=True)
        log.info("The %s were damaged, and are kept as %s", self.part, place)
        self._tell(place)
        return ()

    def _tell(self, place: Path) -> None:
        if place != self._told_of:
            self._told_of = place
            self._notify(Recovered(self.part, place))


class LessonFile(_TaughtFile[Lesson]):
    def __init__(self, folder: Path, notify: Callable[[Recovered], None]) -> None:
        super().__init__(folder / LESSONS, StoredFile.LESSONS, notify)

    def _to_bytes(self, lessons: Lessons) -> bytes:
        from vision.teaching import archive

        return archive.to_bytes(lessons)

    def _from_bytes(self, content: bytes) -> Lessons:
        from vision.teaching import archive

        return archive.from_bytes(content)


class CardFile(_TaughtFile[CardLesson]):
    def __init__(self, folder: Path, notify: Callable[[Recovered], None]) -> None:
        super().__init__(folder / CARDS, StoredFile.CARDS, notify)

    def _to_bytes(self, lessons: CardLessons) -> bytes:
        from vision.teaching import archive

        return archive.cards_to_bytes(lessons)

    def _from_bytes(self, content: bytes) -> CardLessons:
        from vision.teaching import archive

        return archive.cards_from_bytes(content)
