"""A camera with no thread: a generated tray, seen by the real watcher and reader."""

from companion.devices.tutor import Tutor
from companion.storage.lessons import LessonFile
from vision.dice import CameraState, Kind
from vision.focus import Focusing, LensPositions
from vision.imaging.frames import DecodedFrame
from vision.reading.reader import Reader
from vision.scenes.rig import Rig
from vision.scenes.simulated import throw_pictures
from vision.sources.source import FPS
from vision.throws.watcher import Watcher

SIZE = (800, 600)


class WatchedTray:
    state, fault, fault_detail = CameraState.READY, None, ""
    focusing, lens = Focusing.NOT_ASKED, LensPositions()

    def __init__(self, data_dir):
        self.frames = 0
        self._rig, self._lying, self._throws = Rig(1, SIZE), {}, []
        self._tutor, self._reader = Tutor(LessonFile(data_dir, print)), Reader()
        self._watcher = Watcher(self._reader)
        self._show([self._rig.picture([])])

    @property
    def hindrance(self):
        return self._watcher.hindrance

    def throw(self, d6, d4):
        values = {kind: value for kind, value in ((Kind.D6, d6), (Kind.D4, d4)) if value}
        self._show(throw_pictures(self._rig, self._lying, values))

    def rest(self, frames):
        self._show([self._picture] * frames)

    def throws(self):
        throws, self._throws = self._throws, []
        return throws

    def cards(self):
        return []

    def lesson_reports(self):
        return []

    def learn(self, die, value, source=""):
        self._tutor.learn(die, value, source)

    def withdraw_lessons(self, lost):
        self._tutor.withdraw(lost)

    def accept(self, die):
        self._tutor.accept(die)

    def unlearn(self, die):
        self._tutor.unlearn(die)

    def _show(self, pictures):
        self._tutor.step()
        self._reader.adaptations = self._tutor.adaptations
        for picture in pictures:
            self._picture, self.frames = picture, self.frames + 1
            if throw := self._watcher.feed(DecodedFrame(self.frames / FPS, picture)):
                self._throws.append(throw)
