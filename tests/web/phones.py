"""Plays a game from phones alone, with the ways of the screen's own player, tests/ui/player.py."""

from collections import Counter
from pathlib import Path
from types import SimpleNamespace

from companion.rules import Roll, SetDamage
from companion.rules.moments import states_of
from companion.table.taps import SeatTap, Verb
from companion.web.offers import key_of
from tests.gallery.staging import store
from tests.ui.player import changes_something, follow_record, with_fake_camera, with_known_cards
from tests.web.browser import PHONE
from tests.web.device import LOOPBACK

FINGER = (Path(__file__).parent / "finger.js").read_text(encoding="utf-8")


class Phones:
    """Each is a window with an origin, and so a memory, of its own. One alone takes no seat."""

    screen = SimpleNamespace(spectacles=SimpleNamespace(showing=None))

    def __init__(self, device, browser, count=1, language="en", size=PHONE):
        self.device, self.browser, self.table, self.camera = device, browser, device.table, device.camera
        self.taps, self.scrolled, self.least_side_px = 0, Counter(), 1000
        self._home, self._windows, self._sheet = browser.driver.current_window_handle, [], None
        device.state()
        for number in range(count):
            browser.driver.switch_to.new_window("window")
            self._windows.append(browser.driver.current_window_handle)
            browser.command("Emulation.setUserAgentOverride", userAgent="test", acceptLanguage=language)
            browser.resize(size)
            browser.driver.get(device.address.replace(LOOPBACK, f"phone{number}.test"))
            browser.run(FINGER)
        self._in_hand = count - 1

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for window in self._windows:
            self.browser.driver.switch_to.window(window)
            self.browser.driver.close()
        self.browser.driver.switch_to.window(self._home)

    def pick_up(self, number):
        if number != self._in_hand:
            self._in_hand = number
            self.browser.driver.switch_to.window(self._windows[number])

    def take_seats(self):
        for seat in self.table.match.setup.seats if len(self._windows) > 1 else ():
            self.pick_up(seat)
            self.offered()
            choose = "const list = document.querySelector('#whose select'); list.selectedIndex = arguments[0]"
            self.browser.run(f"{choose}; list.onchange()", seat + 1)

    def _finger(self, what, *arguments):
        self.device.step()
        script = f"return finger.{what}(...arguments)"
        return self.browser.run(script, str(self.table.latest.revision), *arguments)

    def offered(self):
        return self._finger("offers")

    def touch(self, key, *, holds=False):
        """One tap, or a hold where the page asks for one. None if there is no such button."""
        before = self.table.latest.revision
        if tapped := self._finger("tap", key, holds):
            self.taps += 1
            self.scrolled[key.split()[0]] += tapped["scrolls"]
            self.least_side_px = min(self.least_side_px, tapped["side"])
            self.now += 0.5
            if tapped["sent"]:
                self.device.until(lambda: self.table.latest.revision != before, within_s=10)
        return tapped

    def _tap(self, tap):
        if len(self._windows) > 1:
            whose = tap.seat if isinstance(tap, SeatTap) else self.ask.seat
            self.pick_up(self.table.match.state.turn if whose is None else whose)
        key = key_of(tap)
        if not (tapped := self.touch(key, holds=True)):
            for way_in in (
                [key_of(Verb.ENTER_DICE)] if isinstance(tap, Roll) else ["players", f"sheet {tap.seat}"]
            ):
                self.touch(way_in)
            tapped = self.touch(key)
            assert tapped, f"no {key} among {self.offered()}"
        if tapped["asks"]:
            self.touch(key)

    # What tests/ui/player.py uses

    def tap(self, *keys):
        for key in keys:
            match key:
                case ("seat", seat):
                    self._sheet = seat
                case ("damage", damage):
                    self._tap(SetDamage(self._sheet, damage))
                case _:
                    self._tap(key)

    def offers(self, tap):
        return key_of(tap) in self.offered()

    def wait(self, seconds=0.05):
        self.now += seconds
        self.device.step()

    @property
    def now(self):
        return self.device.now

    @now.setter
    def now(self, now):
        self.device.now = now

    @property
    def ask(self):
        return self.table.latest.ask

    @property
    def asking(self):
        return self.ask.words

    @property
    def lines(self):
        return self.device.lines

    def play(self, setup, acts):
        """With a camera, it reads every throw and card. Returns the taps that it took, and the turns."""
        acts = [
            act
            for act, state in zip(acts, states_of(setup, acts), strict=False)
            if changes_something(act, state)
        ]
        store(self.table, setup)
        self.take_seats()
        before, tray = self.taps, (with_fake_camera(self), with_known_cards(self)) if self.camera else ()
        list(follow_record(self, acts, *tray))
        return self.taps - before, self.table.match.state.turn_number
