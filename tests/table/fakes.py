"""A camera that reports whatever a test throws or lays down."""

import errno
from contextlib import nullcontext
from itertools import count

import numpy as np

from companion.devices.sticks import Stick
from companion.devices.tutor import Saving
from vision.cards.laid import LaidCard, LessonOutcome, LessonReport
from vision.dice import Box, CameraState, Die, Kind, Throw
from vision.focus import Focusing, LensPositions


def _render(kind, value):
    from vision.scenes.rig import Rig

    rig = Rig(0)
    body = rig.landed(kind, value).body
    return rig.picture([body])[rig.lens.window(body.outline(), 8)]


class FakeCamera:
    def __init__(self):
        self.state = CameraState.READY
        self.fault, self.fault_detail = None, ""
        self.hindrance = None
        self.focusing, self.lens = Focusing.NOT_ASKED, LensPositions()
        self.saving = Saving.DONE
        self._lessons = []
        self.renders = False
        """Whether crops are renders of the dice, which is slow, or plain squares."""
        self.outline = self.setup_check = None
        self._throws = []
        self.card_lessons = {}
        """The name that each laying was given, by `learn_card`."""
        self.refusal = None
        """The outcome and the other name that every lesson on a card is met with, if set."""
        self.accepted = []
        self._cards, self._reports, self._times = [], [], count()

    def throw(self, d6=None, d4=None, *, sure=True, unsure=None, problem=None, cocked=None):
        """`unsure` and `cocked` name one kind of die."""

        def die(kind, value):
            if value is None:
                return None
            crop = _render(kind, value) if self.renders else np.full((48, 48, 3), 40 * value, np.uint8)
            leans = cocked == kind
            trusted = sure and kind not in (unsure, cocked)
            return Die(kind, value, trusted, 0.99 if trusted else 0.6, Box(0, 0, 48, 48), leans, crop)

        return self.report(Throw(next(self._times), die(Kind.D6, d6), die(Kind.D4, d4), problem))

    def report(self, throw):
        self._throws.append(throw)
        return throw

    def throws(self):
        throws, self._throws = self._throws, []
        return throws

    def learn(self, die, value, source=""):
        self.unlearn(die)
        self._lessons.append((die, value))

    def accept(self, die):
        self.accepted.append(die)

    def unlearn(self, die):
        self.accepted = [other for other in self.accepted if other.crop is not die.crop]
        self._lessons = [(other, value) for other, value in self._lessons if other.crop is not die.crop]

    @property
    def learnt(self):
        """Each lesson's kind of die, the value that was read, and the value that was taught."""
        return [(die.kind, die.value, value) for die, value in self._lessons]

    def lay(self, card=None):
        """With no card, it is one that the camera does not know."""
        self._cards.append(LaidCard(next(self._times), card and card.word))
        return self._cards[-1]

    def cards(self):
        cards, self._cards = self._cards, []
        return cards

    @property
    def known_cards(self):
        return frozenset(self.card_lessons.values())

    def learn_card(self, laid, name, source=""):
        self.unlearn_card(laid)
        if not self.refusal:
            self.card_lessons[laid] = name
        self._reports.append(LessonReport(laid, name, *(self.refusal or [LessonOutcome.LEARNT])))

    def unlearn_card(self, laid):
        self.card_lessons.pop(laid, None)

    def withdraw_lessons(self, lost):
        """It has none from an earlier run. test_lessons.py uses the real tutors."""

    def forget_cards(self, name=None):
        self.card_lessons = {
            laid: word for laid, word in self.card_lessons.items() if name not in (None, word)
        }

    def lesson_reports(self):
        reports, self._reports = self._reports, []
        return reports

    def focus(self):
        """The test ends it, by setting `focusing` and `lens`."""
        self.focusing = Focusing.UNDER_WAY

    def forget(self):
        self._lessons.clear()

    def check_setup(self):
        return self.setup_check


class StickSocket:
    """A USB socket, whose stick is whatever folder is put in `folder`."""

    def __init__(self):
        self.folder = None

    def plugged_in(self):
        return self.folder and Stick("/dev/sda1", "[b]KINGSTON")

    def mounted(self, _stick):
        if self.folder is None:
            raise OSError(errno.EIO, "Input/output error")
        return nullcontext(self.folder)
