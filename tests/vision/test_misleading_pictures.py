"""Each kind of picture that has misled the reader, in renders. tests/bench/renders.py counts many more."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision import stills
from tests.vision.film import shared_reader
from vision.dice import Box, Kind
from vision.reading import faces, lookalikes, overlaps
from vision.reading.cocked import with_cocked_marked
from vision.reading.evidence import Evidence
from vision.scenes.rig import Rig


def tally(kind, seeds, each):
    return stills.tally(shared_reader(), stills.sample(kind, seeds, each))


@pytest.mark.parametrize("seed", range(4))
def test_flat_dice_under_a_close_lens_are_not_cocked(seed):
    for picture, showing in stills.sample(stills.close_lens, [seed], 2):
        dice = shared_reader().read(picture)
        assert sorted((die.kind, die.value) for die in dice if die.sure) == sorted(showing)


def test_a_large_red_one_is_a_sure_one():
    counts = tally(stills.red_one, range(5), 2)
    assert counts["wrong"] == 0
    assert counts["d6 right"] >= 0.9 * counts["d6"]


def test_ink_that_is_as_bright_as_its_die_is_never_a_sure_one():
    rig = Rig(30003, (800, 600), varied=True)
    for value in (3, 4, 6) * 3:
        dice = shared_reader().read(rig.picture([rig.landed(Kind.D6, value, []).body]))
        assert {die.value for die in dice if die.sure} <= {value}


def chances_of_a_face(patch, *readings):
    """With a network that gives these chances of a d6's values, and then the last again and again."""
    answers = itertools.chain(readings, itertools.repeat(readings[-1]))
    corners = np.array([[30, 30], [30, 130], [130, 130], [130, 30]])
    scores = faces.look(lambda _face: np.log(np.array([*next(answers), 0]) + 1e-6), patch, corners)
    return faces.value_chances(Kind.D6, [], [scores])


def test_a_worn_pip_that_passes_for_one_on_the_underside_leaves_doubt():
    patch = np.full((160, 160, 3), 60, np.uint8)
    for middle, shade in ((55, 250), (80, 150), (105, 250)):
        cv2.circle(patch, (middle, middle), 12, (shade,) * 3, cv2.FILLED)
    chances = chances_of_a_face(patch, (0, 0.1, 0.9, 0, 0, 0), (0, 1, 0, 0, 0, 0))
    assert chances[1:3] == pytest.approx([0.55, 0.45], abs=0.01)


def test_a_coloured_floor_at_the_rim_of_a_one_is_not_taken_for_its_ink():
    patch = np.full((160, 160, 3), (40, 200, 40), np.uint8)
    patch[32:128, 32:128] = 240
    cv2.circle(patch, (80, 80), 12, (20, 20, 20), cv2.FILLED)
    assert chances_of_a_face(patch, (1, 0, 0, 0, 0, 0), (0, 0, 0, 0, 0, 1))[0] > 0.99


def test_a_red_one_on_a_red_floor_is_a_sure_one():
    assert tally(stills.red_one, [100_001], 2) == {"pictures": 2, "d6": 4, "d6 right": 4, "wrong": 0}


def test_a_burnt_out_red_one_is_never_wrong():
    assert tally(stills.red_one, [100_020], 2)["wrong"] == 0


def test_a_cocked_d6_alone_is_not_scored():
    assert tally(stills.KINDS["a cocked d6 alone"], [14_010, 0, 1], 3)["wrong"] == 0


@pytest.mark.parametrize("kind", [stills.small_plain_dice, stills.marbled_d6])
def test_common_d6s_are_read_through_square_and_oblong_pixels(kind):
    counts = tally(kind, range(4), 3)
    assert counts["wrong"] == 0
    assert counts["d6 right"] >= 0.9 * counts["d6"]


def test_a_caller_that_knows_a_dies_size_is_spared_the_size_rules():
    rig = Rig(size=(640, 480))
    picture = rig.picture([rig.landed(Kind.D6, 5).body])
    (die,) = shared_reader().read(picture)
    share = 0.95 * lookalikes.SMALLEST_PX / die.box.size
    tiny = cv2.resize(picture, None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
    looks = [shared_reader().look(tiny, die.box.scaled(share), sized=sized) for sized in (False, True)]
    assert [seen.trust for seen in looks] == [lookalikes.LEAST_TRUST, 1]
    assert looks[1].kind_chance > looks[0].kind_chance


@pytest.mark.parametrize("kind", ["a domino", "a chessboard or a table"])
def test_things_with_a_dies_very_face_are_seldom_sure_dice(kind):
    assert tally(stills.KINDS[kind], range(10), 2)["wrong"] <= 3


@pytest.mark.parametrize("kind", ["a card", "print", "a mat with strays"])
def test_flat_things_are_never_sure_dice(kind):
    assert tally(stills.KINDS[kind], range(3), 2) == {"pictures": 6, "wrong": 0}


def test_a_d4_from_straight_above_is_right_or_unsure():
    counts = tally(stills.overhead_d4, [12016, 12036, 12037], 3)
    assert counts["wrong"] == 0
    assert counts["d4 right"] >= counts["d4"] / 3


def test_a_tiny_d4_under_text_is_never_wrong():
    assert tally(stills.captioned_d4, range(2), 4)["wrong"] == 0


@pytest.mark.parametrize("kind", [kind for kind in stills.KINDS if "box" in kind])
def test_the_boxs_dark_dice_are_read(kind):
    counts = tally(stills.KINDS[kind], [0], 3)
    assert counts["wrong"] == 0
    assert counts["d6 right"] + counts["d4 right"] >= 5


def test_a_cocked_d6_is_not_scored_and_the_d4_beside_it_is():
    counts = tally(stills.cocked, range(4), 3)
    assert counts["wrong"] == 0
    assert counts["d4 right"] >= 0.9 * counts["d4"]


SIZE = (1280, 960)


def seen(x, y, up, cocked_chance=0.05):
    """A clear d6, 100 pixels wide, in a picture of SIZE."""
    corners = np.array([[-40, -40], [-40, 40], [40, 40], [40, -40]]) + np.array([x, y])
    box, chances = Box(x - 50, y - 50, x + 50, y + 50), np.eye(6)[2]
    return Evidence(Kind.D6, box, corners, None, chances, 1.0, cocked_chance, 0.02, np.array(up))


@pytest.mark.parametrize("turn", [0.4, 0.8, 1.6])
def test_up_may_turn_outwards_under_any_lens_but_not_inwards(turn):
    middle = seen(640, 480, (0, -0.3))
    outwards, inwards = (seen(1150, 480, (0.4 * turn - lean, -0.3)) for lean in (0, 0.4 * turn + 0.2))
    assert [die.sure for die in with_cocked_marked([middle, outwards], SIZE)] == [True, True]
    assert not with_cocked_marked([middle, inwards], SIZE)[1].sure


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280), (1280, 1280)])
def test_a_lone_die_in_the_middle_is_judged_alike_in_a_picture_of_any_shape(size):
    usual, other = (
        with_cocked_marked([seen(width / 2, height / 2, (0, 0.05))], (width, height))[0]
        for width, height in (SIZE, size)
    )
    assert other.cocked_chance == pytest.approx(usual.cocked_chance)


def test_a_lean_is_not_put_down_to_a_lens_that_the_other_dice_rule_out():
    flat = [
        seen(x, y, (1.65 * (x - 640) / 1280, 1.65 * (y - 480) / 1280))
        for x, y in [(300, 200), (300, 760), (640, 480)]
    ]
    level, leaning = (seen(1150, 480, (up, 0)) for up in (0.66, 0.25))
    assert [with_cocked_marked([*flat, die], SIZE)[-1].sure for die in (level, leaning)] == [True, False]


def test_a_cocked_die_is_no_witness_against_a_flat_one():
    flat, leaning = seen(640, 480, (0, -0.3)), seen(1150, 480, (-0.3, -0.3), cocked_chance=0.99)
    assert [die.sure for die in with_cocked_marked([flat, leaning], SIZE)] == [True, False]


def test_a_box_round_two_touching_dice_does_not_count_one_twice():
    die = seen(640, 480, (0, 0))
    both = replace(die, box=Box(620, 440, 740, 600), spread=0.03)
    assert [kept.box for kept in overlaps.distinct([both, die])] == [die.box]
