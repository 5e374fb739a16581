"""The root widget: a stack of screens, scaled to the window. It passes input down and updates on."""

import logging
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.base import stopTouchApp
from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion import i18n
from companion.errors import CompanionError
from companion.i18n import _
from companion.rules import RefusalError
from companion.table.command import Command
from companion.table.door import Request, SlipError
from companion.table.present.captions import tell
from companion.table.sharing import Sharing
from companion.table.stick_jobs import StickJobs
from companion.table.table import Table
from companion.table.taps import Tap
from companion.table.update import Update
from companion.ui.fingers import Fingers
from companion.ui.kit import ASSETS, textures
from companion.ui.kit.pane import Pane, Transform
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.routes import Routes
from companion.ui.screen import Question, Screen

LEAST, MOST = (800, 480), (900, 540)
"""The drawing area, in units."""

log = logging.getLogger(__name__)


class Dock(Screen):
    """A strip that stays below every screen, at negative y."""

    HEIGHT = 84


class Shell(Widget):
    def __init__(self, table: Table, sharing: Sharing, stick_jobs: StickJobs) -> None:
        super().__init__(size=LEAST)
        self.table, self.sharing, self.stick_jobs, self.clock = table, sharing, stick_jobs, table.clock
        self.exits = Routes(self)
        self.area = Rect(0, 0, *LEAST)
        self.screens: list[Screen] = []
        self._dock: Dock | None = None
        self._fingers = Fingers(self.clock, self._perform)
        self._outdated = False
        self.faces_far_side = self.touched_right_half = False
        with self.canvas.before:
            Color(1, 1, 1)
            self._backdrop = Rectangle(
                texture=textures.decoded((ASSETS / "backdrop.png").read_bytes(), "png")
            )
        self._stage, self._turntable = Transform(), Transform()
        self._stage.add_widget(self._turntable)
        self.add_widget(self._stage)
        self.bind(size=self._fit, pos=self._fit)
        self._fit()
        table.listen(self._follow)

    # Screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._show()

    def back(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop().leave()
        self._show()

    def start_at(self, screen: Screen) -> None:
        """Closes every screen, and opens this one."""
        while self.screens:
            self.screens.pop().leave()
        self.open(screen)

    def go_home(self) -> None:
        self.start_at(self.exits.home())

    def dock(self, dock: Dock) -> None:
        self._dock = dock
        self._stage.add_widget(dock)
        self._fit()

    def speak(self, language: str) -> None:
        self.table.change_settings(replace(self.table.settings, language=language))
        i18n.speak(language)
        self._show()

    # Drawing

    def redraw(self) -> None:
        self._outdated = True

    def _follow(self, update: Update) -> None:
        if self.screens:
            self.screen.follow(update)
            self.redraw()

    def _perform(self, action: Action) -> None:
        self.redraw()
        self.screen.interrupt()
        action()
        self._catch_up()

    def _catch_up(self) -> None:
        if self._outdated:
            self._outdated = False
            self._face_the_reader()
            self.screen.refresh()

    def _face_the_reader(self) -> None:
        """The bottom screen turns its own parts."""
        Pane.lies_flat = self.table.settings.table_flat
        upside_down = Pane.lies_flat and self.faces_far_side and len(self.screens) > 1
        self._turntable.turn_about(self.area if upside_down else None)

    def _show(self) -> None:
        self._turntable.clear_widgets()
        self._turntable.add_widget(self.screen)
        self.screen.enter()
        self.redraw()
        self._catch_up()
        if self._dock:
            self._dock.refresh()

    def _fit(self, *_args: object) -> None:
        below = self._dock.HEIGHT if self._dock else 0
        Pane.zoom = zoom = max(min(self.width / LEAST[0], self.height / (LEAST[1] + below)), 0.1)
        self.area = Rect(0, 0, min(self.width / zoom, MOST[0]), min(self.height / zoom - below, MOST[1]))
        self._backdrop.pos, self._backdrop.size = self.pos, self.size
        self._stage.scale = zoom
        self._stage.pos = (
            round(self.center_x - self.area.w * zoom / 2),
            round(self.center_y - (self.area.h - below) * zoom / 2),
        )
        if self.screens:
            self._show()

    def animate(self) -> None:
        self.screen.animate()
        self._catch_up()

    # Input

    def answer_phones(self) -> None:
        """Their players are looking at them, so they hear before this screen is drawn."""
        if self.table.has_requests:
            self.table.take_requests()
            self.sharing.poll()

    def tick(self) -> None:
        self._fingers.tick()
        for command in self.table.poll(in_sight=self.screen.shows_the_game):
            self.command(command)
        if notices := self.table.take_notices():
            self.open(Question(self, _("About your saved data"), "\n".join(notices)))
        self.stick_jobs.poll()
        if self.stick_jobs.take_offer() and len(self.screens) == 1:
            self.exits.to_stick()
            self.hold_taps()
        self.screen.tick()
        self.animate()
        self.sharing.poll()
        if self._dock:
            self._dock.tick()

    def pick(self, tap: Tap, revision: int | None = None) -> None:
        refusal = self.table.submit(Request(tap, revision)).exception()
        if len(self.screens) == 1:
            return
        if self.table.latest.half_made and not refusal:  # it has a question, which the play screen asks
            self.go_home()
        elif isinstance(refusal, RefusalError) and not isinstance(refusal, SlipError):
            self.open(Question(self, _("Not possible"), tell(refusal.message, self.table.match.setup)))

    def hold_taps(self) -> None:
        self._fingers.screen_changed()

    def command(self, command: Command) -> None:
        if command is Command.SWITCH_OFF:
            self._ask_to_switch_off()
        else:
            self._perform(partial(self.screen.obey, command))

    def type(self, text: str) -> None:
        self._perform(partial(self.screen.type, text))

    def _ask_to_switch_off(self) -> None:
        if self.table.devices.save_everything():
            self.switch_off()
        else:
            detail = _("The disk is not saving. The latest acts will be lost.")
            self.open(Question(self, _("Switch off?"), detail, _("Switch off"), self.switch_off))

    def quit(self) -> None:
        stopTouchApp()

    def switch_off(self) -> None:
        try:
            self.table.devices.switch_off()
        except CompanionError as error:
            log.warning("%s", error)
            self.open(Question(self, _("Not possible"), _("This user may not shut the device down.")))

    def on_touch_down(self, touch: Any) -> bool:
        if finger := self._fingers.touch((touch.x / Pane.zoom, touch.y / Pane.zoom)):
            touch.ud["finger"], self.touched_right_half = finger, touch.x > self.center_x
            super().on_touch_down(touch)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if "finger" in touch.ud:
            self._fingers.release(touch.ud["finger"])
        return True
