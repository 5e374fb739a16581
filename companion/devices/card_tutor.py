"""Checks, saves and studies the lessons on cards, on a thread of its own."""

import logging
import queue
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from companion.devices.polled import Polled
from companion.devices.tutor import CLOSE_WITHIN_S, Saving
from vision.cards.laid import LaidCard, LessonOutcome, LessonReport
from vision.cards.lessons import CardLesson, CardLessons, latest

if TYPE_CHECKING:
    from vision.cards.recogniser import Recogniser

POLL_S = 0.1

log = logging.getLogger(__name__)


class CardShelf(Protocol):
    """Where they are kept. `companion.storage.lessons.CardFile` is the real one."""

    def stamp(self) -> object: ...
    def read(self) -> CardLessons: ...
    def change(self, edit: Callable[[CardLessons], CardLessons]) -> CardLessons: ...


class _Change(NamedTuple):
    """It is kept as a difference, so that it can be made to a shelf that `teach` has added to meanwhile."""

    added: CardLessons
    removed: CardLessons

    def made_to(self, lessons: CardLessons) -> CardLessons:
        return latest([*(lesson for lesson in lessons if lesson not in self.removed), *self.added])


class CardTutor(Polled):
    def __init__(self, shelf: CardShelf) -> None:
        super().__init__("card tutor", POLL_S, present=True, close_within_s=CLOSE_WITHIN_S)
        self.recogniser: Recogniser | None = None
        """What the lessons come to, for the camera. It is replaced whole, never changed."""
        self.known = frozenset[str]()
        self._shelf = shelf
        self._requests: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._reports: queue.SimpleQueue[LessonReport] = queue.SimpleQueue()
        self._asked = self._carried_out = self._saved = 0
        """Counts of requests. Each has one writer, so they need no lock."""
        self._failed = False
        self._on_shelf: CardLessons = ()
        self._stamp: object = None
        self._unsaved: list[_Change] = []
        self._unreported: list[tuple[LaidCard, str]] = []
        self._taught_by = WeakKeyDictionary[LaidCard, _Change]()

    @property
    def saving(self) -> Saving:
        if self._saved == self._asked:
            return Saving.DONE
        return Saving.FAILED if self._failed else Saving.UNDER_WAY

    def learn(self, laid: LaidCard, name: str, source: str = "") -> None:
        self._ask(partial(self._add, laid, name, source))

    def unlearn(self, laid: LaidCard) -> None:
        self._ask(partial(self._take_back, laid))

    def withdraw(self, lost: Callable[[str], bool]) -> None:
        self._ask(partial(self._remove, lambda lesson: lost(lesson.source)))

    def forget(self, name: str | None) -> None:
        self._ask(partial(self._remove, lambda lesson: name in (None, lesson.name)))

    def reports(self) -> list[LessonReport]:
        return [self._reports.get() for _ in range(self._reports.qsize())]

    def step(self) -> None:
        if (stamp := self._shelf.stamp()) != self._stamp:
            self._stamp = stamp
            self._on_shelf = self._shelf.read()
        while not self._requests.empty():
            self._carried_out += 1
            self._requests.get()()
        self._study()
        try:
            self._save()
        finally:
            outcome = LessonOutcome.NOT_SAVED if self._unsaved else LessonOutcome.LEARNT
            for laid, name in self._unreported:
                self._reports.put(LessonReport(laid, name, outcome))
            self._unreported.clear()

    def _release(self) -> None:
        if self.saving is not Saving.DONE:
            try:
                self.step()
            except Exception:
                log.exception("The last cards could not be saved")

    def _ask(self, request: Callable[[], None]) -> None:
        self._asked += 1
        self._requests.put(request)

    def _with_unsaved(self, lessons: CardLessons) -> CardLessons:
        for change in self._unsaved:
            lessons = change.made_to(lessons)
        return lessons

    def _save(self) -> None:
        if self._unsaved:
            try:
                self._on_shelf = self._shelf.change(self._with_unsaved)
            except Exception:
                self._failed = True
                raise
            self._unsaved.clear()
        self._saved, self._failed = self._carried_out, False

    def _study(self) -> "Recogniser":
        from vision.cards.recogniser import Recogniser

        lessons = self._with_unsaved(self._on_shelf)
        if self.recogniser is None or self.recogniser.lessons != lessons:
            self.recogniser = Recogniser(lessons)
            self.known = frozenset(lesson.name for lesson in lessons)
        return self.recogniser

    def _add(self, laid: LaidCard, name: str, source: str) -> None:
        self._take_back(laid)
        recogniser = self._study()
        lesson = recogniser.lesson_from(laid.view, name) if laid.view else None
        rivals = (
            [each for each in recogniser.resembled_by(laid.view) if each.name != name] if laid.view else []
        )
        if other := next((rival.name for rival in rivals if rival.name != laid.name), None):
            self._reports.put(LessonReport(laid, name, LessonOutcome.MATCHES_ANOTHER, other))
            return
        # The rivals gave it a name that the table says is wrong. They go even if this view can teach nothing.
        added = (lesson._replace(source=source),) if lesson else ()
        after = _Change(added, tuple(rivals)).made_to(recogniser.lessons)
        new = tuple(each for each in added if each not in recogniser.lessons)
        self._taught_by[laid] = _Change(new, tuple(each for each in recogniser.lessons if each not in after))
        self._make(self._taught_by[laid])
        if lesson:
            self._unreported.append((laid, name))
        else:
            self._reports.put(LessonReport(laid, name, LessonOutcome.NOT_CARD_SHAPED))

    def _take_back(self, laid: LaidCard) -> None:
        if change := self._taught_by.pop(laid, None):
            self._make(_Change(change.removed, change.added))

    def _remove(self, unwanted: Callable[[CardLesson], bool]) -> None:
        def forgotten(lessons: CardLessons) -> CardLessons:
            return tuple(filter(unwanted, lessons))

        self._make(_Change((), forgotten(self._with_unsaved(self._on_shelf))))
        for laid, (added, removed) in self._taught_by.items():  # or Undo would bring them back
            self._taught_by[laid] = _Change(
                added, tuple(each for each in removed if each not in forgotten(removed))
            )

    def _make(self, change: _Change) -> None:
        if change.added or change.removed:
            self._unsaved.append(change)
