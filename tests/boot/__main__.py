"""Installs the appliance in an emulated computer, and uses it. It leaves screenshots under build/boot/."""

import argparse
import shutil
import time
from contextlib import suppress

from tests.boot import image
from tests.boot.machine import Machine
from tests.boot.owner import Owner
from tests.boot.steps import STEPS

LAST_WORDS_S = 60


def boot(suite, chosen):
    folder = image.ROOT / "build/boot" / suite
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "disk.img").exists():
        image.build(suite, folder)
    machine = Machine(folder)
    if STEPS[0] in chosen and (chosen == STEPS or not machine.disk.exists()):
        image.run("qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", "disk.img", machine.disk)
        shutil.rmtree(folder / "twin", ignore_errors=True)
    with Owner.twin_in(folder / "twin") as twin:
        try:
            machine.switch_on()
            for step in chosen:
                began_s = time.monotonic()
                step(Owner(machine, twin))
                print(
                    f"{suite}: {step.__name__.replace('_', ' ')} ({time.monotonic() - began_s:.0f} s)",
                    flush=True,
                )
        finally:
            with suppress(OSError, AssertionError):
                machine.picture().save(folder / "last.png")
                journal = machine.run("sync; journalctl -b --no-pager", within_s=LAST_WORDS_S)
                (folder / "journal.log").write_text(journal)
            machine.cut_power()


def main():
    names = [step.__name__ for step in STEPS]
    parser = argparse.ArgumentParser(prog="python -m tests.boot", description=__doc__)
    parser.add_argument("--suite", choices=image.PYTHONS, help="only this release of Debian")
    parser.add_argument("--steps", nargs="+", choices=names, default=names, help="on the disk as it was left")
    args = parser.parse_args()
    for suite in [args.suite] if args.suite else image.PYTHONS:
        boot(suite, [step for step in STEPS if step.__name__ in args.steps])


main()
