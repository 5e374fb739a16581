"""`make train`: draws scenes, trains on them, labels the photographs with that reader, and trains on both."""

import argparse
import multiprocessing
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import torch

from vision.reading.reader import Reader
from vision.training import decoys, generate, photographs
from vision.training.face_task import FACES
from vision.training.finder_task import FINDER
from vision.training.poser_task import POSER
from vision.training.quantise import quantise
from vision.training.shards import generated
from vision.training.task import Examples, Task
from vision.training.trainer import export, train

CLOSE_UPS, OVERVIEWS, DECOYS = 100_000, 14_000, 7_000
FIRST_STEPS = {FINDER: 1_800, POSER: 3_500, FACES: 3_500}
"""On scenes alone. This reader only has to label the photographs."""
SECOND_STEPS = {FINDER: 4_400, POSER: 9_000, FACES: 9_500}
"""With the photographs."""


def _side_by_side(job: Callable[[Task], None]) -> None:
    """A process for each network: they are too small to keep several cores busy one at a time."""
    # Forked, so that they share the examples.
    processes = [
        multiprocessing.get_context("fork").Process(target=job, args=(task,), daemon=True)
        for task in FIRST_STEPS
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    if any(process.exitcode for process in processes):
        raise SystemExit("Training stopped early. The same command resumes it.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--photographs", type=Path, help="holds the labelled folders of docs/vision.md")
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints"
    )
    parser.add_argument("--scale", type=float, default=1, help="of all counts; 0.01 tries the pipeline out")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(max(1, (os.cpu_count() or 1) // len(FIRST_STEPS)))

    def scaled(count: int) -> int:
        return max(2, round(count * float(args.scale)))

    scenes, run = args.work / "scenes", args.work / f"seed-{args.seed}-scale-{args.scale:g}"
    run.mkdir(parents=True, exist_ok=True)
    examples = Examples(
        generated(generate.close_up, scaled(CLOSE_UPS), args.seed, scenes),
        generated(generate.overview, scaled(OVERVIEWS), args.seed, scenes),
        generated(decoys.decoy, scaled(DECOYS), args.seed, scenes),
    )

    def first_stage(task: Task) -> None:
        network = train(task, examples, scaled(FIRST_STEPS[task]), args.seed, run / f"{task.name}-1.pt", None)
        export(task, network, examples, run / "first")

    def second_stage(task: Task) -> None:
        first, second = (run / f"{task.name}-{stage}.pt" for stage in (1, 2))
        network = train(task, examples, scaled(SECOND_STEPS[task]), args.seed + 1, second, first)
        export(task, network, examples, run / "models")
        if task is not FINDER:  # which is too small to gain by it
            quantise(task, examples, run / "models" / f"{task.name}.onnx")

    _side_by_side(first_stage)
    if args.photographs:
        close_ups, overviews = photographs.examples(args.photographs, Reader(models=run / "first"), args.seed)
        examples = replace(examples, photographed_close_ups=close_ups, photographed_overviews=overviews)
    _side_by_side(second_stage)
    print(f"The models are in {run / 'models'}. Copy them to vision/reading/models/ if they measure better.")


if __name__ == "__main__":
    main()
