"""The generator's labels are true. The trainer itself needs torch, which only `make train` installs."""

import cv2
import numpy as np
import pytest

from tests.vision.film import shared_reader
from vision.dice import Box, Kind
from vision.imaging.patches import DIE_PX, PATCH_PX
from vision.reading import pose
from vision.scenes.numerals import pen_typeface
from vision.training import decoys, floors, generate, labelling, looks
from vision.training.examples import CloseUp, packed, unpacked


@pytest.fixture(autouse=True)
def no_font_files(monkeypatch):
    for module in (decoys, generate, looks):
        monkeypatch.setattr(module, "any_typeface", pen_typeface)


@pytest.mark.parametrize(
    "make",
    [
        generate.close_up,
        generate.common_close_up,
        generate.rim_close_up,
        generate.casino_close_up,
        generate.overview,
        decoys.decoy,
        decoys.ruled_numeral,
        decoys.bare_floor,
    ],
)
def test_a_seed_fixes_the_scene(make):
    first, again, other = (make(np.random.default_rng(seed)).jpeg for seed in (1, 1, 2))
    assert first == again != other


def test_the_shipped_reader_agrees_with_the_generators_values_and_corners():
    rng, margin, errors_px = np.random.default_rng(7), (PATCH_PX - DIE_PX) / 2, {kind: [] for kind in Kind}
    for example in (generate.close_up(rng) for _ in range(40)):
        seen = shared_reader().die_at(unpacked(example.jpeg), Box(margin, margin, *[PATCH_PX - margin] * 2))
        if seen and seen.sure and not example.cocked:
            assert (seen.kind, seen.value) == (example.kind, example.labels[0])
            apart = np.linalg.norm(seen.corners[:, None] - example.corners, axis=2)
            errors_px[seen.kind].append(apart.min(axis=1).mean())
    assert [(len(errors) >= 8, np.median(errors) < 5) for errors in errors_px.values()] == [(True, True)] * 2


def test_the_shipped_reader_agrees_with_the_corners_and_ups_at_the_rim_of_a_close_lens():
    rng, margin, errors = np.random.default_rng(7), (PATCH_PX - DIE_PX) / 2, []
    for example in (generate.rim_close_up(rng) for _ in range(30)):
        seen = shared_reader().look(unpacked(example.jpeg), Box(margin, margin, *[PATCH_PX - margin] * 2))
        if seen and seen.sure:
            apart = np.linalg.norm(seen.corners[:, None] - example.corners, axis=2)
            errors.append((apart.min(axis=1).mean(), np.linalg.norm(seen.up - example.up)))
    corner_px, up = np.median(errors, axis=0)
    assert (len(errors) >= 10, corner_px < 4, up < 0.12) == (True, True, True)


def test_the_shipped_poser_knows_most_dice_in_a_dim_rooms_noise():
    rng, chances = np.random.default_rng(7), []
    for example in (generate.close_up(rng) for _ in range(40)):
        patch = unpacked(example.jpeg)
        patch = cv2.add(
            patch, rng.normal(0, 1.5 * cv2.meanStdDev(patch)[1].mean(), patch.shape), dtype=cv2.CV_8U
        )
        chances += [pose.estimate(shared_reader().poser, patch).kind_chance] * bool(example.kind)
    assert np.mean(np.array(chances) > 0.5) > 0.8


def test_a_d6_that_is_photographed_upside_down_is_labelled_with_its_own_corners_and_up():
    rng, errors = np.random.default_rng(7), []
    for example in (generate.common_close_up(rng) for _ in range(40)):
        if example.tilt > 0.5 and not example.cocked:
            lie = labelling.surest_pose(shared_reader(), unpacked(example.jpeg)[::-1, ::-1].copy(), Kind.D6)
            apart = np.linalg.norm(lie.corners[:, None] - (PATCH_PX - 1 - example.corners), axis=2)
            errors.append((apart.min(axis=1).mean(), np.linalg.norm(lie.up + example.up)))
    corner_px, up = np.median(errors, axis=0)
    assert (len(errors) >= 8, corner_px < 5, up < 0.15) == (True, True, True)


def test_a_photographed_die_keeps_its_face_on_another_floor():
    patch = np.full((PATCH_PX, PATCH_PX, 3), 200, np.uint8)
    patch[35:125, 35:125] = (30, 30, 160)  # its top face ends at row 100, and a side lies below that
    corners = np.array([[35, 35], [35, 100], [125, 100], [125, 35]])
    die = CloseUp(packed(patch), Kind.D6, np.array([35, 35, 125, 125]), corners)
    for copy in floors.on_other_floors(die, 2, np.random.default_rng(0)):
        changed = np.abs(unpacked(copy.jpeg).astype(int) - patch)
        assert changed[42:118, 42:118].mean() < 3
        assert changed[:25].mean() > 20
