"""What sharing costs a tap, the memory and the start-up, and how soon viewers hear. See docs/figures.md."""

import gc
import math
import os
import statistics
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from tests.ui.harness import App  # isort: skip
from kivy.base import EventLoop
from kivy.clock import Clock

from companion.cli.share import start_server
from companion.rules import Area, EndTurn, Roll, Who
from companion.table.sharing import Endpoint, Sharing
from companion.table.taps import Verb
from companion.ui.app import FRAME_S, TICK_S
from companion.web.offers import key_of
from tests.bench.app import game_at, launch
from tests.gallery.staging import LONG_NAMES
from tests.web.browser import Browser
from tests.web.device import LOOPBACK, Device
from tests.web.gallery import SO_FAR
from tests.web.phones import Phones
from tests.web.viewers import watching

CROWDS = (0, 8, 120)
"""None at all is with sharing off. They all have the key for playing, which costs the most."""
ROUNDS, PAUSE_S, TURN = 12, 0.2, 50
KEYS = (Area.CHURCH, Who(1), Roll(6, 1), EndTurn(), *[Verb.UNDO] * 4)
PHONES, ASLEEP_S = 8, 6
NOTE_EACH_REVISION = """
const shown = document.getElementById("console");
window.drawnAt = {};
const note = () => (drawnAt[shown.dataset.revision] = drawnAt[shown.dataset.revision] || Date.now());
new MutationObserver(note).observe(shown, { attributeFilter: ["data-revision"] });
"""
TAP = """
const at = Date.now();
return finger.tap(document.getElementById("console").dataset.revision, arguments[0]).then(() => at);
"""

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
        sharing.let_phones_play(allowed=True)
        sharing.start(Endpoint("127.0.0.1", 0))
        while not sharing.status.address:
            yield
    with watching(sharing.status.playing_address, viewers) if viewers else nullcontext():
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
def running_app():
    """With the app's own loop, in real time: its frames compete with the server, and hand it the changes."""
    with TemporaryDirectory() as data, App(Path(data), camera=None) as app:
        app.shell.sharing = Sharing(app.table, start_server)
        Clock._max_fps = 60
        Clock.schedule_interval(lambda _dt: app.wait(TICK_S), TICK_S)
        Clock.schedule_interval(lambda _dt: app.shell.animate(), FRAME_S)
        Clock.schedule_interval(lambda _dt: app.shell.answer_phones(), 0)
        EventLoop.window.bind(on_flip=lambda _window: app.shell.sharing.poll())
        game_at(app, TURN)
        list(taps(app))  # fills the caches of text
        gc.freeze()  # as the app does
        yield app


@contextmanager
def shared(app):
    with closing(app.shell.sharing) as sharing:
        sharing.let_phones_play(allowed=True)
        sharing.start(Endpoint(LOOPBACK, 0))
        while not sharing.status.address:
            time.sleep(0.01)
        yield sharing.status.playing_address


@contextmanager
def watched(app, viewers):
    if not viewers:
        yield []
        return
    with shared(app) as address, watching(address, viewers) as arrivals:
        yield arrivals


def taps(app):
    """Yields when each began, how long it took by the clock, and how many acts there then were."""
    for key in KEYS * 2:
        place, began = app.where("undo" if key is Verb.UNDO else key), time.monotonic()
        app.tap_at(*place)
        yield began, time.monotonic() - began, len(app.lines)
        while time.monotonic() < began + PAUSE_S:
            EventLoop.idle()


def delay_s(began, acts, arrivals):
    return next((at - began for at, heard in arrivals if at > began and heard == acts), math.inf)


def usual(tap_s):
    """Taps of different kinds take different times, so this is the mean of each kind's median."""
    return statistics.mean(statistics.median(tap_s[kind :: len(KEYS)]) for kind in range(len(KEYS)))


def median_and_95th(values):
    return (sorted(values)[int(share * len(values))] for share in (0.5, 0.95))


def time_the_devices_taps(app):
    """The crowds take turns, so that other work falls on all alike. The delays need a quiet machine."""
    tap_s, delays_s = defaultdict(list), defaultdict(list)
    for viewers in CROWDS * ROUNDS:
        with watched(app, viewers) as crowd:
            tapped = list(taps(app))
        tap_s[viewers] += [took for _began, took, _acts in tapped]
        delays_s[viewers] += [delay_s(began, acts, one) for began, _took, acts in tapped for one in crowd]
    off_s = usual(tap_s[0])
    print(f"A tap with sharing off, of {len(tap_s[0])}: {1000 * off_s:.2f} ms")
    for viewers in CROWDS[1:]:
        median, slow = median_and_95th([1000 * delay for delay in delays_s[viewers]])
        print(f"{viewers} sockets: a tap takes {usual(tap_s[viewers]) / off_s:.2f}×", end=" ")
        print(f"(target ≤ 1.10×); tap to socket {median:.0f} ms, 95% within {slow:.0f} ms", flush=True)


def time_the_phones(app):
    """The browser is driven from a thread, as the app needs this one."""
    with shared(app) as address, Browser(logs_traffic=False) as browser, ThreadPoolExecutor() as driver:
        device = SimpleNamespace(address=address, table=app.table, camera=None, state=dict, step=dict)
        driven = driver.submit(tap_and_wake, device, browser)
        while not driven.done():
            EventLoop.idle()
        delays_ms, wakings_s = driven.result()
    median, slow = median_and_95th(delays_ms)
    print(f"A phone's tap to the last of {PHONES} pages, of {len(delays_ms)}:", end=" ")
    print(f"{median:.0f} ms, 95% within {slow:.0f} ms (target ≤ 150 ms)")
    print(f"A woken page is current after {max(wakings_s):.2f} s at most, of {len(wakings_s)} (target ≤ 2 s)")


def tap_and_wake(device, browser):
    def tap(key):
        """Gives when, by the browser's clock, and the revision that came of it."""
        phones.offered()
        before, at_ms = device.table.latest.revision, browser.run(TAP, key_of(key))
        while device.table.latest.revision == before:
            time.sleep(0.01)
        time.sleep(PAUSE_S)
        return at_ms, str(device.table.latest.revision)

    with Phones(device, browser, PHONES) as phones:
        for number in range(PHONES):
            phones.pick_up(number)
            browser.run(NOTE_EACH_REVISION)
        tapped, drawn, wakings_s = [tap(key) for key in KEYS * 2 * ROUNDS], [], []
        for number in range(PHONES):
            phones.pick_up(number)
            drawn.append(browser.run("return drawnAt"))
        for key in KEYS:
            phones.pick_up(0)
            browser.driver.minimize_window()
            assert browser.run("return document.hidden")
            browser.command("Page.setWebLifecycleState", state="frozen")
            phones.pick_up(1)
            tap(key)
            time.sleep(ASLEEP_S)
            began = time.monotonic()
            phones.pick_up(0)
            browser.command("Page.setWebLifecycleState", state="active")
            browser.driver.maximize_window()
            phones.offered()
            wakings_s.append(time.monotonic() - began)
    return [max(page[revision] for page in drawn) - at_ms for at_ms, revision in tapped], wakings_s


def weigh_the_app():
    with TemporaryDirectory() as data:
        with App(Path(data)) as app:
            game_at(app, TURN)
        cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{data}/bytecode"}
        play = ("play", "--camera", "none", "--lights", "none", "--data-dir", data)
        launch(THE_APP, "1", *play, **cached)  # writes the bytecode
        (switch_s, start_s, off_mb), *on = (launch(THE_APP, str(count), *play, **cached) for count in CROWDS)
    for viewers, (*_times, on_mb) in zip(CROWDS[1:], on, strict=True):
        print(f"Memory with {viewers} viewers: {on_mb - off_mb:+.1f} MB on {off_mb:.0f} MB (target ≤ +30 MB)")
    print(f"Start-up with sharing off: {1000 * switch_s:.1f} ms of {1000 * start_s:.0f} ms load its switch")


def weigh_the_first_load():
    with TemporaryDirectory() as data, Device(Path(data)) as device, Browser() as browser:
        device.stage(SO_FAR, LONG_NAMES, "second-edition")
        size = browser.open(device.share().let_phones_play()).first_load_bytes()
    print(f"First load, with eight players: {size / 1000:.0f} KB (target ≤ 300 KB)")


if __name__ == "__main__":
    with running_app() as app:
        time_the_devices_taps(app)
        time_the_phones(app)
    weigh_the_app()
    weigh_the_first_load()
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
