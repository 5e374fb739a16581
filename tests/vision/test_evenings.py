"""Whole generated evenings, each with a throw that is hard in its own way. The throws soak plays more."""

from functools import cache

import pytest

from tests.soak.throws import Evening
from tests.vision.readers import BlindToTheD4

NO_TRACE = "once, neither its tumble nor its colour shows"


@cache
def evening(seed):
    return Evening(seed).play()


@pytest.mark.parametrize("seed", [40011, 70002, 130255])
def test_a_lying_die_is_never_surely_part_of_the_next_throw(seed):
    assert evening(seed)["wrong"] == 0


@pytest.mark.xfail(strict=True, reason="while the lens hunts, a d4 that lies still is taken for thrown")
def test_a_lying_die_is_not_part_of_a_blurred_throw():
    assert evening(180052)["wrong"] == 0


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(50112, id="it is grey on grey grain, and soon under a hand"),
        pytest.param(70295, id="it is not found, and tumbles in a blur"),
        pytest.param(130067, id="it lands unseen where it lay, with its old value"),
        pytest.param(170210, id="it lands unseen where it lay, with a new value"),
        pytest.param(170291, id="it lands on what was listed, and was no die"),
    ],
)
def test_a_throw_that_has_lost_a_die_is_not_sure(seed):
    assert evening(seed)["wrong"] == 0


@pytest.mark.parametrize(
    "seed",
    [50168, 50264, 50287, 110021, pytest.param(60187, marks=pytest.mark.xfail(strict=True, reason=NO_TRACE))],
)
def test_a_faint_d4_that_is_never_found_leaves_no_sure_half_of_a_throw(seed):
    assert Evening(seed, BlindToTheD4()).play()["wrong"] == 0


@pytest.mark.parametrize("seed", [60132, 60209, 60371])
def test_a_die_that_shows_between_fingers_is_no_sure_throw_when_they_leave(seed):
    assert evening(seed)["invented, sure"] == 0


def test_a_blurred_numeral_on_a_die_as_bright_as_its_floor_is_no_sure_1():
    assert evening(70071)["wrong"] == 0


@pytest.mark.parametrize("seed", [pytest.param(50063, id="numerals"), pytest.param(80070, id="pips")])
def test_a_see_through_die_is_not_misread(seed):
    assert evening(seed)["wrong"] == 0


@pytest.mark.parametrize("seed", [120017, 130204, 130379, 170227])
def test_a_worn_and_very_clear_die_is_not_misread(seed):
    assert evening(seed)["wrong"] == 0


@pytest.mark.parametrize("seed", [50287, 60366])
def test_a_grained_or_banded_floor_is_no_card(seed):
    assert evening(seed)["invented a card"] == 0


def test_two_dice_that_fly_side_by_side_are_not_the_hand_of_a_far_sleeve():
    assert evening(90093)["missed"] == 0


def test_dice_with_long_shadows_are_no_hand():
    assert evening(130009)["missed"] == 0


def test_a_crisp_thing_that_has_left_the_tray_delays_no_throw():
    assert evening(40028)["missed"] == 0


def test_a_lone_die_is_prompt_after_the_lens_has_hunted():
    assert evening(40021)["missed"] == 0
