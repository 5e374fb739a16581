"""Taps, throws, lays cards and presses at random, and checks that the screen and the journal still agree."""

import random

from companion.rules import Card
from companion.storage.record import parse_record
from companion.table.taps import Verb
from tests.gallery.staging import resume
from tests.rules.simulation import random_setup
from tests.ui.audit import faults
from vision.dice import CameraState, Kind, Problem


class Monkey:
    def __init__(self, app, seed):
        self.app, self.rng = app, random.Random(seed)
        self.screens_seen, self.most_acts = set(), 0
        random.seed(seed)  # the app's own choice of first player
        resume(app, random_setup(self.rng))

    def run(self, touches):
        for count in range(1, touches + 1):
            self._meddle()
            self._touch()
            self.app.wait()
            self.screens_seen.add(type(self.app.screen).__name__)
            if count % 25 == 0:
                self._check()

    def _touch(self):
        app, rng = self.app, self.rng
        keys = app.keys()
        assert keys, "a screen with no way out"
        if rng.random() < 0.1 and "power" not in keys:
            app.tap_at(rng.uniform(0, app.shell.width), rng.uniform(0, app.shell.height))
        elif "back" in keys and rng.random() < 0.12:
            app.tap("back")
        else:
            app.tap(rng.choices(keys, [self._appeal(key) for key in keys])[0])

    @staticmethod
    def _appeal(key):
        """Leans towards what moves a game on, or it would spend its time in the menus."""
        if key == "power":
            return 0
        if (
            key in ("next", "start", "yes", "done", "results", "rematch", Verb.YES)
            or type(key).__name__ == "EndTurn"
        ):
            return 6
        return 0.15 if isinstance(key, tuple) else 1

    def _meddle(self):
        app, rng = self.app, self.rng
        if rng.random() < 0.25:
            problem = rng.choice([*Problem, *[None] * 15])
            d6, d4 = rng.choice([*range(1, 7), None]), rng.choice([*range(1, 5), None])
            cocked = rng.choice(list(Kind)) if problem is Problem.COCKED else None
            app.camera.throw(d6, d4, sure=rng.random() < 0.85, problem=problem, cocked=cocked)
        if rng.random() < 0.08:
            app.camera.lay(rng.choice([*Card, *[None] * 20]))
        if rng.random() < 0.03:
            app.camera.state = rng.choice(list(CameraState))
        if rng.random() < 0.02:
            app.press(rng.choice((17, 27)))

    def _check(self):
        app = self.app
        app.frame()
        assert faults(app) == [], faults(app)
        assert parse_record(app.folder.journal.current.record).state == app.table.match.state
        self.most_acts = max(self.most_acts, len(app.lines))
