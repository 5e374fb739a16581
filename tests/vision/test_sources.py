"""Video files as people have them, and single frames."""

import os
import subprocess

import cv2
import numpy as np
import pytest

from vision.errors import CameraError
from vision.imaging.frames import BrokenFrameError, JpegFrame
from vision.sources import open_source


def jpeg(grey, size=(128, 96)):
    return cv2.imencode(".jpg", np.full((size[1], size[0], 3), grey, np.uint8))[1].tobytes()


def greys(frames):
    return [round(float(frame.picture().mean()) / 10) * 10 for frame in frames]


def write_video(path, count, fps=15):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, (128, 96))
    for number in range(count):
        writer.write(np.full((96, 128, 3), number * 10 % 250, np.uint8))
    writer.release()
    return path


def test_a_video_gives_every_frame_with_its_time(tmp_path):
    frames = list(open_source(str(write_video(tmp_path / "掷骰 1.avi", 10, fps=25))))
    assert greys(frames) == list(range(0, 100, 10))
    assert [frame.t for frame in frames] == pytest.approx(np.arange(10) / 25)


def ffmpeg(*words):
    subprocess.run(["ffmpeg", "-loglevel", "error", *map(str, words)], check=True)


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """Ten seconds, with a key frame every five."""
    path = tmp_path_factory.mktemp("film") / "film.mp4"
    ffmpeg("-f", "lavfi", "-i", "testsrc=s=128x96:r=15:d=10", "-c:v", "mpeg4", "-g", 75, "-q:v", 1, path)
    return path


def test_a_video_that_was_trimmed_without_encoding_it_again_is_whole(film, tmp_path):
    ffmpeg("-ss", 4, "-i", film, "-c", "copy", "-t", 2, tmp_path / "trimmed.mp4")
    assert len(list(open_source(str(tmp_path / "trimmed.mp4")))) == 30


@pytest.mark.parametrize("container", ["mkv", "mp4", "mov"])
def test_a_video_whose_sound_runs_longer_is_whole(film, tmp_path, container):
    path = tmp_path / f"long.{container}"
    ffmpeg("-i", film, "-f", "lavfi", "-i", "sine=d=20", "-c:v", "copy", "-c:a", "mp2", path)
    assert len(list(open_source(str(path)))) == 150


@pytest.mark.parametrize(
    ("container", "flags"),
    [("mkv", "faststart"), ("avi", "faststart"), ("mp4", "faststart"), ("mp4", "frag_keyframe")],
)
@pytest.mark.parametrize("padded", [False, True])
def test_a_video_that_was_half_copied_is_read_as_far_as_it_goes(film, tmp_path, container, flags, padded):
    path = tmp_path / f"half.{container}"
    ffmpeg("-i", film, "-c", "copy", "-movflags", flags, path)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2].ljust(len(whole) if padded else 0, b"\0"))
    assert 3 < list(open_source(str(path)))[-1].t < 7


def test_a_video_whose_name_is_not_utf8_is_read_and_can_be_named(tmp_path):
    path = tmp_path / os.fsdecode("Würfel.avi".encode("latin-1"))
    with pytest.raises(CameraError) as missing:
        list(open_source(str(path)))
    assert missing.value.detail.endswith("W\ufffdrfel.avi")
    write_video(tmp_path / "plain.avi", 5).rename(path)
    assert len(list(open_source(str(path)))) == 5


@pytest.mark.parametrize("data", [b"", b"\xff\xd8\xff\xd9", jpeg(9)[:170], b"x" * 99])
def test_a_broken_frame_is_named_as_such(data):
    for look in (JpegFrame(0, data).glimpse, JpegFrame(0, data).picture):
        with pytest.raises(BrokenFrameError):
            look()
