"""The camera as the app sees it. Nothing here blocks, and a lost camera is opened again.

OpenCV and numpy take seconds to load on a Pi, so only the camera's own thread imports them.
"""

import logging
import math
import queue
import time
from collections.abc import Callable, Generator
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.devices.card_tutor import CardShelf, CardTutor
from companion.devices.polled import Polled
from companion.devices.tutor import LessonShelf, Saving, Tutor
from vision.cards.laid import LaidCard, LessonReport
from vision.dice import CameraState, Die, Hindrance, Picture, Throw
from vision.errors import CameraError, CameraFault
from vision.focus import Focusing, LensPositions

if TYPE_CHECKING:
    from vision.camera import TrayView
    from vision.imaging.frames import Frame
    from vision.imaging.outline import Outline
    from vision.reading.reader import Reader
    from vision.reading.setup_check import SetupCheck
    from vision.sources import Source

RETRY_S = 2.0
FROZEN_S = 3.0
"""A camera that has sent nothing usable for this long counts as unplugged."""
CLOSE_WITHIN_S = 5.0
"""Time for OpenCV to finish loading. A driver that hangs must not keep the app from quitting."""
CHECK_EVERY_S, CHECK_WANTED_S = 0.2, 1.0
"""The set-up is checked this often, and for this long after it was last asked for."""

log = logging.getLogger(__name__)


class Camera(Polled):
    def __init__(
        self,
        make_source: Callable[[], "Source"],
        lessons: LessonShelf,
        cards: CardShelf,
        report: Callable[[CameraFault, str], None] = lambda _fault, _detail: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`make_source` and `report` are called on the camera's thread, the second at each new fault."""
        super().__init__("camera", 0, present=True, close_within_s=CLOSE_WITHIN_S)
        self.outline: Outline | None = None
        self.lens = LensPositions()
        self.focusing = Focusing.NOT_ASKED
        self._make_source, self._report, self._clock = make_source, report, clock
        self._tutor, self._card_tutor = Tutor(lessons), CardTutor(cards)
        self._cards: queue.SimpleQueue[LaidCard] = queue.SimpleQueue()
        self._throws: queue.SimpleQueue[tuple[Throw, float]] = queue.SimpleQueue()
        """Each with the time, on our clock, at which its dice came to rest."""
        self._source: Source | None = None
        self._reader: Reader | None = None
        self._frames: Generator[Frame] | None = None
        self._view: TrayView | None = None
        self._frame: Frame | None = None
        self._frame_at_s = self._stream_began_s = 0.0
        self._lost: CameraError | None = None
        self._check: SetupCheck | None = None
        self._check_asked_s = self._checked_s = -math.inf

    @property
    def state(self) -> CameraState:
        view = self._view
        if view is None or self._frame is None or self._frozen:
            return CameraState.UNPLUGGED
        return CameraState.ROLLING if view.watcher.rolling else CameraState.READY

    @property
    def fault(self) -> CameraFault | None:
        lost = self._lost
        return CameraFault.FROZEN if self._frozen else lost.fault if lost else None

    @property
    def fault_detail(self) -> str:
        return lost.detail if (lost := self._lost) else ""

    @property
    def hindrance(self) -> Hindrance | None:
        view = self._view
        return view.watcher.hindrance if view and self.state is not CameraState.UNPLUGGED else None

    @property
    def saving(self) -> Saving:
        both = self._tutor.saving, self._card_tutor.saving
        return next((each for each in (Saving.FAILED, Saving.UNDER_WAY) if each in both), Saving.DONE)

    @property
    def known_cards(self) -> frozenset[str]:
        return self._card_tutor.known

    def throws(self) -> list[Throw]:
        landed = (self._throws.get() for _ in range(self._throws.qsize()))
        return [replace(throw, delay_s=self._clock() - rested_s) for throw, rested_s in landed]

    def cards(self) -> list[LaidCard]:
        return [self._cards.get() for _ in range(self._cards.qsize())]

    def check_setup(self) -> "SetupCheck | None":
        stale = self._clock() - self._check_asked_s > CHECK_WANTED_S
        self._check_asked_s = self._clock()
        return None if stale or self.state is CameraState.UNPLUGGED else self._check

    def preview(self) -> Picture | None:
        """The whole frame. A card may be in it, so this is for a simulated tray alone."""
        return frame.picture() if (frame := self._frame) else None

    def learn(self, die: Die, value: int, source: str = "") -> None:
        self._tutor.learn(die, value, source)

    def accept(self, die: Die) -> None:
        self._tutor.accept(die)

    def unlearn(self, die: Die) -> None:
        self._tutor.unlearn(die)

    def withdraw_lessons(self, lost: Callable[[str], bool]) -> None:
        self._tutor.withdraw(lost)
        self._card_tutor.withdraw(lost)

    def forget(self) -> None:
        self._tutor.forget()

    def learn_card(self, laid: LaidCard, name: str, source: str = "") -> None:
        self._card_tutor.learn(laid, name, source)

    def unlearn_card(self, laid: LaidCard) -> None:
        self._card_tutor.unlearn(laid)

    def forget_cards(self, name: str | None = None) -> None:
        self._card_tutor.forget(name)

    def lesson_reports(self) -> list[LessonReport]:
        return self._card_tutor.reports()

    def focus(self) -> None:
        if self.focusing is not Focusing.UNDER_WAY:
            self.focusing = Focusing.FAILED if self.state is CameraState.UNPLUGGED else Focusing.UNDER_WAY

    def close(self) -> None:
        self._closing.set()
        if self._source:
            self._source.close()  # ends the wait for a frame
        super().close()
        self._tutor.close()
        self._card_tutor.close()

    def step(self) -> None:
        """Waits for one frame, and watches it."""
        try:
            if self._source and self.focusing is Focusing.UNDER_WAY:
                self._focus(self._source)
            else:
                self._watch(self._next_frame())
        except CameraError as error:
            self._lose(error)
        except Exception as error:  # the game goes on by touch, whatever a driver throws
            self._lose(CameraError(CameraFault.UNEXPECTED), error)

    def _release(self) -> None:
        frames, self._frames, self._view, self._frame = self._frames, None, None, None
        if frames:
            frames.close()

    @property
    def _frozen(self) -> bool:
        return self._frame is not None and self._clock() - self._frame_at_s > FROZEN_S

    def _load(self) -> "Source":
        try:
            from vision.reading.reader import Reader

            self._reader, self._source = Reader(), self._make_source()
        except Exception as error:
            raise CameraError(CameraFault.BROKEN_INSTALL, str(error).strip().partition("\n")[0]) from error
        self._tutor.start()  # only now, since two threads must not import OpenCV at once
        self._card_tutor.start()
        return self._source

    def _focus(self, source: "Source") -> None:
        if source.has_lens:
            self._release()  # a camera can be open only once
        outcome = source.focus()
        self.lens, self.focusing = source.lens, outcome

    def _next_frame(self) -> "Frame":
        source = self._source or self._load()
        opening, source.lens = self._frames is None, self.lens
        self._frames = self._frames or iter(source)
        if (frame := next(self._frames, None)) is None:
            raise CameraError(CameraFault.VIDEO_ENDED)
        if opening:
            self._stream_began_s = self._clock() - frame.t
        if not source.live:  # a video is played at its own speed, so that the table can keep up
            self._closing.wait(self._stream_began_s + frame.t - self._clock())
        return frame

    def _watch(self, frame: "Frame") -> None:
        from vision.camera import TrayView

        assert self._reader
        arrived_s = self._clock()
        self._reader.adaptations = self._tutor.adaptations
        if self._view is None or self._view.outline != self.outline or self._frozen:
            self._view, self._frame_at_s = TrayView(self._reader, self.outline), self._clock()
        watcher = self._view.watcher
        watcher.recogniser = self._card_tutor.recogniser or watcher.recogniser
        if throw := self._view.feed(frame):
            self._throws.put((throw, arrived_s - (frame.t - throw.t) - throw.delay_s))
        if watcher.laid:
            self._cards.put(watcher.laid)
        if self._view.broken_in_a_row:
            return
        if self._clock() - self._check_asked_s > CHECK_WANTED_S:
            self._check = None
        elif self._clock() - self._checked_s > CHECK_EVERY_S:
            self._check, self._checked_s = self._view.check_setup(frame), self._clock()
        self._frame_at_s, self._frame, self._lost = self._clock(), frame, None

    def _lose(self, error: CameraError, cause: Exception | None = None) -> None:
        self._release()
        news = self._lost is None or self._lost.fault is not error.fault
        self._lost = error
        if self.focusing is Focusing.UNDER_WAY:
            self.focusing = Focusing.FAILED
        if news and not self._closing.is_set():
            log.warning("Camera: %s", error, exc_info=cause or error.__cause__)
            self._report(error.fault, error.detail)
        # A video is played once, and a broken install does not mend itself.
        self._closing.wait(RETRY_S if self._source and self._source.live else None)
