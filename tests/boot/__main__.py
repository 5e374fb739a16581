"""Builds the image on Debian, and uses it in an emulated computer. Screenshots go to build/boot/."""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.boot import base
from tests.boot.lives import CARDS, FOLDER, use


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.boot", description=__doc__)
    parser.add_argument("--cards", nargs="+", choices=CARDS, default=CARDS, help="only these")
    parser.add_argument("--same-image", action="store_true", help="as it was last built")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="machines at a time, of 2 GB each")
    args = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    if not (FOLDER / "released.img").exists():
        base.build(FOLDER / "base.img", FOLDER / "released.img")
    if not args.same_image:
        base.run(base.ROOT / "hardware/pi/image/build.sh", FOLDER / "base.img", FOLDER / "image.img")
    # A process for each card, as there is only one twin to a process.
    with ProcessPoolExecutor(args.jobs, get_context("spawn"), max_tasks_per_child=1) as machines:
        passed = list(machines.map(use, args.cards))
    sys.exit(0 if all(passed) else "A card failed")


if __name__ == "__main__":
    main()
