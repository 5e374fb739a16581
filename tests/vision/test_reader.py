"""The shipped models, on generated pictures."""

import itertools
import os
import subprocess
import sys

import cv2
import numpy as np
import onnx
import pytest

from tests.vision.film import shared_reader
from vision.dice import Kind
from vision.errors import VisionError
from vision.imaging.patches import D4_FACES, facing
from vision.reading import channels, faces
from vision.reading.network import MODELS
from vision.reading.reader import Reader
from vision.scenes.rig import Rig
from vision.scenes.simulated import still


def sure(picture):
    return {die.kind: die.value for die in shared_reader().read(picture) if die.sure}


@pytest.fixture(scope="module")
def picture():
    return still(5, 3)


def test_all_24_rolls_are_read():
    rig = Rig(size=(800, 600))
    for d6, d4 in itertools.product(range(1, 7), range(1, 5)):
        first = rig.landed(Kind.D6, d6).body
        assert sure(rig.picture([first, rig.landed(Kind.D4, d4, [first]).body])) == {"d6": d6, "d4": d4}


def test_unseen_dice_and_trays_are_mostly_read():
    right = wrong = 0
    for seed in range(1000, 1015):
        rig = Rig(seed, varied=True)
        truth = {kind: int(rig.rng.integers(kind.sides)) + 1 for kind in Kind}
        first = rig.landed(Kind.D6, truth[Kind.D6]).body
        read = sure(rig.picture([first, rig.landed(Kind.D4, truth[Kind.D4], [first]).body])).items()
        right, wrong = right + len(read & truth.items()), wrong + len(read - truth.items())
    assert right >= 27
    assert wrong == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_tray_is_not_taken_for_a_die_with_two_pips(seed):
    assert sure(still(3, 3, seed)) == {"d6": 3, "d4": 3}
    assert shared_reader().read(still(None, None, seed)) == []


def test_a_box_fits_its_die():
    rig = Rig()
    body = rig.landed(Kind.D4, 2).body
    (die,) = shared_reader().read(rig.picture([body]))
    seen = rig.lens.project(body.outline())
    assert die.box == pytest.approx((*seen.min(axis=0), *seen.max(axis=0)), abs=8)


def test_a_die_is_found_at_any_size(picture):
    d6 = next(die for die in shared_reader().read(picture) if die.kind is Kind.D6)
    x0, y0, x1, y1 = map(round, d6.box)
    assert sure(picture[y0:y1, x0:x1]) == {"d6": 5}
    assert sure(cv2.copyMakeBorder(picture, 0, 2400, 0, 3600, cv2.BORDER_REPLICATE)) == {"d6": 5, "d4": 3}


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 2), (7, 5), (480, 640)])
def test_blank_and_noisy_pictures_of_any_shape_hold_no_dice(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert sure(noise) == sure(noise * 0) == {}


def clear_face(*values):
    score = np.zeros(channels.FACE_SCORES)
    score[channels.FACE_D4] = np.eye(4)[np.array(values) - 1].ravel() * 12
    return score


def test_a_d4_is_sure_only_if_its_faces_agree():
    two = list(D4_FACES[:2])
    assert faces.value_chances(Kind.D4, two, [clear_face(3, 1, 2), clear_face(3, 2, 4)])[2] > 0.99
    assert faces.value_chances(Kind.D4, two, [clear_face(3, 1, 2), clear_face(1, 4, 3)]).max() < 0.6
    assert faces.value_chances(Kind.D4, two[:1], [clear_face(3, 3, 2)]).max() < 0.6


def test_facing_is_the_cosine_of_the_view():
    upright = np.array([[0.5, 0], [0, 0.75**0.5], [1, 0.75**0.5]])
    assert [facing(upright * (1, squash)) for squash in (1, 1 / 3, -0.5)] == pytest.approx([1, 1 / 3, -0.5])


def test_the_models_fit_their_budget():
    assert 0 < sum(path.stat().st_size for path in MODELS.glob("*.onnx")) <= 12_000_000


@pytest.mark.parametrize("name", ["poser", "faces"])
def test_weights_suit_arms_fast_kernels_and_cannot_overflow_on_older_x86(name):
    graph = onnx.load(MODELS / f"{name}.onnx").graph
    stored = {item.name: onnx.numpy_helper.to_array(item) for item in graph.initializer}
    layers = [
        (stored[node.input[3]], stored[node.input[5]]) for node in graph.node if node.op_type == "QLinearConv"
    ]
    # Without VNNI, two products of an 8-bit input and a weight are summed in 16 bits.
    fits = [
        (kernel.dtype, zero.any(), 2 * 255 * int(np.abs(kernel).max()) < 2**15) for kernel, zero in layers
    ]
    assert set(fits) == {(np.dtype(np.int8), False, True)}


def test_a_damaged_model_is_a_clear_error(tmp_path):
    (tmp_path / "finder.onnx").write_bytes(b"not a model")
    with pytest.raises(VisionError, match="missing or damaged"):
        Reader(models=tmp_path)


def test_running_the_models_stores_no_identifier_for_telemetry(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    program = "from vision.reading.reader import Reader; Reader()"
    done = subprocess.run([sys.executable, "-c", program], env=home, capture_output=True, check=True)
    assert (done.stderr, list(tmp_path.iterdir())) == (b"", [])
