"""Redraws the screens that docs/pictures/ holds, and films one turn through the real app for the README."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import ImageDraw

from companion.rules import Card, Character, EndTurn, Who
from companion.table.taps import Verb
from tests.gallery import scenes
from tests.gallery.staging import stage
from tests.ui.harness import App

FOLDER = Path("docs/pictures")
FRAME_S = 0.08
MOST_BYTES = 1_500_000
FINGERTIP_PX = 22
NAMES = ("Ann", "Bo", "Mei", "Dev", "Eli", "Zoë")
SO_FAR = """
set Ann area gate; set Bo area church; set Mei area woods; set Dev area cabin; set Eli area altar
set Zoë area gate; set Ann damage 3; set Bo damage 6; set Mei damage 4; set Dev damage 8; set Eli damage 2
set Zoë damage 2; set Zoë damage 5; set Ann equipment talisman
set Bo equipment handgun butcher-knife; set Zoë equipment holy-robe; reveal Bo george; set turn Mei
"""
DEV = 3
GIF_FILTER = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"


def frames_of_a_turn(app):
    """A move, a card, an attack and a kill. A ring shows where each finger comes down."""

    def watch(seconds, finger=None):
        for _ in range(round(seconds / FRAME_S)):
            app.now += FRAME_S
            app.shell.tick()
            frame = app.picture()
            if finger:
                x, y, reach = finger[0], frame.height - finger[1], FINGERTIP_PX
                ImageDraw.Draw(frame).ellipse((x - reach, y - reach, x + reach, y + reach), None, "white", 4)
            yield frame

    def tap(key, seconds):
        yield from watch(0.4, app.where(key))
        app.tap(key)
        yield from watch(seconds)

    stage(app, SO_FAR, NAMES)
    app.wait(3)
    yield from watch(1.2)
    app.camera.throw(5, 3)
    yield from watch(1.6)
    app.camera.lay(Card.CHAINSAW)
    yield from watch(2.2)
    yield from tap(Who(DEV), 0.9)
    app.camera.throw(6, 2)
    yield from watch(1.8)
    yield from tap(Verb.NO, 0.7)
    yield from tap(Character.VAMPIRE, 3)
    yield from tap(EndTurn(), 1.2)


def film(path):
    with TemporaryDirectory() as data, App(Path(data)) as app:
        source = f"-f rawvideo -pix_fmt rgb24 -s 800x480 -r {1 / FRAME_S} -i -".split()
        command = ["ffmpeg", "-y", "-v", "error", *source, "-filter_complex", GIF_FILTER, path]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
            for frame in frames_of_a_turn(app):
                ffmpeg.stdin.write(frame.tobytes())
    print(f"{path}: {path.stat().st_size:,} bytes")
    if ffmpeg.returncode or path.stat().st_size > MOST_BYTES:
        raise SystemExit(f"the animation failed, or is over {MOST_BYTES:,} bytes")


def main():
    for path in sorted(FOLDER.glob("*-800x480.png")):
        name, language = re.fullmatch(r"(.+)-(\w\w)-800x480", path.stem).groups()
        with TemporaryDirectory() as data, App(Path(data), language) as app:
            scenes()[name](app)
            app.save_picture(path)
    film(FOLDER / "turn.gif")


if __name__ == "__main__":
    main()
