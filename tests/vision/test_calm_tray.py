"""A calm tray is watched in every other frame, and nothing is lost by that."""

import math

import pytest

from tests.vision.film import FPS, Film, shared_reader
from vision.dice import Kind
from vision.imaging.frames import BrokenFrameError, DecodedFrame
from vision.throws import settings
from vision.throws.watcher import Watcher


class Noted(DecodedFrame):
    opened = False

    def glimpse(self):
        self.opened = True
        return super().glimpse()


class Damaged(DecodedFrame):
    def glimpse(self):
        raise BrokenFrameError


def watched(frames):
    watching = Watcher(shared_reader())
    return [throw for frame in frames if (throw := watching.feed(frame))]


def frames_of(calm_frames):
    film, frames = Film(), []
    film.on_frame = lambda picture: frames.append(Noted(film.t, picture))
    film.wait(calm_frames / FPS).roll_in(Kind.D6, film.rig.landed(Kind.D6, 4).body)
    return frames


@pytest.mark.parametrize(("fps", "opened"), [(15, 10), (5, 20)])
def test_half_of_the_frames_are_never_opened_unless_they_are_few(fps, opened):
    picture = Film().picture
    frames = [Noted(number / fps, picture) for number in range(21)]
    assert (watched(frames), sum(frame.opened for frame in frames[1:])) == ([], opened)


@pytest.mark.parametrize("calm_frames", [15, 16])
def test_a_throw_is_seen_whole_and_as_soon_whichever_frame_it_begins_in(calm_frames, monkeypatch):
    frames = frames_of(calm_frames)
    (throw,) = watched(frames)
    assert all(frame.opened for frame in frames[calm_frames : round(throw.t * FPS)])
    monkeypatch.setattr(settings, "LONGEST_STEP_S", -math.inf)
    assert (watched(frames), throw.sure) == ([throw], True)


def test_a_damaged_frame_that_was_set_aside_costs_no_other():
    frames = frames_of(16)
    frames[15] = Damaged(frames[15].t, frames[15].picture())
    (throw,) = watched(frames)
    assert (throw.d6.value, throw.sure) == (4, True)
