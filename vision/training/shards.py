"""Generated examples on disk, a shard at a time, so that an interrupted run goes on where it stopped."""

import pickle
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from tqdm import tqdm

from vision.imaging.arrays import Rng

SHARD = 500
Example = TypeVar("Example")


def _write(make: Callable[[Rng], object], seed: int, index: int, path: Path) -> None:
    cv2.setNumThreads(1)
    rng = np.random.default_rng([seed, zlib.crc32(make.__name__.encode()), index])
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps([make(rng) for _ in range(SHARD)]))
    unfinished.replace(path)


def generated(
    make: Callable[[Rng], Example], count: int, seed: int, folder: Path, jobs: int
) -> list[Example]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{make.__name__}-{seed}-{index}.pickle" for index in range(-(-count // SHARD))]
    with ProcessPoolExecutor(jobs) as pool:
        drawing = [
            pool.submit(_write, make, seed, *shard) for shard in enumerate(paths) if not shard[1].exists()
        ]
        for shard in tqdm(drawing, desc=f"draw {make.__name__}", disable=not drawing):
            shard.result()
    return [example for path in paths for example in pickle.loads(path.read_bytes())][:count]
