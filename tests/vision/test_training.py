"""The generator's labels are true. The trainer itself needs torch, which only `make train` installs."""

import numpy as np
import pytest

from tests.vision.film import shared_reader
from vision.dice import Box, Kind
from vision.imaging.patches import DIE_PX, PATCH_PX
from vision.scenes.numerals import pen_typeface
from vision.training import decoys, generate, staging
from vision.training.examples import unpacked


@pytest.fixture(autouse=True)
def no_font_files(monkeypatch):
    for module in (decoys, generate, staging):
        monkeypatch.setattr(module, "any_typeface", pen_typeface)


@pytest.mark.parametrize("make", [generate.close_up, generate.overview, decoys.decoy])
def test_a_seed_fixes_the_scene(make):
    first, again, other = (make(np.random.default_rng(seed)).jpeg for seed in (1, 1, 2))
    assert first == again != other


def test_the_shipped_reader_agrees_with_the_generators_values_and_corners():
    rng, margin, errors_px = np.random.default_rng(7), (PATCH_PX - DIE_PX) / 2, {kind: [] for kind in Kind}
    for example in (generate.close_up(rng) for _ in range(40)):
        seen = shared_reader().look(unpacked(example.jpeg), Box(margin, margin, *[PATCH_PX - margin] * 2))
        if seen and seen.sure and not example.cocked:
            assert (seen.kind, seen.value) == (example.kind, example.labels[0])
            apart = np.linalg.norm(seen.corners[:, None] - example.corners, axis=2)
            errors_px[seen.kind].append(apart.min(axis=1).mean())
    assert [(len(errors) >= 8, np.median(errors) < 5) for errors in errors_px.values()] == [(True, True)] * 2
