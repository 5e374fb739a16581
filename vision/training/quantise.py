"""Rounds a trained model to 8 bits. It then runs in about 60% of the time, as it has less memory to fetch."""

from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

from vision.imaging.arrays import Array
from vision.training.task import Examples, Task

BATCHES = 12
"""Of training pictures. They show the range of each layer's values, which is then cut into 256 levels."""


class _Pictures(quantization.CalibrationDataReader):
    def __init__(self, pictures: Array) -> None:
        self._pictures = iter(pictures)

    def get_next(self) -> dict[str, Array] | None:
        return next(({"pictures": picture[None]} for picture in self._pictures), None)


def quantise(task: Task, examples: Examples, model: Path) -> None:
    """Replaces the file."""
    batches = [task.batch(examples, np.random.default_rng(number))[0] for number in range(BATCHES)]
    first, *_, last = (node.name for node in onnx.load(model).graph.node if node.op_type == "Conv")
    quantization.quantize_static(
        model,
        model,
        _Pictures(np.concatenate(batches)),
        quant_format=quantization.QuantFormat.QOperator,
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
        # ARM's fast kernels need signed weights. With all 8 bits, sums overflow on x86 without VNNI.
        weight_type=quantization.QuantType.QInt8,
        reduce_range=True,
        op_types_to_quantize=["Conv", "Relu", "Add", "Resize"],
        # These two are small, and rounding them costs the most.
        nodes_to_exclude=[first, last],
    )
