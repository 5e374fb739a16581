"""Someone at the emulated device. A twin of the app, run here, tells them where each control is."""

import json
import os
import shutil
import subprocess

import numpy as np

from companion import APPLIANCE_VARIABLE
from tests.boot.base import run
from tests.boot.machine import PANEL, until
from tests.gallery.staging import stage
from tests.ui.harness import App
from tests.updates.making import plug_in, take_updates

HOME = "/var/lib/shadow-companion"
DATA = f"{HOME}/.local/share/shadow-hunters-companion"
RECORD = "/home/pi/game.txt"
AS_THE_GAME = "setpriv --reuid shadow-companion /opt/shadow-companion/venv/bin/shadow-companion"
DIFFERENT, MOST_DIFFERENT = 48, 0.02
"""Grey levels, and the share of a picture. The twin's devices and address are not the machine's."""


def unlikeness(one, other):
    grey = [np.asarray(picture.convert("L").resize((320, 180)), int) for picture in (one, other)]
    return float((np.abs(grey[0] - grey[1]) > DIFFERENT).mean())


class Owner:
    def __init__(self, machine, twin: App):
        self.machine, self.twin = machine, twin

    @classmethod
    def twin_in(cls, folder):
        os.environ[APPLIANCE_VARIABLE] = "1"
        twin = App(folder / "games", size=PANEL[::-1], camera=None)
        twin.table.devices._pi_model = "Raspberry Pi"
        take_updates(twin, folder / "releases")
        twin.shell.start_at(twin.shell.exits.opening())
        return twin

    def tap(self, *keys):
        for key in keys:
            before = self.machine.picture()
            self.machine.touch(*self.twin.where(key))
            self.twin.tap(key)
            self.twin.wait(5)
            until(lambda before=before: self.machine.picture() != before, f"{key} to answer", 0.5)
            self._waits_for_the_twins_screen(key)

    def sees_the_twins_screen(self, name):
        self._waits_for_the_twins_screen(name)
        self.machine.run("sleep 1")  # for the last frame
        self.photograph(name)

    def _waits_for_the_twins_screen(self, what):
        wanted = self.twin.picture()
        wanted.save(self.machine.folder / "wanted.png")
        until(lambda: unlikeness(self.machine.picture(), wanted) < MOST_DIFFERENT, what, 1)

    def plugs_in_a_stick(self, *files):
        """Gives its image. Its screen opens by itself."""
        (stick := self.machine.folder / "stick.img").unlink(missing_ok=True)
        run("mkfs.vfat", "-C", "-n", "STICK", stick, "131072", stdout=subprocess.DEVNULL)
        self.twin.socket.folder = None
        self.twin.wait(1)
        shutil.rmtree(folder := self.twin.folder.path.with_name("stick"), ignore_errors=True)
        folder.mkdir()
        for file in files:
            run("mcopy", "-i", stick, file, "::")
            shutil.copy(file, folder)
        self.machine.run("systemctl start udisks2 polkit")  # emulated, this outlasts the app's patience
        self.machine.plug_in_disk("stick", stick)
        plug_in(self.twin, folder)
        self._waits_for_the_twins_screen("the stick's screen")
        return stick

    def pulls_the_stick_out(self):
        self.machine.pull_out("stick")
        self.machine.run("while [ -b /dev/sda ]; do sleep 1; done")

    def photograph(self, name):
        self.machine.picture().save(self.machine.folder / f"{name}.png")

    def types(self, command, **options):
        return self.machine.run(command, "pi", **options)

    def writes_down(self, *lines):
        """Stages a game on the twin, and puts its record on the machine."""
        stage(self.twin, ";".join(lines))
        self.twin.shell.go_home()
        self.machine.run(f"printf '{self.twin.folder.journal.current.record}' >{RECORD}".replace("\n", "\\n"))

    def acts(self):
        """Those of the machine's current game."""
        lines = self.machine.run(f"{AS_THE_GAME} export --data-dir {DATA}").splitlines()
        return [line for line in lines if line.split()[0] in ("go", "roll", "end", "woods", "attack")]

    def settings(self):
        return json.loads(self.machine.run(f"cat {DATA}/settings.json"))
