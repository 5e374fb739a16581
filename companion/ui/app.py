"""Runs the shell in Kivy's loop, and brings it back to the saved game after a fault."""

import logging
import signal
from collections import deque
from typing import Any

from kivy.base import EventLoop, ExceptionHandler, ExceptionManager, runTouchApp, stopTouchApp
from kivy.clock import Clock

from companion.errors import CompanionError
from companion.i18n import _
from companion.ui.keys import Keys
from companion.ui.kit.target import Action
from companion.ui.screen import Question
from companion.ui.shell import Shell

TICK_S, FRAME_S = 1 / 20, 1 / 30
MOST_FAULTS, WITHIN_S = 5, 3
"""Faults that come faster than anyone taps will not go away."""

log = logging.getLogger(__name__)


class SafetyNet(ExceptionHandler):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._faults_s: deque[float] = deque(maxlen=MOST_FAULTS)

    def guard(self, action: Action) -> None:
        try:
            action()
        except Exception as fault:
            self.handle_exception(fault)

    def handle_exception(self, exception: BaseException) -> Any:
        if not isinstance(exception, Exception) or isinstance(exception, _HopelessError):
            return ExceptionManager.RAISE
        log.error("A screen failed", exc_info=exception)
        shell = self._shell
        self._faults_s.append(shell.clock())
        if len(self._faults_s) == MOST_FAULTS and shell.clock() - self._faults_s[0] < WITHIN_S:
            words = _("the screen keeps failing; see {file}")
            raise _HopelessError(words.format(file=shell.table.devices.log_path))
        try:
            shell.table.resume()
            shell.go_home()
        except Exception:  # this game cannot be drawn, but its history and a new game can still be reached
            log.exception("The play screen failed")
            shell.start_at(shell.exits.front_page())
        detail = _("Nothing is lost: this is the game as it was saved. The details are in {file}.")
        shell.open(
            Question(shell, _("Something went wrong"), detail.format(file=shell.table.devices.log_path.name))
        )
        return ExceptionManager.PASS


class _HopelessError(CompanionError):
    pass


def run(shell: Shell, once_shown: Action) -> None:
    """What the first picture does not need waits for it, and is started by `once_shown`."""

    def first_flip(window: Any) -> None:
        window.unbind(on_flip=first_flip)
        Clock.schedule_once(lambda _dt: once_shown())

    net = SafetyNet(shell)
    ExceptionManager.add_handler(net)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_args: Clock.schedule_once(lambda _dt: stopTouchApp()))
    net.guard(lambda: shell.start_at(shell.exits.opening()))
    # Kivy cancels a callback that raises, and with this one the camera and buttons would go dead.
    Clock.schedule_interval(lambda _dt: net.guard(shell.tick), TICK_S)
    Clock.schedule_interval(lambda _dt: net.guard(shell.animate), FRAME_S)
    Clock.schedule_interval(lambda _dt: net.guard(shell.answer_phones), 0)
    EventLoop.window.bind(on_flip=first_flip)
    # Phones hear of a tap as soon as it is drawn, and need not wait for the next tick.
    EventLoop.window.bind(on_flip=lambda _window: net.guard(shell.sharing.poll))
    _keys = Keys(EventLoop.window, shell)
    runTouchApp(shell)
