"""A tray teaches which way is up, and resting frames are averaged."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.film import shared_reader
from vision.dice import Box
from vision.glimpses.steadying import OpenedFrame, Steadier, View, averaged
from vision.imaging.frames import DecodedFrame
from vision.scenes.simulated import still
from vision.throws.geometry import Geometry

SIDE_PX, CLOSE_LENS = 1000, 1.7


def bare_floor(wall_px=0):
    """A wall takes up so much of its left side."""
    picture = np.full((750, SIDE_PX, 3), 170, np.uint8)
    picture[:, :wall_px] = 60
    return Steadier(OpenedFrame(DecodedFrame(0, picture))).view


@pytest.fixture(scope="module")
def die_at():
    """Makes a d6 as a close lens sees it at a place. `lean` is to the right."""
    (seen,) = shared_reader().evidence_in(still(3, None))

    def die(x, y, lean=0.0, cocked_chance=0.02):
        up = CLOSE_LENS * (np.array([x, y]) - (500, 450)) / SIDE_PX + (lean, 0)
        return replace(seen, box=Box(x - 50, y - 50, x + 50, y + 50), up=up, cocked_chance=cocked_chance)

    return die


@pytest.fixture
def taught(die_at):
    """One of its seven teachers was cocked."""
    geometry = Geometry()
    places = ((300, 200), (700, 250), (500, 400), (250, 550), (750, 600), (450, 150))
    geometry.learn([*(die_at(x, y) for x, y in places), die_at(150, 400, lean=0.5, cocked_chance=0.9)])
    return geometry


def test_a_flat_die_at_the_edge_of_a_close_lens_is_not_cocked(taught, die_at):
    die = taught.levelled(die_at(900, 650, cocked_chance=0.9), [], bare_floor(), bare_floor())
    assert die.sure


def test_a_slight_lean_that_the_poser_overlooks_is_cocked(taught, die_at):
    die = taught.levelled(die_at(200, 300, lean=0.33), [], bare_floor(), bare_floor())
    assert die.die().cocked


@pytest.mark.parametrize(("wall_px", "sure"), [(0, True), (430, False)])
def test_the_first_die_is_asked_about_at_the_least_doubt_if_it_touches_a_wall(die_at, wall_px, sure):
    view = bare_floor(wall_px)
    die = Geometry().levelled(die_at(480, 450, cocked_chance=0.12), [], view, view).die()
    assert (die.sure, die.cocked) == (sure, False)


def test_so_is_a_lone_die_at_a_wall_that_leans_as_little_as_a_cocked_one_can(taught, die_at):
    view = bare_floor(430)
    dice = [taught.levelled(die_at(480, 450, lean=lean), [], view, view) for lean in (0.05, 0.21)]
    assert [die.sure for die in dice] == [True, False]


@pytest.mark.parametrize(
    ("x", "cocked_chance", "cocked"),
    [(250, 0.02, False), (250, 0.8, True), (140, 0.02, True)],
    ids=["behind the wall", "seen to lean on it", "clear of it"],
)
def test_a_d6_faces_the_camera_without_leaning_only_if_a_wall_hides_its_side(
    taught, die_at, x, cocked_chance, cocked
):
    picture = np.full((750, SIDE_PX, 3), 170, np.uint8)
    picture[:, 300:] = 60
    view = Steadier(OpenedFrame(DecodedFrame(0, picture))).view
    die = replace(die_at(x, 450, cocked_chance=cocked_chance), up=np.zeros(2))
    assert taught.levelled(die, [die_at(100, 200)], view, view).die().cocked is cocked


def test_averaging_lines_frames_up_and_takes_out_noise():
    rng = np.random.default_rng(0)
    clean = rng.integers(60, 190, (120, 160, 3))
    views = []
    for slide_px in (2, -1, 3, 0):
        picture = np.roll(clean, slide_px, axis=1) + rng.normal(0, 12, clean.shape)
        frame = DecodedFrame(0, picture.astype(np.uint8))
        views.append(View(frame, frame.glimpse(), None, (slide_px, 0), 0, None))
    assert np.std(averaged(views, Box(0, 0, 160, 120))[:, 5:-5] - clean[:, 5:-5]) == pytest.approx(6, abs=0.5)
