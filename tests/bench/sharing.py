"""What sharing costs a tap, the memory and the start-up, and how soon viewers hear. See docs/figures.md."""

import gc
import math
import os
import statistics
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ui.harness import App  # isort: skip
from kivy.base import EventLoop
from kivy.clock import Clock

from companion.cli.share import start_server
from companion.rules import Area, EndTurn, Roll
from companion.table.sharing import Endpoint, Sharing
from companion.table.taps import Verb
from companion.ui.app import FRAME_S, TICK_S
from tests.bench.app import game_at, launch
from tests.gallery.staging import LONG_NAMES
from tests.web.browser import Browser
from tests.web.device import LOOPBACK, Device
from tests.web.gallery import SO_FAR
from tests.web.viewers import watching

CROWDS = (0, 12, 120)
"""None at all is with sharing off."""
ROUNDS, PAUSE_S, TURN = 12, 0.2, 50
KEYS = (Area.WOODS, Verb.ATTACK, Roll(6, 1), EndTurn(), *["undo"] * 4)

# The real app. It prints the CPU seconds of loading the switch, and of the start-up; then its memory in MB,
# after showing the Share screen and forty changes, to as many viewers as the first argument says.
THE_APP = """
import os, re, sys, time
from contextlib import nullcontext
import companion.cli, companion.table.table
began = time.process_time()
import companion.cli.share
switch_s = time.process_time() - began
from companion.cli import main
from companion.table.taps import Verb
from companion.table.sharing import Endpoint, Sharing
def evening(sharing, viewers):
    start_s = time.process_time()
    from kivy.base import EventLoop
    from companion.ui.screens.share import ShareScreen
    from tests.web.viewers import watching
    shell = EventLoop.window.children[0]
    shell.open(ShareScreen(shell))
    if viewers:
        sharing.start(Endpoint("127.0.0.1", 0))
        while not sharing.status.address:
            yield
    with watching(sharing.status.address, viewers) if viewers else nullcontext():
        for step in (Verb.UNDO, Verb.REDO) * 20:
            shell.pick(step)
            yield
        size_mb = int(re.search(r"VmRSS:\\s+(\\d+)", open("/proc/self/status").read())[1]) / 1024
    sharing.stop()
    print(switch_s, start_s, size_mb, flush=True)
    os._exit(0)
steps, poll = {}, Sharing.poll
def poll_and_step(sharing):
    poll(sharing)
    next(steps.setdefault(sharing, evening(sharing, int(sys.argv[1]))))
Sharing.poll = poll_and_step
main(sys.argv[2:])
"""


@contextmanager
def watched(app, viewers):
    if not viewers:
        yield []
        return
    with closing(app.shell.sharing) as sharing:
        sharing.start(Endpoint(LOOPBACK, 0))
        while not sharing.status.address:
            time.sleep(0.01)
        with watching(sharing.status.address, viewers) as arrivals:
            yield arrivals


def taps(app):
    """Yields when each began, how long it took by the clock, and how many acts there then were."""
    for key in KEYS * 2:
        place, began = app.where(key), time.monotonic()
        app.tap_at(*place)
        yield began, time.monotonic() - began, len(app.lines)
        while time.monotonic() < began + PAUSE_S:
            EventLoop.idle()


def delay_s(began, acts, arrivals):
    return next((at - began for at, heard in arrivals if at > began and heard == acts), math.inf)


def usual(tap_s):
    """Taps of different kinds take different times, so this is the mean of each kind's median."""
    return statistics.mean(statistics.median(tap_s[kind :: len(KEYS)]) for kind in range(len(KEYS)))


def time_taps_and_updates():
    """The crowds take turns, so that other work falls on all alike. The delays need a quiet machine."""
    tap_s, delays_s = defaultdict(list), defaultdict(list)
    with TemporaryDirectory() as data, App(Path(data)) as app:
        app.shell.sharing = Sharing(app.table, start_server)
        # The app's own loop, in real time: its frames compete with the server, and hand it the changes.
        Clock._max_fps = 60
        Clock.schedule_interval(lambda _dt: app.wait(TICK_S), TICK_S)
        Clock.schedule_interval(lambda _dt: app.shell.animate(), FRAME_S)
        EventLoop.window.bind(on_flip=lambda _window: app.shell.sharing.poll())
        game_at(app, TURN)
        list(taps(app))  # fills the caches of text
        gc.freeze()  # as the app does
        for viewers in CROWDS * ROUNDS:
            with watched(app, viewers) as crowd:
                tapped = list(taps(app))
            tap_s[viewers] += [took for _began, took, _acts in tapped]
            delays_s[viewers] += [delay_s(began, acts, one) for began, _took, acts in tapped for one in crowd]
    off_s = usual(tap_s[0])
    print(f"A tap with sharing off, of {len(tap_s[0])}: {1000 * off_s:.2f} ms")
    for viewers in CROWDS[1:]:
        delays_ms = sorted(1000 * delay for delay in delays_s[viewers])
        median, slow = (delays_ms[int(share * len(delays_ms))] for share in (0.5, 0.95))
        print(f"{viewers} viewers: a tap takes {usual(tap_s[viewers]) / off_s:.2f}×", end=" ")
        print(f"(target ≤ 1.10×); tap to viewer {median:.0f} ms, 95% within {slow:.0f} ms (target ≤ 100 ms)")


def weigh_the_app():
    with TemporaryDirectory() as data:
        with App(Path(data)) as app:
            game_at(app, TURN)
        cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{data}/bytecode"}
        play = ("play", "--camera", "none", "--lights", "none", "--data-dir", data)
        launch(THE_APP, "1", *play, **cached)  # writes the bytecode
        (switch_s, start_s, off_mb), *on = (launch(THE_APP, str(count), *play, **cached) for count in CROWDS)
    for viewers, (*_times, on_mb) in zip(CROWDS[1:], on, strict=True):
        print(f"Memory with {viewers} viewers: {on_mb - off_mb:+.1f} MB on {off_mb:.0f} MB (target ≤ +20 MB)")
    print(f"Start-up with sharing off: {1000 * switch_s:.1f} ms of {1000 * start_s:.0f} ms load its switch")


def weigh_the_first_load():
    with TemporaryDirectory() as data, Device(Path(data)) as device, Browser() as browser:
        device.stage(SO_FAR, LONG_NAMES, "second-edition")
        size = browser.open(device.share()).first_load_bytes()
    print(f"First load, with eight players: {size / 1000:.0f} KB (target ≤ 300 KB)")


if __name__ == "__main__":
    time_taps_and_updates()
    weigh_the_app()
    weigh_the_first_load()
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
