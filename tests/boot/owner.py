"""Someone at the emulated device. A twin of the app, run here, tells them where each control is."""

import json
import os
import time

import numpy as np

from companion import APPLIANCE_VARIABLE
from tests.boot.machine import INSTALL_S, PANEL, until
from tests.ui.harness import App

DATA = "/var/lib/shadow-companion/.local/share/shadow-hunters-companion"
DIFFERENT, MOST_DIFFERENT = 48, 0.02
"""Grey levels, and the share of a picture. The twin's devices and address are not the machine's."""
SETTLE_S = 2


def unlikeness(one, other):
    grey = [np.asarray(picture.convert("L").resize((320, 180)), int) for picture in (one, other)]
    return float((np.abs(grey[0] - grey[1]) > DIFFERENT).mean())


class Owner:
    def __init__(self, machine, twin: App):
        self.machine, self.twin = machine, twin

    @classmethod
    def twin_in(cls, folder):
        os.environ[APPLIANCE_VARIABLE] = "1"
        twin = App(folder, size=PANEL[::-1])
        twin.table.devices._pi_model = "Raspberry Pi"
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
        self.photograph(name)

    def _waits_for_the_twins_screen(self, what):
        wanted = self.twin.picture()
        wanted.save(self.machine.folder / "wanted.png")
        until(lambda: unlikeness(self.machine.picture(), wanted) < MOST_DIFFERENT, what, 0.5)
        time.sleep(SETTLE_S)

    def photograph(self, name):
        self.machine.picture().save(self.machine.folder / f"{name}.png")

    def types(self, command):
        return self.machine.run(command, "pi")

    def installs(self, clone):
        return self.machine.run(f"cd {clone} && sudo hardware/pi/install.sh", "pi", INSTALL_S)

    def acts(self):
        """Those of the machine's current game."""
        record = self.types("shadow-companion export").splitlines()
        return [line for line in record if line.split()[0] in ("go", "roll", "end", "woods", "attack")]

    def settings(self):
        return json.loads(self.machine.run(f"cat {DATA}/settings.json"))
