"""A shipped model, run by ONNX Runtime. On these small networks it takes about half the time of `cv2.dnn`."""

import os
from pathlib import Path

import numpy as np

from vision.errors import ModelError
from vision.imaging.arrays import Array

# Otherwise it stores an identifier and reports its use to its makers. It reads this once, as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

MODELS = Path(__file__).with_name("models")
FATAL_ONLY = 4
"""The runtime's log level. Its other errors are raised, and it would print them too."""


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = FATAL_ONLY
    # A layer is too small to share out, and idle workers would spin on the cores that draw the screen.
    options.intra_op_num_threads = 1
    # The finder meets pictures of many sizes, and a plan of memory would be kept for each.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    return options


class Network:
    def __init__(self, path: Path) -> None:
        try:
            self._session = onnxruntime.InferenceSession(
                path.read_bytes(), _options(), providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # the runtime's errors have no base class of their own
            raise ModelError(path) from error

    def __call__(self, batch_of_one: Array) -> Array:
        return np.asarray(self._session.run(None, {"pictures": batch_of_one})[0][0])
