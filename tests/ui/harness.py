"""Drives the real app with real Kivy touches, off screen, on a clock that the test advances."""

import os
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from itertools import count

from companion import i18n
from companion.devices.buttons import Buttons, Pins
from companion.devices.lights import Lights
from companion.devices.simulated import SimulatedBoard, SimulatedGpio, SimulatedStream
from companion.devices.speaker import Speaker
from companion.devices.sticks import Sticks
from companion.rules import Roll
from companion.storage.folder import DataFolder
from companion.table.ask import Form
from companion.table.present.captions import tell
from companion.table.sharing import Sharing
from companion.table.stick_jobs import StickJobs
from companion.table.table import Table
from companion.table.taps import Verb
from companion.ui.window import open_window, turn_half_round
from tests.table.fakes import FakeCamera, StickSocket
from tests.web.fakes import FakeServer

os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = "unix:path=/nonexistent"  # no test may reach this computer's Wi-Fi
WINDOW = open_window((1280, 720))

from kivy.base import EventLoop  # noqa: E402
from kivy.clock import Clock  # noqa: E402
from kivy.graphics.context import get_context  # noqa: E402
from kivy.input.motionevent import MotionEvent  # noqa: E402
from kivy.lang import Builder  # noqa: E402

from companion.ui.keys import Keys  # noqa: E402
from companion.ui.kit.pane import Pane  # noqa: E402
from companion.ui.shell import Shell  # noqa: E402

Clock._max_fps = 0  # or each frame sleeps
_touch_ids = count()


class Touch(MotionEvent):
    def __init__(self, x, y):
        super().__init__("test", next(_touch_ids), (x, y), is_touch=True, type_id="touch")

    def depack(self, args):
        self.sx, self.sy = args[0] / (WINDOW.width - 1), args[1] / (WINDOW.height - 1)
        if WINDOW.rotation:  # the places are the picture's, and Kivy takes the panel's
            self.sx, self.sy = 1 - self.sx, 1 - self.sy
        self.profile = ["pos"]
        super().depack(args)

    def down(self):
        EventLoop.post_dispatch_input("begin", self)
        return self

    def up(self):
        EventLoop.post_dispatch_input("end", self)


class App:
    """`with App(folder) as app`. Its camera, LED board and GPIO pins are simulated, and have no threads.

    So is its speaker, which a test that listens must step itself.
    """

    def __init__(self, path, language="en", size=(800, 480), camera=FakeCamera):
        self.now = 0.0
        self.taps = 0
        self._open = ExitStack()
        self.folder = self._open.enter_context(DataFolder(path))
        self.camera = camera() if camera else None
        self.board, self.gpio = SimulatedBoard(self.clock), SimulatedGpio()
        self.lights, self.buttons = Lights(self.board, self.clock), Buttons(self.gpio, Pins(), self.clock)
        self.stream = SimulatedStream(self.clock)
        self.speaker = Speaker(self.stream, self.clock)
        self.table = Table(self.folder, self.lights, self.buttons, self.camera, self.clock, self.speaker)
        self.socket = StickSocket()
        self.sticks = Sticks(self.socket)
        i18n.speak(language)
        self.shell = Shell(self.table, Sharing(self.table, FakeServer), StickJobs(self.table, self.sticks))
        self._keys = Keys(WINDOW, self.shell)
        self.shell.size_hint, self.shell.size = (None, None), size
        WINDOW.add_widget(self.shell)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while self.shell.screens:
            self.shell.screens.pop().leave()
        WINDOW.remove_widget(self.shell)
        if WINDOW.rotation:
            turn_half_round()
        keys = self._keys
        WINDOW.unbind(on_key_down=keys._down, on_key_up=keys._up, on_textinput=keys._typed)
        self._open.close()
        i18n.speak("en")

    def clock(self):
        return self.now

    @property
    def screen(self):
        return self.shell.screen

    def open(self, screen_class, *args, **kwargs):
        self.shell.open(screen_class(self.shell, *args, **kwargs))
        return self.screen

    def wait(self, seconds=0.05):
        for _ in range(max(round(seconds / 0.05), 1)):
            self.now += 0.05
            self.lights.step()
            self.buttons.step()
            self.sticks.step()
            self.shell.tick()

    def frame(self):
        """What Kivy does between two frames, apart from drawing."""
        Clock.tick()
        Clock.tick_draw()
        Builder.sync()
        get_context().flush()

    def panes(self):
        return [widget for widget in self.shell.walk(restrict=True) if isinstance(widget, Pane)]

    def targets(self):
        return [target for pane in self.panes() for target in pane.targets]

    def keys(self):
        return [target.key for target in self.targets()]

    def offers(self, key):
        return any(target.key == key for target in self.targets())

    def texts(self):
        return [words.text for pane in self.panes() for words in pane.words]

    def shows(self, text):
        return any(text in shown for shown in self.texts())

    def where(self, key):
        """The middle of the target with this key, which for a plain button is its label."""
        found = [(pane, t.rect) for pane in self.panes() for t in pane.targets if t.key == key]
        assert found, f"nothing to tap for {key!r}; there is {self.keys()}, under {self.texts()}"
        pane, rect = found[0]
        return pane.to_window(*rect.centre)

    def tap_at(self, x, y):
        self.now += 0.5
        self.taps += 1
        Touch(x, y).down().up()

    def tap(self, *keys):
        """A roll that is not on the screen is reached by Enter the dice."""
        for key in keys:
            if isinstance(key, Roll) and not self.offers(key):
                self.tap(Verb.ENTER_DICE)
            self.tap_at(*self.where(key))

    def press(self, pin, seconds=0.2):
        self.gpio.grounded.add(pin)
        self.wait(seconds)
        self.gpio.grounded.discard(pin)
        self.wait(0.2)

    def key(self, code, *modifiers, held_for=1):
        """As SDL reports it: a key that is held comes down again and again."""
        for _ in range(held_for):
            WINDOW.dispatch("on_key_down", code, 0, None, list(modifiers))
            self.now += 0.1
        WINDOW.dispatch("on_key_up", code, 0)

    def type(self, text):
        for letter in text:
            self.key(ord(letter.lower()))
            WINDOW.dispatch("on_textinput", letter)

    def set(self, **settings):
        self.table.change_settings(replace(self.table.settings, **settings))

    @property
    def ask(self):
        return self.table.latest.ask

    @property
    def asking(self):
        """The words of the open question, if there is one."""
        return None if self.ask.form is Form.STEP else tell(self.ask.words, self.table.match.setup)

    def tile_pane(self, seat):
        return next(pane for pane in self.panes() if any(t.key == ("seat", seat) for t in pane.targets))

    def tile(self, seat):
        """The words on a seat's tile: its name, its damage, and so on."""
        return [words.text for words in self.tile_pane(seat).words]

    @property
    def lines(self):
        return self.folder.journal.current.lines

    def picture(self):
        from PIL import Image

        self.frame()
        texture = self.shell.export_as_image().texture
        return Image.frombytes("RGBA", texture.size, texture.pixels).convert("RGB")

    def save_picture(self, path):
        self.now += 1.2  # or the picture would catch a pawn or a count half way
        self.shell.animate()
        self.picture().save(path)


@cache
def glyphs(font):
    from fontTools.ttLib import TTFont

    return frozenset(map(chr, TTFont(font).getBestCmap()))
