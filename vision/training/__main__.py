"""`make train`: draws scenes, labels the photographs with the shipped reader, and trains it on both."""

import argparse
import multiprocessing
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import torch

from vision.imaging.arrays import Rng
from vision.reading.network import MODELS
from vision.reading.reader import Reader
from vision.training import decoys, generate, photographs
from vision.training.face_task import FACES
from vision.training.finder_task import FINDER
from vision.training.poser_task import POSER
from vision.training.quantise import quantise
from vision.training.shards import generated
from vision.training.task import Example, Examples, Task
from vision.training.trainer import export, train

CLOSE_UPS, COMMON_D6S, OVERVIEWS = 42_000, 14_000, 7_000
AT_THE_RIM, CASINO_D6S = 10_000, 2_000
DECOYS, RULED_NUMERALS, BARE_FLOORS = 24_000, 1_500, 2_500
STEPS = {POSER: 16_200, FACES: 6_300, FINDER: 3_500}


def _side_by_side(job: Callable[[Task], None], jobs: int) -> None:
    """A process for each network: they are too small to keep several cores busy one at a time."""
    context = multiprocessing.get_context("fork")  # so that they share the examples
    cores = context.Semaphore(jobs)

    def in_turn(task: Task) -> None:
        with cores:
            job(task)

    processes = [context.Process(target=in_turn, args=(task,), daemon=True) for task in STEPS]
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
    parser.add_argument("--start", type=Path, default=MODELS, help="holds the models to train on from")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="how many cores to use")
    parser.add_argument("--bfloat16", action="store_true", help="a third faster, on a processor that has it")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(max(1, args.jobs // len(STEPS)))

    def scaled(count: int) -> int:
        return max(2, round(count * float(args.scale)))

    scenes, run = args.work / "scenes", args.work / f"seed-{args.seed}-scale-{args.scale:g}"
    run.mkdir(parents=True, exist_ok=True)

    def drawn(make: Callable[[Rng], Example], count: int) -> list[Example]:
        return generated(make, scaled(count), args.seed, scenes, args.jobs)

    examples = Examples(
        drawn(generate.close_up, CLOSE_UPS)
        + drawn(generate.common_close_up, COMMON_D6S)
        + drawn(generate.rim_close_up, AT_THE_RIM)
        + drawn(generate.casino_close_up, CASINO_D6S),
        drawn(generate.overview, OVERVIEWS),
        drawn(decoys.decoy, DECOYS)
        + drawn(decoys.ruled_numeral, RULED_NUMERALS)
        + drawn(decoys.bare_floor, BARE_FLOORS),
    )
    if args.photographs:
        close_ups, overviews = photographs.examples(args.photographs, Reader(models=args.start), args.seed)
        examples = replace(examples, photographed_close_ups=close_ups, photographed_overviews=overviews)

    def trained(task: Task) -> None:
        checkpoint, model = run / f"{task.name}.pt", f"{task.name}.onnx"
        steps, start = scaled(STEPS[task]), args.start / model
        network = train(task, examples, steps, args.seed, checkpoint, start, bfloat16=args.bfloat16)
        export(task, network, examples, run / "models")
        if task is not FINDER:  # which is too small to gain by it
            quantise(task, examples, run / "models" / model)

    _side_by_side(trained, args.jobs)
    print(f"The models are in {run / 'models'}. Copy them to vision/reading/models/ if they measure better.")


if __name__ == "__main__":
    main()
