"""Whatever else happens in the tray is not reported."""

import numpy as np
import pytest

from tests.vision import hand
from tests.vision.film import Film, shared_reader
from vision.imaging.frames import DecodedFrame
from vision.scenes import pieces
from vision.scenes.numerals import pen_typeface
from vision.scenes.rig import ModelCard
from vision.throws.watcher import Watcher

BOTH = {"d6": 5, "d4": 2}


@pytest.fixture
def table():
    """Both dice lie there from before."""
    return Film(lying=BOTH).wait()


def test_dice_that_lie_there_at_the_start(table):
    assert table.wait(4).throws == []


@pytest.mark.parametrize("colour", hand.COLOURS)
def test_a_hand_that_covers_a_die_or_points_at_it(table, colour):
    assert table.cover("d6", colour=colour).point("d4", colour=colour).point("d6", colour=colour).throws == []


def test_a_hand_that_lies_on_the_dice_for_longer_than_any_wait(table):
    assert table.cover("d6", rest_s=4).wait(2).throws == []


@pytest.mark.parametrize("hidden", [False, True])
def test_a_die_that_is_slid(table, hidden):
    assert (
        table.push("d6", 2.5, hidden=hidden, seconds=0.3).push("d4", 2, hidden=hidden, seconds=0.3).throws
        == []
    )


def test_a_die_that_is_nudged_and_turns(table):
    assert (
        table.push("d6", 0.8, turning=0.7, seconds=0.15).push("d4", 0.6, turning=0.8, seconds=0.15).throws
        == []
    )


def test_a_die_that_a_finger_is_seen_to_push_far_and_round(table):
    assert table.push("d6", 3, turning=0.8, seconds=1.5).throws == []


def test_dice_that_are_taken_out(table):
    assert table.collect("d6").collect("d4").wait().throws == []


@pytest.mark.parametrize(("slide", "stays_px"), [(0, 0), (0.3, 6), (1.2, 0), (0, 60)])
def test_a_bumped_table(table, slide, stays_px):
    assert table.bump(slide=slide, stays_px=stays_px).throws == []


def test_markers_coins_and_other_dice(table):
    for _ in range(6):
        table.roll_in("stray", pieces.stray(table.rng, pen_typeface(table.rng))).collect("stray")
    assert table.throws == []


def test_a_picture_of_dice_that_is_printed_on_the_board():
    clip = Film()
    printed = Film(lying=BOTH).picture[120:480, 130:670]
    clip.rig.lay([ModelCard(printed, 0, 0, 0, size=(8.8, 6.2))])
    clip.bodies["coin"] = pieces.stray(np.random.default_rng(4), pen_typeface(clip.rng))
    clip._redraw()
    assert clip.wait().push("coin", 2.5).cover("coin").point("coin").throws == []


def test_a_still_tray_is_never_decoded_in_full(table):
    class Glimpsed(DecodedFrame):
        def picture(self):
            raise AssertionError("decoded")

    assert not any(table.watcher.feed(Glimpsed(table.t + count / 15, table.picture)) for count in range(120))
    assert not table.watcher.rolling


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (48, 64)])
def test_odd_pictures_of_noise(shape):
    watcher, rng = Watcher(shared_reader()), np.random.default_rng(0)
    for count in range(30):
        if count % 6 < 2:
            picture = rng.integers(0, 256, (*shape, 3), np.uint8)
        assert watcher.feed(DecodedFrame(count / 15, picture)) is None
