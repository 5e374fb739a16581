"""The Pi camera, against a stand-in for `rpicam-vid`."""

import json
import os
import subprocess
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest

from companion.devices.camera import Camera
from companion.storage.lessons import CardFile, LessonFile
from tests.devices.test_camera import eventually
from tests.vision.test_sources import greys, jpeg
from vision.dice import CameraState
from vision.errors import CameraError, CameraFault
from vision.focus import Focusing, LensPositions
from vision.sources import open_source, pi, usb


class Rpicam:
    def __init__(self, folder):
        self.folder = folder

    def install(self, stream=b"", **changes):
        camera = {
            "present": True,
            "motor": True,
            "sharp_at": 4.3,
            "steps": 16,
            "chatter": 1,
            "then": "repeat",
        }
        camera |= changes
        (self.folder / "camera.json").write_text(json.dumps(camera))
        (self.folder / "stream").write_bytes(stream or jpeg(70))
        program = self.folder / "rpicam-vid"
        program.write_text(f"#!{sys.executable} -S\n{Path(__file__).with_name('rpicam_vid.py').read_text()}")
        program.chmod(0o755)

    @property
    def last_run(self):
        return json.loads((self.folder / "last-run.json").read_text())


@pytest.fixture
def rpicam(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("RPICAM", str(tmp_path))
    monkeypatch.setattr(usb, "VIDEO_DEVICES", tmp_path / "none")
    return Rpicam(tmp_path)


def failure_of(frames):
    with pytest.raises(CameraError) as failure:
        list(frames)
    return failure.value.fault, failure.value.detail


@pytest.mark.parametrize("name", ["pi", "auto"])
def test_it_is_opened_with_its_full_view_a_short_shutter_and_a_locked_lens(rpicam, name):
    rpicam.install(chatter=10_000)  # far more than a pipe holds
    assert greys(islice(open_source(name), 2)) == [70, 70]
    wanted = {"mode": "1640:1232", "shutter": 10_000, "autofocus_mode": "manual", "lens_position": 5.1}
    assert rpicam.last_run.items() >= wanted.items()


def test_of_a_backlog_only_the_newest_whole_picture_is_handed_over(rpicam):
    rpicam.install(jpeg(50) + b"noise" + jpeg(100)[:200] + jpeg(150) + jpeg(200)[:200], then="die")
    frames = iter(open_source("pi"))
    assert greys([next(frames)]) == [150]
    assert failure_of(frames)[0] is CameraFault.PI_CAMERA_ABSENT


def test_a_picture_split_anywhere_is_put_together():
    data, stream, found = jpeg(50) * 2, bytearray(), []
    for byte in data:
        stream.append(byte)
        found += pi.take_jpegs(stream)
    assert found == [jpeg(50)] * 2


def test_one_that_falls_silent_is_given_up_and_its_process_ended(rpicam, monkeypatch):
    rpicam.install(then="time out")
    frames = iter(open_source("pi"))
    next(frames)
    eventually((rpicam.folder / "sent").exists)
    monkeypatch.setattr(pi, "SILENCE_S", 0.5)
    assert failure_of(frames) == (CameraFault.STOPPED, "Device timeout detected, attempting a restart!!!")
    with pytest.raises(ProcessLookupError):
        os.kill(rpicam.last_run["pid"], 0)


@pytest.mark.parametrize(
    ("name", "no_program", "no_camera"),
    [("pi", CameraFault.NO_RPICAM, CameraFault.PI_CAMERA_ABSENT), ("auto", *[CameraFault.NONE_FOUND] * 2)],
)
def test_a_missing_camera_is_told_with_what_rpicam_vid_said(rpicam, name, no_program, no_camera):
    assert failure_of(open_source(name)) == (no_program, "")
    rpicam.install(present=False)
    assert failure_of(open_source(name)) == (no_camera, "no cameras available")


@pytest.mark.parametrize(
    ("lens", "outcome", "position"),
    [
        ({}, Focusing.LOCKED, 4.3),
        ({"sharp_at": None}, Focusing.FAILED, 6),
        ({"steps": 999}, Focusing.FAILED, 6),
        ({"motor": False}, Focusing.NO_MOTOR, 6),
    ],
)
def test_the_lens_is_focused_once_and_then_locked(rpicam, tmp_path, lens, outcome, position):
    rpicam.install(**lens)
    with closing(
        Camera(lambda: open_source("auto"), LessonFile(tmp_path, print), CardFile(tmp_path, print))
    ) as camera:
        camera.lens = LensPositions(pi_dioptres=6)
        camera.step()
        camera.focus()
        assert camera.focusing is Focusing.UNDER_WAY
        camera.step()
        assert (camera.focusing, camera.lens.pi_dioptres, camera.fault) == (outcome, position, None)
        camera.step()
        assert (camera.state, rpicam.last_run["lens_position"]) == (CameraState.READY, position)


def test_libjpegs_warnings_stay_off_the_terminal(rpicam, tmp_path):
    padded = jpeg(70)[:-2] + bytes(range(1, 40)) + jpeg(70)[-2:]
    decode = "import cv2, numpy, sys; cv2.imdecode(numpy.frombuffer(sys.stdin.buffer.read(), 'u1'), 1)"
    assert (
        b"Corrupt" in subprocess.run([sys.executable, "-c", decode], input=padded, capture_output=True).stderr
    )
    rpicam.install(padded, then="die")
    watch = [sys.executable, "-m", "companion", "watch", "pi", "--data-dir", tmp_path / "data"]
    [line] = subprocess.run(watch, capture_output=True, text=True).stderr.splitlines()
    assert "the Pi camera is not connected" in line
