"""A backup and Past games in the app, with 10, 1,000 and 10,000 stored games."""

import gc
import json
import re
import statistics
import sys
import time
from itertools import cycle
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory

from tests.ui.harness import App  # isort: skip
from companion.storage import database
from companion.storage.folder import DataFolder
from companion.storage.game import StoredGame
from companion.storage.names import CACHE, JOURNAL
from companion.ui.app import TICK_S
from companion.ui.screens.afterwards.statistics import GAMES_A_PAGE, GAMES_TAB, Statistics
from tests.stats.past_games import store
from tests.storage.children import command, run

SIZES = (10, 1000, 10_000)
SAMPLES, ROUNDS = 10, 9
MOST_MB, LONGEST_FRAME_MS, MOST_FOR_A_PAGE, NOISE = 50, 100, 2, 1.2


def stock(path, count):
    """With whole random games, in turn, so that every size ends with the same ones."""
    with TemporaryDirectory() as scratch, DataFolder(Path(scratch)) as folder:
        samples = [store(folder, seed).operations for seed in range(SAMPLES)]
    games = map(StoredGame, cycle(samples), range(1, count + 1))
    database.build_beside(path / JOURNAL, games).replace(path / JOURNAL)


def memory_mb(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def first_page_s(app, *, cached):
    if not cached:
        rmtree(app.folder.path / CACHE, ignore_errors=True)
    began = time.process_time()
    app.open(Statistics, tab=GAMES_TAB)
    while (
        sum(isinstance(target.key, tuple) and target.key[0] == "game" for target in app.targets())
        < GAMES_A_PAGE
    ):
        app.shell.tick()
    took = time.process_time() - began
    app.shell.back()
    app.frame()
    return took


def back_up(app):
    """The longest frame is by the clock, as it waits for the other thread. It needs a quiet machine."""
    app.shell.exits.to_stick()
    Path("/proc/self/clear_refs").write_text("5")  # the peak starts again
    before_mb, began_s, frames_s, jobs = memory_mb("VmRSS"), time.process_time(), [], app.shell.stick_jobs
    began, screens_s = time.monotonic(), time.thread_time()
    app.tap("download")
    while jobs.busy:
        app.shell.tick()
        app.frame()
        frames_s.append(time.monotonic() - began)
        began = time.monotonic() + TICK_S
        time.sleep(TICK_S)
    assert jobs.last.succeeded, jobs.last.words
    took_s = time.process_time() - began_s - (time.thread_time() - screens_s)
    return {"s": took_s, "mb": memory_mb("VmHWM") - before_mb, "frame_ms": 1000 * max(frames_s)}


def measure(path, stick):
    """In a process of its own, so that no other size has warmed its memory."""
    with App(path) as app:
        app.shell.go_home()
        app.socket.folder = stick
        app.sticks.step()
        app.sticks.start()
        gc.freeze()  # as the app does
        pages = {
            name: statistics.median(first_page_s(app, cached=name == "cached") for _ in range(ROUNDS))
            for name in ("uncached", "cached")
        }
        print(json.dumps(pages | back_up(app)))


def main():
    found = {}
    for count in SIZES:
        with TemporaryDirectory() as data, TemporaryDirectory() as stick:
            stock(Path(data), count)
            size_mb = Path(data, JOURNAL).stat().st_size / 1e6
            found[count] = json.loads(run(command(measure, Path(data), Path(stick))))
        print(f"{count} games, {size_mb:.0f} MB:", {name: round(x, 3) for name, x in found[count].items()})
    few, some, many = found.values()
    results = (
        ("A backup's added memory, MB", max(some["mb"], many["mb"]), MOST_MB),
        ("Its longest frame, ms", max(some["frame_ms"], many["frame_ms"]), LONGEST_FRAME_MS),
        ("Its processor time, for ten times the games", many["s"] / some["s"], 10 * NOISE),
        *(
            (
                f"Past games' first page, {how}, against 10",
                max(some[how], many[how]) / few[how],
                MOST_FOR_A_PAGE,
            )
            for how in ("uncached", "cached")
        ),
    )
    for label, value, limit in results:
        print(f"{label}: {value:.2f} (limit {limit:g})")
    return int(any(value > limit for _label, value, limit in results))


if __name__ == "__main__":
    sys.exit(main())
