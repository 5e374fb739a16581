"""The watcher at a real table: it reads through what it can, and names what it cannot."""

import cv2
import numpy as np
import pytest

from tests.soak.throws import Evening
from tests.vision import hand, troubles
from tests.vision.film import Film
from vision.dice import Hindrance, Problem
from vision.imaging.frames import DecodedFrame
from vision.throws.hindrances import Hindrances
from vision.throws.patterns import pattern_of
from vision.throws.steadying import Landmarks, OpenedFrame, Steadier

BOTH = {"d6": 5, "d4": 2}


def named_while(clip):
    """The set of hindrances that are named from now on, as it grows."""
    named = set()
    clip.on_frame = lambda picture: named.add(clip.watcher.hindrance)
    return named


def smudged(clip, name):
    """Only this die is out of focus, wherever it is."""

    def smudge(picture, t):
        if name not in clip.bodies:
            return picture
        around = cv2.circle(np.zeros(picture.shape[:2], np.uint8), clip.where(name).astype(int), 55, 1, -1)
        return np.where(around[..., None], cv2.blur(picture, (31, 31)), picture)

    return smudge


@pytest.mark.parametrize("trouble", [troubles.tremor, troubles.candlelight, troubles.shadow, troubles.sleeve])
def test_a_trouble_hides_no_throw_and_is_not_named(trouble):
    clip = Film(lying=BOTH)
    clip.effect, named = trouble(np.random.default_rng(1)), named_while(clip)
    clip.wait(2.5).collect().throw(1, 3).wait()
    assert (clip.values, clip.throws[0].sure, named) == ([(1, 3)], True, {None})


def test_dice_that_land_in_a_blur_are_reported_once_when_it_clears():
    clip = Film().wait()
    clip.effect = troubles.between(clip.t, clip.t + 1.5, troubles.blurred)
    assert clip.throw(1, 4, rest_s=1).throws == []
    assert (clip.wait(1).values, clip.throws[0].sure) == ([(1, 4)], True)


def test_nothing_is_sure_in_a_blur_that_lasts():
    clip = Film().wait()
    clip.effect = troubles.blurred
    clip.wait(2.5).throw(1, 4).wait(1)
    assert not any(throw.sure for throw in clip.throws)


def test_half_a_throw_is_unsure_and_its_other_half_is_no_second_throw():
    clip = Film().wait()
    clip.effect = smudged(clip, "d4")
    clip.throw(6, 3).wait(1)
    clip.effect = troubles.clear
    (throw,) = clip.wait(1).throws
    assert (throw.d6.value, throw.problem, throw.sure) == (6, Problem.HIDDEN, False)


def test_a_knocked_camera_is_no_throw_and_hides_none():
    clip = Film(lying=BOTH).wait()
    clip.effect = troubles.tremor(np.random.default_rng(2), 25)
    assert clip.wait(1).collect().throw(2, 2).values == [(2, 2)]


def test_dice_that_the_light_reveals_are_no_throw():
    clip = Film(lying=BOTH)
    clip.effect = troubles.between(0, 1, troubles.dimmed(0.02))
    assert (clip.wait(4).throws, clip.watcher.hindrance) == ([], None)


@pytest.mark.parametrize(
    ("trouble", "hindrance"),
    [
        (troubles.dimmed(0.05), Hindrance.DARK),
        (troubles.blurred, Hindrance.BLURRED),
        (troubles.lid, Hindrance.OBSTRUCTED),
        (troubles.tremor(np.random.default_rng(0), 30, smeared=True), Hindrance.SHAKING),
    ],
)
def test_a_hindrance_is_named_within_three_seconds_and_until_it_ends(trouble, hindrance):
    clip = Film(lying=BOTH).wait()
    clip.effect = trouble
    assert clip.wait(3).watcher.hindrance is hindrance
    clip.effect = troubles.clear
    assert (clip.wait(1).watcher.hindrance, clip.throws) == (None, [])


def test_a_lens_that_was_never_in_focus_is_named():
    clip = Film()
    clip.effect = troubles.blurred
    assert clip.wait(3).watcher.hindrance is Hindrance.BLURRED


def test_a_hand_is_no_hindrance():
    clip = Film(lying=BOTH).wait()
    named = named_while(clip)
    clip.reach("d6", hand.DARK, rest_s=3, then_s=0).reach("d4", then_s=0).reach("d6", then_s=0).reach("d4")
    assert named == {None}


def test_a_die_and_its_long_shadow_are_no_card():
    evening = Evening(30021).play()
    assert (evening["invented a card"], evening["missed"]) == (0, 0)


@pytest.mark.parametrize("seed", [5, 10])
def test_a_slide_down_across_slanting_grain_is_no_slide_sideways(seed):
    picture = Film(seed, varied=True).picture
    still, slid = (pattern_of(DecodedFrame(0, np.roll(picture, px, axis=0)).glimpse()) for px in (0, 2))
    assert Landmarks(still).slide(slid, (0, 0)) == pytest.approx((0, 0.4), abs=0.2)


def test_a_blurred_die_waits_for_the_lens_though_the_last_throw_was_read_in_as_soft_a_picture():
    picture = Film().picture
    frames = DecodedFrame(0, picture), DecodedFrame(1, cv2.GaussianBlur(picture, (0, 0), 2.5))
    sharp, soft = (Steadier(OpenedFrame(frame)).view for frame in frames)
    hindrances = Hindrances(sharp, np.ones_like(sharp.moved))
    hindrances.check(sharp, sharp, dice_blurred=False)
    hindrances.reading_works(soft)
    waits = [hindrances.is_refocusing(soft, 0, dice_blurred=blurred) for blurred in (False, True)]
    assert waits == [False, True]
