"""The watcher at a real table: it reads through what it can, and names what it cannot."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision import troubles
from tests.vision.film import Film
from vision.dice import Hindrance, Kind
from vision.glimpses.patterns import pattern_of
from vision.glimpses.steadying import Landmarks
from vision.imaging.arrays import unit
from vision.imaging.frames import DecodedFrame
from vision.scenes.rig import tumble

BOTH = {"d6": 5, "d4": 2}


def named_while(clip):
    """The set of hindrances that are named from now on, as it grows."""
    named = set()
    clip.on_frame = lambda picture: named.add(clip.watcher.hindrance)
    return named


@pytest.mark.parametrize("trouble", [troubles.tremor, troubles.candlelight, troubles.shadow, troubles.sleeve])
def test_a_trouble_hides_no_throw_makes_none_and_is_not_named(trouble):
    clip = Film(lying=BOTH)
    clip.effect, named = trouble(np.random.default_rng(1)), named_while(clip)
    clip.wait(2.5).throw(1, 3, how="drop", then_s=0.8).push("d6", 2)
    assert (clip.scored, named) == ([(1, 3)], {None})


@pytest.mark.parametrize("effect", [troubles.dimmed(0.45), troubles.hunting, troubles.flickering])
def test_changing_light_is_no_throw_and_hides_none(effect):
    clip = Film(lying=BOTH).wait()
    clip.effect = effect
    assert clip.wait(1).throw(2, 3).scored == [(2, 3)]


def test_dice_that_land_in_a_blur_are_reported_once_when_it_clears():
    clip = Film().wait()
    clip.effect = troubles.between(clip.t, clip.t + 1.6, troubles.blurred)
    assert clip.throw(1, 4, then_s=0.2).throws == []
    assert clip.wait(1.5).scored == [(1, 4)]


@pytest.mark.parametrize("seed", range(3))
def test_a_die_that_lay_still_while_the_lens_hunted_is_no_part_of_the_throw(seed):
    clip = Film(seed, lying=BOTH).wait()
    clip.effect = troubles.refocusing(clip)
    assert clip.throw(d6=3, then_s=1.3).scored == [(3, None)]


def test_dice_that_are_picked_up_as_the_lens_clears_are_reported_together_and_at_once():
    clip = Film(lying=BOTH).wait().collect(then_s=0.5)
    clip.effect = troubles.blurred
    clip.throw(3, 1, then_s=0.2)
    clip.effect = troubles.clear
    clip.wait(1 / 15).cover("d6", rest_s=1)
    assert clip.scored == [(3, 1)]
    assert clip.throws[0].t < clip.t - 1.5


def test_nothing_is_sure_in_a_blur_that_lasts():
    clip = Film().wait()
    clip.effect = troubles.blurred
    clip.wait(2.5).throw(1, 4).wait(1)
    assert not any(throw.sure for throw in clip.throws)


def test_a_camera_that_drifts_over_a_bare_floor_hides_no_throw_and_makes_none():
    clip = Film()
    clip.effect = lambda picture, t: cv2.getRectSubPix(picture, (440, 300), (380 + 9 * t, 290 + 4 * t))
    body = clip.rig.dice[Kind.D6].showing(4, 0, 0, 0.3).body
    assert clip.wait().roll({Kind.D6: tumble(body, clip.rng, 6)}, 3).scored == [(4, None)]


def test_a_knocked_camera_is_no_throw_and_hides_none():
    clip = Film(lying=BOTH).wait()
    clip.effect = troubles.tremor(np.random.default_rng(2), 25)
    assert clip.wait(1).throw(2, 1, then_s=1).values == [(2, 1)]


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
    clip.throw(1, 1, how="linger", then_s=0).throw(2, 3, how="drop", then_s=0).cover("d4")
    assert named == {None}


def test_a_die_and_its_long_shadow_are_no_card():
    clip = Film()
    clip.rig._bare.lamp = replace(
        clip.rig.lamp, towards=unit(np.array([1, 0.4, 0.4])), ambient=0.2, softness=0.03
    )
    assert (clip.wait().throw(4, 2, then_s=1).scored, clip.laid) == ([(4, 2)], [])


@pytest.mark.parametrize("seed", [5, 10])
def test_a_slide_down_across_slanting_grain_is_no_slide_sideways(seed):
    picture = Film(seed, varied=True).picture
    still, slid = (pattern_of(DecodedFrame(0, np.roll(picture, px, axis=0)).glimpse()) for px in (0, 2))
    assert Landmarks(still).slide(slid, (0, 0)) == pytest.approx((0, 0.4), abs=0.2)
