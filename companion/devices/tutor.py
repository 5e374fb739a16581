"""Saves and studies lessons on a thread of its own, so that neither a tap nor a frame waits for that."""

import logging
import queue
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Protocol

from companion.devices.polled import Polled
from vision.dice import Die, Kind
from vision.lessons import MOST_A_VALUE, MOST_ACCEPTED_A_VALUE, Lesson, Lessons, latest

if TYPE_CHECKING:
    from vision.reading.adaptation import Adaptation, Student

POLL_S = 0.2
CLOSE_WITHIN_S = 10.0
"""Time for a slow SD card to take the last lessons."""
REMEMBERED_A_VALUE = 2 * MOST_A_VALUE
"""Lessons that have given way stay in memory, to come back if a newer one is taken back."""

log = logging.getLogger(__name__)


class LessonShelf(Protocol):
    """Where lessons are kept. `companion.storage.lessons.LessonFile` is the real one."""

    def stamp(self) -> object: ...
    def read(self) -> Lessons: ...
    def change(self, edit: Callable[[Lessons], Lessons]) -> Lessons: ...


class Saving(Enum):
    DONE = auto()
    UNDER_WAY = auto()
    FAILED = auto()
    """The lessons are in use all the same, and saving is tried again every second."""


class Tutor(Polled):
    def __init__(self, shelf: LessonShelf) -> None:
        super().__init__("tutor", POLL_S, present=True, close_within_s=CLOSE_WITHIN_S)
        self.adaptations: dict[Kind, Adaptation] = {}
        """What the lessons come to, for the reader. It is replaced whole, never changed."""
        self._shelf = shelf
        self._requests: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._asked = self._carried_out = self._saved = 0
        """Counts of requests. Each has one writer, so they need no lock."""
        self._failed = self._must_save = False
        self._taught: Lessons = ()
        self._accepted: Lessons = ()
        """Nearly every throw adds one, so they are kept in memory alone, to spare the SD card."""
        self._on_shelf: Lessons = ()
        self._stamp: object = None
        self._studied: tuple[Lessons, Lessons] = (), ()
        self._student: Student | None = None

    @property
    def saving(self) -> Saving:
        if self._saved == self._asked:
            return Saving.DONE
        return Saving.FAILED if self._failed else Saving.UNDER_WAY

    def learn(self, die: Die, value: int, source: str = "") -> None:
        self._ask(partial(self._add, die, value, source))

    def accept(self, die: Die) -> None:
        self._ask(partial(self._add_accepted, die))

    def unlearn(self, die: Die) -> None:
        self._ask(partial(self._remove, die))

    def withdraw(self, lost: Callable[[str], bool]) -> None:
        self._ask(partial(self._remove_lost, lost))

    def forget(self) -> None:
        self._ask(self._remove_all)

    def step(self) -> None:
        try:
            self._keep_up()
        finally:
            self._study()

    def _release(self) -> None:
        if self.saving is not Saving.DONE:
            try:
                self._keep_up()
            except Exception:
                log.exception("The last lessons could not be saved")

    def _ask(self, request: Callable[[], None]) -> None:
        self._asked += 1
        self._requests.put(request)

    def _keep_up(self) -> None:
        if (stamp := self._shelf.stamp()) != self._stamp:
            self._stamp = stamp
            self._merged(self._shelf.read())
        while not self._requests.empty():
            self._carried_out += 1
            self._requests.get()()
        if self._must_save:
            try:
                self._on_shelf = self._shelf.change(self._merged)
            except Exception:
                self._failed = True
                raise
        self._saved, self._failed, self._must_save = self._carried_out, False, False

    def _merged(self, on_shelf: Lessons) -> Lessons:
        """Takes in what another process has added since the last look, and gives the lessons that count."""
        known = set(self._on_shelf)
        self._remember(*(lesson for lesson in on_shelf if lesson not in known))
        self._on_shelf = on_shelf
        return latest(self._taught)

    def _remember(self, *lessons: Lesson) -> None:
        self._taught = latest((*self._taught, *lessons), REMEMBERED_A_VALUE)

    def _add(self, die: Die, value: int, source: str) -> None:
        if value != die.value:  # the same misreading may have gone unnoticed before
            self._accepted = tuple(each for each in self._accepted if each[:2] != (die.kind, die.value))
        if jpeg := _jpeg_of(die):
            self._remember(Lesson(die.kind, value, jpeg, source))
            self._must_save = True

    def _add_accepted(self, die: Die) -> None:
        if jpeg := _jpeg_of(die):
            self._accepted = latest(
                (*self._accepted, Lesson(die.kind, die.value, jpeg)), MOST_ACCEPTED_A_VALUE
            )

    def _remove(self, die: Die) -> None:
        jpeg = _jpeg_of(die)
        self._must_save |= any(lesson.jpeg == jpeg for lesson in self._taught)
        self._taught = tuple(lesson for lesson in self._taught if lesson.jpeg != jpeg)
        self._accepted = tuple(lesson for lesson in self._accepted if lesson.jpeg != jpeg)

    def _remove_lost(self, lost: Callable[[str], bool]) -> None:
        kept = tuple(lesson for lesson in self._taught if not lost(lesson.source))
        self._must_save |= kept != self._taught
        self._taught = kept

    def _remove_all(self) -> None:
        self._taught, self._accepted, self._must_save = (), (), True

    def _study(self) -> None:
        if (lessons := (latest(self._taught), self._accepted)) != self._studied:
            from vision.reading.adaptation import Student

            self._studied = lessons
            self._student = self._student or Student()
            self.adaptations = self._student.adaptations(*lessons)


def _jpeg_of(die: Die) -> bytes | None:
    from vision.imaging.pictures import as_jpeg

    return None if die.crop is None else as_jpeg(die.crop)
