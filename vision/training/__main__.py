"""`make train`: draws scenes, trains on them, labels the photographs with that reader, and trains on both."""

import argparse
from dataclasses import replace
from pathlib import Path

import cv2

from vision.reading.reader import Reader
from vision.training import generate, photographs
from vision.training.face_task import FACES
from vision.training.finder_task import FINDER
from vision.training.poser_task import POSER
from vision.training.quantise import quantise
from vision.training.shards import generated
from vision.training.task import Examples
from vision.training.trainer import export, train

CLOSE_UPS, OVERVIEWS, DECOYS = 110_000, 18_000, 3_000
STEPS = ((FINDER, 4_000, 2_200), (POSER, 7_200, 6_500), (FACES, 6_000, 7_800))
"""For each network: on scenes alone, then with the photographs."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--photographs", type=Path, help="holds the labelled folders of docs/reader.md")
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints"
    )
    parser.add_argument("--scale", type=float, default=1, help="of all counts; 0.01 tries the pipeline out")
    args = parser.parse_args()
    cv2.setNumThreads(1)

    def scaled(count: int) -> int:
        return max(2, round(count * float(args.scale)))

    scenes, run = args.work / "scenes", args.work / f"seed-{args.seed}-scale-{args.scale:g}"
    run.mkdir(parents=True, exist_ok=True)
    examples = Examples(
        generated(generate.close_up, scaled(CLOSE_UPS), args.seed, scenes),
        generated(generate.overview, scaled(OVERVIEWS), args.seed, scenes),
        generated(generate.decoy, scaled(DECOYS), args.seed, scenes),
    )
    for task, steps, _ in STEPS:
        network = train(task, examples, scaled(steps), args.seed, run / f"{task.name}-1.pt", None)
        export(task, network, examples, run / "first")
    if args.photographs:
        close_ups, overviews = photographs.examples(args.photographs, Reader(models=run / "first"), args.seed)
        examples = replace(examples, photographed_close_ups=close_ups, photographed_overviews=overviews)
    for task, _, steps in STEPS:
        first, second = (run / f"{task.name}-{stage}.pt" for stage in (1, 2))
        export(
            task, train(task, examples, scaled(steps), args.seed + 1, second, first), examples, run / "models"
        )
    for task in (POSER, FACES):  # the finder is too small to gain by it
        quantise(task, examples, run / "models" / f"{task.name}.onnx")
    print(f"The models are in {run / 'models'}. Copy them to vision/reading/models/ if they measure better.")


if __name__ == "__main__":
    main()
