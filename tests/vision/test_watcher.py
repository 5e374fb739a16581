"""Each throw is reported once, with its roll."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision import hand
from tests.vision.film import WAYS, Film, shared_reader
from tests.vision.readers import BlindToTheD4, Unreadable, Wavering
from tests.vision.scoring import judged
from vision.dice import Kind, Problem
from vision.imaging.frames import DecodedFrame
from vision.scenes.rig import tumble
from vision.scenes.shapes import UP, turn
from vision.throws.watcher import Watcher

BOTH = {"d6": 5, "d4": 2}


@pytest.fixture
def table():
    """Both dice lie there from before."""
    return Film(lying=BOTH).wait()


def lying_at(clip, kind, value, x, y, yaw=0.3):
    return clip.rig.dice[kind].showing(value, x, y, yaw).body


def test_a_throw_is_reported_once_and_promptly():
    clip = Film().wait().throw(4, 3).wait(1)
    assert clip.scored == [(4, 3)]
    assert clip.throws[0].t - clip.labels[0]["rest_s"] <= 0.3


@pytest.mark.parametrize(("how", "colour"), list(zip(WAYS, hand.COLOURS, strict=True)))
def test_each_way_of_throwing_becomes_the_games_roll_unasked(how, colour):
    clip = Film(1, lying=BOTH).wait().throw(3, 1, how=how, colour=colour).throw(d4=4, how=how, colour=colour)
    tally, _, faults = judged([(throw.t, throw) for throw in clip.throws], clip.labels)
    assert (clip.scored, tally["right"], faults) == ([(3, 1), (None, 4)], 2, [])


@pytest.mark.parametrize("how", ["toss", "drop"])
def test_a_repeated_value_is_a_new_throw(table, how):
    assert table.throw(5, 3, how=how).throw(1, 3, how=how).scored == [(5, 3), (1, 3)]


def test_dice_that_have_left_the_tray_are_thrown_whatever_they_show(table):
    assert table.collect(then_s=0.5).throw(5, 2).scored == [(5, 2)]


def test_a_throw_ends_when_the_slower_die_rests(table):
    d6, d4 = lying_at(table, Kind.D6, 1, -2, 1), lying_at(table, Kind.D4, 4, 2, 0)
    paths = {Kind.D6: tumble(d6, table.rng, 4), Kind.D4: tumble(d4, table.rng, 22)}
    assert table.collect().roll(paths).scored == [(1, 4)]


def test_a_die_thrown_after_the_other_has_rested_is_a_throw_of_its_own():
    assert Film().wait().throw(d6=6).throw(d4=1).scored == [(6, None), (None, 1)]


def hand_over_the_d4(clip, seconds):
    """Both dice land, and a hand that never quite keeps still hides the d4 all the while."""
    clip.collect()
    over = hand.Hand(np.array([3.2, 0, 1.0]), np.pi)
    clip.hand = over
    clip.bodies[Kind.D4] = lying_at(clip, Kind.D4, 3, 3, 0)
    clip.roll({Kind.D6: tumble(lying_at(clip, Kind.D6, 6, -2.5, 0), clip.rng, 4)}, 0)
    for step in range(round(seconds * 15)):
        clip.hand = over.moved(UP * 0.4 * np.sin(step))
        clip.show(clip.picture)
    clip.hand = None
    return clip.wait()


def test_a_hand_that_lingers_over_one_die_does_not_split_the_throw(table):
    assert hand_over_the_d4(table, 1.8).scored == [(6, 3)]


def test_a_die_under_a_hand_that_stays_is_hidden_and_comes_when_it_is_uncovered(table):
    first, second = hand_over_the_d4(table, 3).throws
    assert (table.values, first.problem, second.sure) == ([(6, None), (None, 3)], Problem.HIDDEN, True)


def test_a_die_that_comes_from_under_a_hand_with_its_old_value_and_a_turn_is_unsure(table):
    assert table.push("d6", 2.5, turning=0.7, hidden=True, seconds=0.5).scored == ["?"]


def test_so_is_one_that_has_moved_at_all_while_it_was_hidden_long_enough_for_a_throw(table):
    assert table.push("d4", 0.8, hidden=True, seconds=1.3).scored == ["?"]


def test_a_die_that_is_set_down_with_a_new_value_is_reported_for_teaching(table):
    assert table.collect("d6").put(Kind.D6, 4).scored == [(4, None)]


def test_a_die_that_is_knocked_by_the_other_is_no_part_of_its_throw(table):
    d4 = table.bodies["d4"]
    knocked = replace(d4, position=d4.position * 0.8, rotation=turn(UP, 0.5) @ d4.rotation)
    d6 = table.rig.landed(Kind.D6, 3, [d4, knocked]).body
    paths = {Kind.D6: tumble(d6, table.rng, 6), Kind.D4: [d4, d4, d4, knocked]}
    assert table.collect("d6").roll(paths).scored == [(3, None)]


def test_dice_outside_the_outline_are_ignored():
    assert Film(tray=((0, 0), (0.05, 0), (0.05, 0.05), (0, 0.05))).wait().throw(3, 3).throws == []


def test_a_cocked_die_is_named_and_not_scored():
    (_, cocked) = Film().wait().throw(2, 2).collect("d6").roll_to_a_wall(Kind.D6, 33).throws
    assert (cocked.problem, cocked.sure) == (Problem.COCKED, False)


@pytest.mark.parametrize(("seed", "lean_deg"), list(enumerate([20, 23, 27, 32, 38, 45])))
def test_a_lone_cocked_die_is_not_scored_though_it_is_the_first(seed, lean_deg):
    assert Film(seed).wait(0.2).roll_to_a_wall(Kind.D6, lean_deg).scored == ["?"]


def test_a_second_d6_is_an_extra_die(table):
    (throw,) = table.roll_in("spare", table.rig.landed(Kind.D6, 1).body).throws
    assert (throw.problem, throw.sure) == (Problem.EXTRA, False)


def test_a_die_that_cannot_be_read_is_unsure_and_leaves_the_other_sure():
    (throw,) = Film(reader=Unreadable()).wait().throw(6, 3, then_s=1).throws
    assert (throw.d6.value, throw.d6.sure, throw.d4.sure, throw.problem) == (6, True, False, None)


def test_a_die_that_is_never_found_leaves_the_game_waiting_for_it():
    clip = Film(reader=BlindToTheD4()).wait().throw(6, 3)
    tally, *_ = judged([(throw.t, throw) for throw in clip.throws], clip.labels)
    assert (clip.values, +tally) == ([(6, None)], {"asked": 1})


def test_readings_that_disagree_are_not_sure_however_sure_each_is():
    assert Film(reader=Wavering()).wait().throw(d6=3, then_s=1).scored == ["?"]


@pytest.mark.parametrize("size", [(640, 480), (1280, 720)])
def test_a_camera_that_changes_size_starts_afresh(table, size):
    other = Film(seed=1, size=size, lying=BOTH)
    other.watcher, other.count = table.watcher, table.count
    assert other.wait().throw(6, 4).values == [(6, 4)]


def test_a_camera_of_five_frames_a_second_loses_no_throw():
    clip, pictures = Film(lying=BOTH), []
    clip.on_frame = pictures.append
    clip.wait().throw(6, 4, how="drop", then_s=0.8).throw(1, 3, then_s=0.8)
    watcher = Watcher(shared_reader())
    throws = [watcher.feed(DecodedFrame(count / 5, picture)) for count, picture in enumerate(pictures[::3])]
    assert [(each.d6.value, each.d4.value, each.sure) for each in throws if each] == [
        (6, 4, True),
        (1, 3, True),
    ]


@pytest.mark.parametrize("half_width_px", [200, 260])
def test_the_first_die_under_a_close_lens_is_neither_a_card_nor_fingers(half_width_px):
    clip = Film()
    part = np.s_[450 - half_width_px * 3 // 2 : 450, 400 - half_width_px : 400 + half_width_px]
    clip.effect = lambda picture, t: cv2.resize(picture[part], (800, 600))
    body = lying_at(clip, Kind.D6, 3, 0, -1.4, 0)
    path = [
        body.set_down(0, -1.4 - short, turn(np.array([1.0, 0, 0]), 1.3 * short) @ body.rotation)
        for short in (1.4, 0.9, 0.45, 0)
    ]
    assert (clip.wait().roll({Kind.D6: path}, 1.5).scored, clip.laid) == ([(3, None)], [])
