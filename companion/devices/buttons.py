"""Push buttons and the tray lamp, through the RPi.GPIO API.

Inputs are polled and debounced here: RPi.GPIO's edge detection fails from Linux 6.6, and rpi-lgpio
debounces differently.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import astuple, dataclass
from enum import StrEnum

from companion.devices.gpio import Gpio
from companion.devices.polled import Polled
from companion.errors import CompanionError

POLL_S = 0.01
SETTLE_S = 0.03
HOLD_S = 2.0
_PLACES = (3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13)
HEADER_PINS = dict(enumerate(_PLACES, start=2))
"""Each usable GPIO number's place on the 40-pin header."""


class CaseButton(StrEnum):
    END_TURN = "end_turn"
    UNDO = "undo"
    SHUTDOWN = "shutdown"
    """Counts only once it has been held for `HOLD_S`."""


@dataclass(frozen=True)
class Pins:
    """BCM numbers; None for what is not wired. A button joins its pin to ground."""

    end_turn: int | None = 17
    undo: int | None = 27
    shutdown: int | None = 22
    lamp: int | None = 23

    def __post_init__(self) -> None:
        wired = [pin for pin in astuple(self) if pin is not None]
        if any(pin not in HEADER_PINS for pin in wired):
            raise CompanionError(f"GPIO pins run from {min(HEADER_PINS)} to {max(HEADER_PINS)}")
        if len(set(wired)) < len(wired):
            raise CompanionError("two things cannot share a GPIO pin")

    @property
    def buttons(self) -> dict[CaseButton, int]:
        pins = {
            CaseButton.END_TURN: self.end_turn,
            CaseButton.UNDO: self.undo,
            CaseButton.SHUTDOWN: self.shutdown,
        }
        return {button: pin for button, pin in pins.items() if pin is not None}


class _Contact:
    """One button's debouncing. A contact that is closed from the start, or shorted, never fires."""

    def __init__(self, hold_s: float) -> None:
        self.closed = False
        self._hold_s = hold_s
        self._raw: bool | None = None
        self._raw_since_s = self._closed_since_s = 0.0
        self._armed = False

    def fires(self, raw: bool, now_s: float) -> bool:
        if raw != self._raw:
            self._raw, self._raw_since_s = raw, now_s
        if now_s - self._raw_since_s < SETTLE_S:
            return False
        if raw and not self.closed:
            self._closed_since_s = self._raw_since_s
        self.closed = raw
        if not raw:
            self._armed = True
        elif self._armed and now_s - self._closed_since_s >= self._hold_s:
            self._armed = False
            return True
        return False


class Buttons(Polled):
    """With `gpio` None, as off a Pi, nothing is ever pressed and the lamp does nothing."""

    def __init__(self, gpio: Gpio | None, pins: Pins, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__("buttons", POLL_S, present=gpio is not None)
        self.pins = pins
        self.problem = ""
        """Why the pins could not be had, in the driver's words."""
        self._gpio, self._clock = gpio, clock
        self._lock = threading.RLock()
        self._claimed: list[int] = []
        self._contacts: dict[CaseButton, _Contact] = {}
        self._presses: deque[CaseButton] = deque(maxlen=16)
        self.lamp_on = False
        self.rewire(pins)

    @property
    def held(self) -> set[CaseButton]:
        return {button for button, contact in self._contacts.items() if contact.closed}

    def presses(self) -> list[CaseButton]:
        """Those since the last call, oldest first."""
        return [self._presses.popleft() for _ in range(len(self._presses))]

    def set_lamp(self, on: bool) -> None:
        with self._lock:
            self.lamp_on = on
            if self._gpio and self.pins.lamp is not None and self.pins.lamp in self._claimed:
                self._gpio.output(self.pins.lamp, on)

    def rewire(self, pins: Pins) -> None:
        with self._lock:
            self._release()
            self.pins, self.problem = pins, ""
            if self._gpio is None:
                return
            try:
                self._claim(self._gpio)
            except Exception as error:  # RPi.GPIO raises RuntimeError, and lgpio a class of its own
                self.problem = str(error)
                self._release()

    def step(self) -> None:
        with self._lock:
            now_s, pins = self._clock(), self.pins.buttons
            for button, contact in self._contacts.items():
                if self._gpio and contact.fires(not self._gpio.input(pins[button]), now_s):
                    self._presses.append(button)

    def _claim(self, gpio: Gpio) -> None:
        gpio.setwarnings(False)
        gpio.setmode(gpio.BCM)
        for pin in self.pins.buttons.values():
            gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP)
            self._claimed.append(pin)
        if self.pins.lamp is not None:
            gpio.setup(self.pins.lamp, gpio.OUT, initial=int(self.lamp_on))
            self._claimed.append(self.pins.lamp)
        self._contacts = {
            button: _Contact(HOLD_S if button is CaseButton.SHUTDOWN else 0) for button in self.pins.buttons
        }

    def _release(self) -> None:
        with self._lock:
            claimed, self._claimed, self._contacts = self._claimed, [], {}
            if self._gpio and claimed:
                if self.pins.lamp is not None and self.pins.lamp in claimed:
                    self._gpio.output(self.pins.lamp, False)
                self._gpio.cleanup(claimed)
