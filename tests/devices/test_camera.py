"""The camera's thread: it shows its state, never blocks, and comes back by itself."""

import queue
import subprocess
import sys
import time

import pytest

from companion.devices import camera as camera_module
from companion.devices.camera import Camera
from companion.storage.lessons import CardFile, LessonFile
from vision.dice import CameraState
from vision.errors import CameraError, CameraFault
from vision.imaging.frames import DecodedFrame, JpegFrame
from vision.scenes.simulated import SimulatedTray, still
from vision.sources import Source
from vision.throws import settings


def eventually(check):
    deadline = time.monotonic() + 60
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


class Cable(Source):
    """Sends what the test puts in, and blocks when there is nothing, as a frozen camera does."""

    def __init__(self):
        self.sent, self.opened = queue.Queue(), 0

    def __iter__(self):
        self.opened += 1
        while item := self.sent.get():
            if isinstance(item, Exception):
                raise item
            yield item

    def close(self):
        self.sent.put(None)


@pytest.fixture(scope="module")
def frame():
    return DecodedFrame(0, still(3, 2))


@pytest.fixture
def plugged(frame, monkeypatch, tmp_path):
    monkeypatch.setattr(camera_module, "RETRY_S", 0.001)
    cable = Cable()
    cable.now = 0
    with Camera(
        lambda: cable, LessonFile(tmp_path, print), CardFile(tmp_path, print), clock=lambda: cable.now
    ) as camera:
        assert (camera.state, camera.fault) == (CameraState.UNPLUGGED, None)
        cable.sent.put(frame)
        eventually(lambda: camera.state is CameraState.READY)
        yield cable, camera


@pytest.mark.parametrize(
    ("error", "fault"),
    [
        (CameraError(CameraFault.STOPPED, "pulled out"), (CameraFault.STOPPED, "pulled out")),
        (KeyError("driver"), (CameraFault.UNEXPECTED, "")),
    ],
)
def test_a_lost_camera_says_why_and_rejoins(plugged, frame, error, fault):
    cable, camera = plugged
    cable.sent.put(error)
    assert (eventually(lambda: camera.fault), camera.fault_detail) == fault
    assert camera.state is CameraState.UNPLUGGED
    cable.sent.put(frame)
    eventually(lambda: camera.state is CameraState.READY)
    assert (camera.fault, cable.opened, camera.throws()) == (None, 2, [])


def test_a_frozen_camera_shows_as_unplugged_until_it_thaws(plugged, frame):
    cable, camera = plugged
    cable.now += 4
    assert (camera.state, camera.fault) == (CameraState.UNPLUGGED, CameraFault.FROZEN)
    cable.sent.put(frame)
    eventually(lambda: camera.state is CameraState.READY)


def test_a_few_broken_frames_are_skipped_and_many_reopen_the_camera(plugged, frame):
    cable, camera = plugged
    for item in [JpegFrame(0, b"junk")] * 5 + [frame] + [JpegFrame(0, b"junk")] * 30:
        cable.sent.put(item)
    assert eventually(lambda: camera.fault) is CameraFault.BROKEN_FRAMES
    eventually(lambda: cable.opened == 2)
    assert cable.sent.empty()


def test_the_whole_view_is_surveyed_only_while_it_is_asked_for(plugged, frame):
    cable, camera = plugged
    assert camera.check_setup() is None
    cable.sent.put(frame)
    assert sorted(die.value for die in eventually(camera.check_setup).dice) == [2, 3]
    cable.now += 2
    assert camera.check_setup() is None


def test_a_simulated_throw_is_read_and_can_be_taught(tmp_path):
    tray = SimulatedTray(hurried=True)
    with Camera(
        lambda: tray, LessonFile(tmp_path, print), CardFile(tmp_path, print), clock=lambda: 7
    ) as camera:
        eventually(lambda: camera.state is CameraState.READY)
        tray.throw(6, 1)
        (throw,) = eventually(camera.throws)
        camera.learn(throw.d6, 6)
    assert (throw.d6.value, throw.d4.value, throw.sure) == (6, 1, True)
    assert settings.REST_S <= throw.delay_s <= settings.DOUBT_S  # on a clock that stands, only frames count
    assert [lesson[:2] for lesson in LessonFile(tmp_path, print).read()] == [("d6", 6)]


WITHOUT_OPENCV = """
import pathlib, queue, sys
from companion.cli import play
assert not {"cv2", "numpy"} & set(sys.modules)
sys.modules["cv2"] = None
reports = queue.SimpleQueue()
with play.DataFolder(pathlib.Path(sys.argv[1])) as folder:
    with play.Camera(list, folder.lessons, folder.cards, lambda *report: reports.put(report)) as camera:
        print(*reports.get(timeout=60), camera.state, camera.throws())
"""


def test_opencv_is_loaded_only_by_the_cameras_thread_and_may_be_broken(tmp_path):
    done = subprocess.run([sys.executable, "-c", WITHOUT_OPENCV, tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("broken_install import of cv2")
    assert done.stdout.endswith("unplugged []\n")
