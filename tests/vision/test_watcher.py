"""One event for each throw, and none for anything else."""

import cv2
import numpy as np
import pytest

from tests.vision import film, hand, troubles
from tests.vision.film import FPS, Film, shared_reader
from tests.vision.readers import BlindToTheD4, Blinkered, Unreadable
from vision.dice import Kind, Problem
from vision.imaging.frames import GLIMPSE_PX, DecodedFrame
from vision.scenes.rig import tumble
from vision.scenes.shapes import turn
from vision.throws import survey
from vision.throws.watcher import Watcher

BOTH = {"d6": 5, "d4": 2}


@pytest.fixture
def table():
    """Both dice lie there from before."""
    return Film(lying=BOTH).wait()


def test_dice_lying_there_at_the_start_are_no_throw(table):
    assert table.wait(1).throws == []


def test_a_throw_is_reported_once_and_promptly():
    clip = Film().wait().throw(4, 3).wait(1)
    assert clip.values == [(4, 3)]
    assert clip.throws[0].sure
    assert 0 < clip.throws[0].t - clip.rests[0] <= 0.35


def test_a_repeated_value_is_a_new_throw(table):
    assert table.collect().throw(5, 2).collect().throw(5, 2).values == [(5, 2), (5, 2)]


def test_dice_snatched_up_and_thrown_with_no_pause_are_a_throw(table):
    assert table.throw(5, 2).values == [(5, 2)]


def test_a_die_thrown_beside_a_resting_one_comes_alone(table):
    assert table.collect("d4").throw(d4=4).collect("d6").throw(d6=5).values == [(None, 4), (5, None)]


def test_a_throw_ends_when_the_slower_die_rests():
    assert Film().wait().throw(1, 4, frames=(4, 14)).values == [(1, 4)]


def test_a_die_thrown_after_the_other_has_rested_is_a_throw_of_its_own():
    assert Film().wait().throw(d6=6).throw(d4=1).values == [(6, None), (None, 1)]


@pytest.mark.parametrize("colour", hand.COLOURS)
def test_a_hand_that_passes_or_rests_is_no_throw(table, colour):
    table.reach("d6", colour).reach("d4", colour, rest_s=0.5).reach("d6", colour, rest_s=0.5, short=0.18)
    assert table.throws == []


def test_a_die_pushed_aside_is_no_throw(table):
    assert table.reach("d6", push=1.4).throws == []


def test_dice_under_a_hand_at_the_start_are_no_throw():
    clip = Film(lying={"d6": 5})
    for down_px in (0, 0, 0, 0, 60, 200, 400, 700):
        clip.show(hand.with_hand(clip.picture, np.add(clip.where("d6"), (0, down_px - 90)), hand.PALE))
    assert clip.wait().throws == []


@pytest.mark.parametrize(
    "effect", [troubles.dimmed(0.45), troubles.dimmed(1.3), troubles.hunting, troubles.flickering]
)
def test_changing_light_is_no_throw_and_hides_none(table, effect):
    table.effect = effect
    assert table.wait(1).throws == []
    assert table.throw(2, 3).values == [(2, 3)]


@pytest.mark.parametrize(("slide", "stays_px"), [(0, 0), (0.3, 6), (1.2, 0), (0, 60)])
def test_a_bumped_table_is_no_throw(table, slide, stays_px):
    assert table.bump(slide=slide, stays_px=stays_px).throws == []


def test_someone_fidgeting_beside_the_tray_holds_no_throw_up():
    clip = Film().wait()
    clip.effect = lambda picture, t: hand.with_hand(picture, (20 * np.sin(t * 9), 520), hand.PALE)
    assert clip.throw(3, 1).values == [(3, 1)]


def test_dice_that_are_picked_up_at_once_are_still_read():
    clip = Film().wait().throw(6, 2, rest_s=0.2).collect()  # the hand is on the d6 0.4 s after they stop
    assert (clip.values, clip.throws[0].sure) == ([(6, 2)], True)


def test_a_die_left_over_from_a_sweep_is_no_throw():
    clip = Film().wait().throw(3, 4, rest_s=0.2).collect("d6", smear=2).reach("d4", push=0.8).wait(1)
    assert clip.values == [(3, 4)]


def test_a_lone_die_that_ends_just_as_a_push_would_leave_it_is_not_sure(table):
    table.slide(0.8, "d6")
    pushed = table.bodies["d6"]
    table.slide(-0.8, "d6")
    (throw,) = table.collect("d6").roll({Kind.D6: tumble(pushed, table.rng, 6)}).throws
    assert (throw.d6.value, throw.sure) == (5, False)


def test_nor_is_it_when_no_hand_was_made_out(table):
    table.slide(0.8, "d6")
    pushed = table.bodies["d6"]
    table.slide(-0.8, "d6")
    (throw,) = table.roll({Kind.D6: tumble(pushed, table.rng, 14)}).throws
    assert (throw.d6.value, throw.sure) == (5, False)


def test_a_die_that_spins_on_keeps_its_throw_open():
    assert Film().wait().throw(2, 1, frames=(22, 4)).values == [(2, 1)]


def test_dice_outside_the_outline_are_ignored():
    clip = Film(tray=((0, 0), (0.05, 0), (0.05, 0.05), (0, 0.05))).wait().throw(3, 3)
    assert clip.throws == []


def test_a_cocked_die_is_named_and_not_scored():
    (_, cocked) = Film().wait().throw(2, 2).collect("d6").throw_cocked().throws
    assert (cocked.problem, cocked.sure) == (Problem.COCKED, False)


def test_a_second_d6_is_an_extra_die(table):
    (throw,) = table.toss("spare", table.rig.landed(Kind.D6, 1).body).throws
    assert (throw.problem, throw.sure) == (Problem.EXTRA, False)


def test_a_die_that_lands_under_a_hand_is_reported_as_hidden(table):
    (throw,) = table.collect().put(Kind.D6, 4, colour=hand.BROWN).throws
    assert (throw.problem, throw.d6.value, throw.sure) == (Problem.HIDDEN, 4, False)


def test_markers_coins_and_other_dice_are_no_throw(table):
    for _ in range(8):
        table.toss_stray().collect("stray")
    assert table.throws == []


@pytest.mark.parametrize("size", [(640, 480), (1280, 720)])
def test_a_camera_that_changes_size_starts_afresh(table, size):
    other = Film(seed=1, size=size, lying=BOTH)
    other.watcher, other.count = table.watcher, table.count
    assert other.wait().throw(6, 4).values == [(6, 4)]


def test_a_still_tray_is_never_decoded_in_full(table):
    class Glimpsed(DecodedFrame):
        def picture(self):
            raise AssertionError("decoded")

    assert table.watcher.feed(Glimpsed(table.t, table.picture)) is None
    assert not table.watcher.rolling


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (48, 64)])
def test_odd_pictures_of_noise_give_no_throw(shape):
    watcher, rng = Watcher(shared_reader()), np.random.default_rng(0)
    for count in range(30):
        if count % 6 < 2:
            picture = rng.integers(0, 256, (*shape, 3), np.uint8)
        assert watcher.feed(DecodedFrame(count / 15, picture)) is None


def test_one_die_is_not_sure_while_a_hand_may_hide_the_other(table):
    (throw,) = table.collect().throw(d6=2, rest_s=0.2).collect("d6").throws
    assert (throw.d6.value, throw.d4, throw.problem) == (2, None, Problem.HIDDEN)


def test_a_die_that_tumbles_in_unreadable_and_too_faint_to_leave_a_trace_is_still_a_throw(monkeypatch):
    monkeypatch.setattr(survey, "left_behind", lambda *_: [])
    (throw,) = Film(reader=Unreadable()).wait().throw(d4=3).wait(1).throws
    assert (throw.d4 is not None, throw.sure) == (True, False)


@pytest.mark.parametrize("seed", range(3))
def test_a_die_that_seems_to_land_as_it_lay_makes_the_other_dies_throw_unsure(seed):
    clip = Film(seed, lying=BOTH).wait()
    d4 = clip.bodies["d4"]
    clip.slide(0.3, "d4")
    nudged, d6 = clip.bodies["d4"], clip.rig.landed(Kind.D6, 3, [d4]).body
    clip.slide(-0.3, "d4")
    paths = {Kind.D6: tumble(d6, clip.rng, 6), Kind.D4: tumble(nudged, clip.rng, 6)}
    (throw,) = clip.collect().roll(paths).throws
    assert (clip.values, throw.sure) == ([(3, 2)], False)


@pytest.mark.parametrize("kind", Kind)
def test_a_die_too_faint_for_a_glimpse_is_missed_when_another_face_lies_there(kind, table, monkeypatch):
    class BlindThere(DecodedFrame):
        def glimpse(self):
            glimpse = super().glimpse()
            glimpse[there] = before[there]
            return glimpse

    before = DecodedFrame(0, table.picture).glimpse()
    x, y = (table.where("d4") * GLIMPSE_PX / table.picture.shape[1]).astype(int)
    there = np.s_[y - 18 : y + 18, x - 18 : x + 18]
    monkeypatch.setattr(film, "DecodedFrame", BlindThere)
    table.collect("d6")
    table.bodies["d4"] = table.rig.landed(kind, 4, []).body.set_down(*table.bodies["d4"].position[:2])
    assert [throw.sure for throw in table.throw(d6=3).wait(1).throws] == [False]


def test_a_lone_die_that_rolls_fast_to_the_last_is_sure():
    clip = Film().wait()
    body = clip.rig.dice[Kind.D6].showing(3, 3.2, 0, 0).body
    for x in np.linspace(-3.2, 3.2, 12):
        rolling = body.set_down(x, 0, turn(np.array([0, 1.0, 0]), 1.1 * (x - 3.2)) @ body.rotation)
        clip.watcher.feed(DecodedFrame(clip.t, clip.rig.picture([rolling])))
        clip.count += FPS / 40
    (throw,) = clip.roll({Kind.D6: [body]}).wait().throws
    assert (throw.d6.value, throw.sure) == (3, True)


@pytest.mark.parametrize("y", [-1.2, -1.6])
@pytest.mark.parametrize("half_width_px", [200, 260])
def test_the_first_die_under_a_close_lens_is_neither_a_card_nor_fingers(y, half_width_px):
    clip = Film()
    part = np.s_[450 - half_width_px * 3 // 2 : 450, 400 - half_width_px : 400 + half_width_px]
    clip.effect = lambda picture, t: cv2.resize(picture[part], (800, 600))
    body = clip.rig.dice[Kind.D6].showing(3, 0, y, 0).body
    path = [
        body.set_down(0, y - short, turn(np.array([1.0, 0, 0]), 1.3 * short) @ body.rotation)
        for short in (1.4, 0.9, 0.45, 0)
    ]
    (throw,) = clip.wait().roll({Kind.D6: path}).wait(1).throws
    assert (throw.d6.value, throw.sure, clip.laid) == (3, True, [])


@pytest.mark.parametrize("seed", range(2))
def test_a_die_that_was_pushed_unnoticed_is_not_surely_thrown_when_the_other_rolls_by(seed):
    reader = Blinkered()
    clip = Film(seed, lying={Kind.D4: 2}, reader=reader).wait()
    reader.is_blind = True
    clip.reach(Kind.D4, push=1.0)
    reader.is_blind = False
    (x, y, _), d6 = clip.bodies[Kind.D4].position, clip.rig.dice[Kind.D6].showing(3, 0, 0, 0).body
    inwards, beside = -np.sign(x), y - 1.1 * np.sign(y)
    path = [
        d6.set_down(x + inwards * way, beside, turn(np.array([0, inwards, 0]), way - 2.4) @ d6.rotation)
        for way in (-1.2, -0.3, 0.6, 1.3, 1.9, 2.4)
    ]
    (throw,) = clip.roll({Kind.D6: path}).wait(1).throws
    assert (throw.d6.value, throw.sure) == (3, False)


@pytest.mark.parametrize("light", [1, 0.4])
@pytest.mark.parametrize("has_landed", [True, False])
def test_a_die_that_shows_in_colour_alone_makes_the_other_dies_throw_unsure(has_landed, light):
    clip = Film(reader=BlindToTheD4())
    clip.effect = troubles.dimmed(light)
    clip.wait(1).throw(d6=2).collect()
    d4 = clip.rig.dice[Kind.D4].showing(1, 2.5, 1, 0).body
    place = (clip.rig.picture([d4]) != clip.rig.picture([])).any(axis=2)

    def tinted(picture, t):
        """As bright as before, in a grey glimpse."""
        picture = picture.copy()
        picture[place] = np.clip(picture[place] * (1, 1.08, 0.86), 0, 255)
        return troubles.dimmed(light)(picture, t)

    if has_landed:
        clip.effect = tinted
    clip.roll({Kind.D6: tumble(clip.rig.dice[Kind.D6].showing(5, -2.5, -1, 0).body, clip.rng, 6)}).wait(1)
    assert (clip.values[1:], clip.throws[1].sure) == ([(5, None)], not has_landed)
