"""The app's speed and size, each against a baseline from the same run. Times are CPU time."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ui.harness import App  # isort: skip
from companion.rules import Area, EndTurn, Roll, Who
from companion.table.taps import Verb
from tests.gallery.staging import stage

TAPS, LAUNCHES = 150, 8
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")

# Each of these prints its CPU seconds at the first frame, or its peak memory later on, and leaves.
EMPTY_WINDOW = """
import os, time, companion.ui
from kivy.config import Config
Config.setall("graphics", dict(width=800, height=480, multisamples=0))
from kivy.base import runTouchApp
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget
leave = lambda _: (print(time.process_time(), flush=True), os._exit(0))
Window.bind(on_flip=lambda _: Clock.schedule_once(leave) and None)
runTouchApp(Widget())
"""
THE_APP = """
import os, sys, time
from companion.cli import main
from companion.devices.camera import Camera
Camera.start = lambda _: (print(time.process_time(), flush=True), os._exit(0))  # after the first frame
main(sys.argv[1:])
"""
WITH_CAMERA = """
import os, re, sys, companion.ui
from kivy.clock import Clock
from companion.cli import main
from companion.table.table import Table
poll = Table.poll
def poll_until_the_video_ends(table, **how):
    if "has ended" in table.devices.check_camera().summary:
        peak_mb = int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) / 1024
        print(peak_mb, table.folder.settings.throws_read, flush=True)
        os._exit(0)
    return poll(table, **how)
Table.poll = poll_until_the_video_ends
main(sys.argv[1:])
"""


def game_at(app, turn):
    """The first player stands beside the second, and everyone has taken turns that hurt nobody."""
    turns = [f"go {('gate', 'altar')[n // len(NAMES) % 2]}; end" for n in range(turn - 1)]
    places = [f"set {name} area cabin" for name in NAMES]
    stage(app, ";".join([*turns, *places, "set Bo area woods", "set turn Ann"]), NAMES)


def tap_ms(turn):
    with TemporaryDirectory() as data, App(Path(data)) as app:
        game_at(app, turn)
        keys, times = (Area.CHURCH, Who(1), Verb.ENTER_DICE, Roll(6, 1), EndTurn(), *["undo"] * 4), []
        for count in range(TAPS):
            place = app.where(keys[count % len(keys)])
            began = time.process_time()
            app.tap_at(*place)
            times.append(time.process_time() - began)
            app.frame()
        return 1000 * statistics.mean(times)


def launch(script, *arguments, **environment):
    """In a real window: off screen, the software renderer hoards the frames that nobody shows."""
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", sys.executable, "-c", script, *arguments]
    environment = os.environ | environment | {"SDL_VIDEODRIVER": "x11"}
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, env=environment)
    return [float(number) for number in result.stdout.splitlines()[-1].split()]


def write_video(path):
    import cv2

    from vision.dice import Kind
    from vision.scenes.rig import Rig
    from vision.scenes.simulated import throw_pictures

    rig, lying = Rig(0, (1280, 960)), {}
    video = cv2.VideoWriter(os.fspath(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (1280, 960))
    for picture in [rig.picture([])] * 15:
        video.write(picture)
    for d6, d4 in ((4, 2), (6, 1), (3, 3)):
        for picture in throw_pictures(rig, lying, {Kind.D6: d6, Kind.D4: d4}):
            video.write(picture)
    video.release()


def main():
    tap_ms(1)  # fills the caches of text, as the first minute of a game does
    rounds = [(tap_ms(1), tap_ms(500)) for _ in range(3)]
    early, late = map(min, zip(*rounds, strict=True))
    print(f"Tap to updated widgets: {early:.1f} ms at turn 1, {late:.1f} ms at turn 500", end=" ")
    print(f"({late / early:.2f}×; target within 20%)")

    with TemporaryDirectory() as data:
        with App(Path(data)) as app:
            game_at(app, 50)
        # Both sides start from compiled bytecode, as an installed package does. The first round writes it.
        cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{data}/bytecode"}
        play = ("play", "--lights", "none", "--data-dir", data)
        rounds = [
            (launch(EMPTY_WINDOW, **cached)[0], launch(THE_APP, *play, **cached)[0]) for _ in range(LAUNCHES)
        ]
        empty, ours = map(min, zip(*rounds, strict=True))
        print(f"Start-up into a 50-turn game: {ours:.2f} s; an empty Kivy window: {empty:.2f} s", end=" ")
        print(f"({ours / empty:.2f}×; target ≤ 2×)")

        write_video(video := Path(data) / "tray.avi")
        peak_mb, scored = launch(WITH_CAMERA, *play, "--size", "1280x720", "--camera", video)
        print(f"Peak memory at 1280×720, reading generated 1280×960 video: {peak_mb:.0f} MB", end=" ")
        print(f"(throws scored: {scored:.0f}; target ≤ 350 MB)")


if __name__ == "__main__":
    main()
