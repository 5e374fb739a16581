"""Turns a stream of frames into throws and laid cards. While nothing moves, it sees only a small glimpse."""

import math
from contextlib import suppress

from vision.cards.laid import LaidCard
from vision.cards.recogniser import Recogniser
from vision.dice import Hindrance, Throw
from vision.imaging import outline
from vision.imaging.frames import BrokenFrameError, Frame
from vision.imaging.outline import Outline
from vision.reading.reader import Reader
from vision.throws.geometry import Geometry
from vision.throws.hindrances import Hindrances
from vision.throws.layings import Layings
from vision.throws.movement import Movement
from vision.throws.referee import QUIET_S, Referee
from vision.throws.steadying import OpenedFrame, Steadier
from vision.throws.survey import Survey

STILL_S = 0.12
"""A die is read when it has lain still for this long."""
BUSY_STILL_S = 0.25
"""The same while something else moves: a hand often pauses, and each pause would cost a search."""
CREEP_CHECK_S = 1.0
"""How often a still tray is compared with its backdrop, for changes too slow or faint to be movement."""
CALM_S = 0.5
"""After so long without movement, every other frame is set aside, and opened only if the next has changed."""
LONGEST_STEP_S = 0.1
"""From one frame to the next. A slower stream has none to spare."""


class Watcher:
    """Reports each throw once. Movement and dice outside the tray's outline are ignored."""

    def __init__(self, reader: Reader, tray: Outline | None = None) -> None:
        self.recogniser = Recogniser()
        """It may be replaced between two frames."""
        self.laid: LaidCard | None = None
        """The card that the latest frame showed to have been laid down, if any."""
        self._reader, self._tray = reader, tray
        self._watch: _Watch | None = None
        self._set_aside: Frame | None = None

    @property
    def rolling(self) -> bool:
        """Whether something is moving, or has landed and is still being read."""
        return self._watch is not None and self._watch.rolling

    @property
    def hindrance(self) -> Hindrance | None:
        """What keeps it from reading now, if anything."""
        return self._watch.hindrances.named if self._watch else None

    def feed(self, frame: Frame) -> Throw | None:
        watch, previous, earlier_throw = self._watch, self._set_aside, None
        self.laid = self._set_aside = None
        if watch is None or watch.size != frame.size():
            self._watch = _Watch(self._reader, self._tray, OpenedFrame(frame), self.recogniser)
            return None
        if previous is None and watch.can_spare(frame):
            self._set_aside = frame
            return None
        opened = OpenedFrame(frame)
        if previous and watch.sees_a_change(opened):
            with suppress(BrokenFrameError):
                earlier_throw, self.laid = watch.feed(OpenedFrame(previous), self.recogniser)
        throw, laid = watch.feed(opened, self.recogniser)
        self.laid = laid or self.laid
        return throw or earlier_throw


class _Watch:
    """All that is known of one stream. A camera that changes its picture's size starts another."""

    def __init__(
        self, reader: Reader, tray: Outline | None, first: OpenedFrame, recogniser: Recogniser
    ) -> None:
        inside = outline.mask(tray, first.glimpse.shape[1], first.glimpse.shape[0])
        self.size = first.frame.size()
        self._steadier, self._movement = Steadier(first), Movement(inside)
        self._survey = Survey(reader, self._steadier.view, inside, self._movement)
        self.hindrances = Hindrances(self._steadier.view, inside)
        self._referee = Referee(self._survey, self._movement, self.hindrances)
        self._layings = Layings(self._steadier.view, inside, self._movement, self.hindrances, recogniser)
        self._survey.cards = self._layings.in_sight
        self._survey.drop_print()
        self._moved_at = self._surveyed_at = -math.inf

    @property
    def rolling(self) -> bool:
        return bool(self._survey.new) or self._steadier.view.t - self._movement.stirred_at < QUIET_S

    def can_spare(self, frame: Frame) -> bool:
        is_calm = frame.t - self._moved_at > CALM_S and not self.rolling and not self._steadier.is_trembling
        return is_calm and frame.t - self._steadier.view.t < LONGEST_STEP_S

    def sees_a_change(self, opened: OpenedFrame) -> bool:
        return self._steadier.preview(opened).has_moved

    def feed(self, opened: OpenedFrame, recogniser: Recogniser) -> tuple[Throw | None, LaidCard | None]:
        before, view = self._steadier.view, self._steadier.steady(opened)
        if self._steadier.aimed_anew:
            self._survey.geometry = Geometry()
        self._survey.add(view)
        if view.has_moved:
            self._moved_at = view.t
            self._movement.note(before, view, self._survey.scenery, self._survey.die_size)
            self._survey.follow()
        laid = self._layings.follow(view, recogniser, self._survey.measure_a_die)
        self._survey.cards = self._layings.in_sight
        if laid:
            self._survey.drop_print()
        dice = [thing for thing in self._survey.in_sight if thing.die]
        self.hindrances.check(before, view, dice_blurred=bool(dice) and all(thing.blurred for thing in dice))
        still_since = view.t - (STILL_S if view.t - self._movement.stirred_at >= STILL_S else BUSY_STILL_S)
        if self._surveyed_at < self._moved_at + BUSY_STILL_S or view.t - self._surveyed_at > CREEP_CHECK_S:
            self._survey.look_for_arrivals(still_since)
            self._surveyed_at = view.t
        return self._referee.decide(view, still_since), laid
