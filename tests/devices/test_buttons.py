import subprocess
import sys
from random import Random

import pytest

from companion.devices import gpio as pi
from companion.devices.buttons import Buttons, CaseButton, Pins
from companion.devices.simulated import SimulatedGpio
from companion.errors import CompanionError
from tests.devices.clock import Clock

PINS = Pins()


class Panel:
    """Buttons whose contacts chatter for 20 ms each time that they close or open."""

    def __init__(self, grounded=()):
        self.gpio, self.clock, self.random = SimulatedGpio(), Clock(), Random(3)
        self.gpio.grounded.update(grounded)
        self.buttons = Buttons(self.gpio, PINS, self.clock)
        self.wait(0.1)

    def wait(self, seconds):
        self.clock.run(self.buttons, seconds, step_s=0.002)

    def set(self, pin, closed):
        for level in [*(self.random.random() < 0.5 for _ in range(10)), closed]:
            (self.gpio.grounded.add if level else self.gpio.grounded.discard)(pin)
            self.wait(0.002)

    def press(self, pin, seconds):
        self.set(pin, True)
        self.wait(seconds)
        self.set(pin, False)
        self.wait(0.06)


def test_each_bouncing_press_counts_once():
    panel = Panel()
    for seconds in [0.05, 0.2, 3] * 10:
        panel.press(PINS.end_turn, seconds)
        panel.press(PINS.undo, seconds)
        assert panel.buttons.presses() == [CaseButton.END_TURN, CaseButton.UNDO]


def test_a_spike_on_the_wire_is_no_press():
    panel = Panel()
    for _ in range(50):
        panel.set(PINS.end_turn, False)
        panel.wait(0.05)
    assert panel.buttons.presses() == []


def test_shutdown_needs_an_unbroken_hold_and_fires_before_release():
    panel = Panel()
    for _ in range(3):
        panel.press(PINS.shutdown, 1.5)
    assert panel.buttons.presses() == []
    panel.set(PINS.shutdown, True)
    panel.wait(5)
    assert (panel.buttons.presses(), panel.buttons.held) == ([CaseButton.SHUTDOWN], {CaseButton.SHUTDOWN})


def test_a_shorted_shutdown_button_cannot_turn_the_pi_off_at_every_boot():
    panel = Panel(grounded=[PINS.shutdown])
    panel.wait(10)
    assert panel.buttons.presses() == []


def test_the_lamp_moves_with_its_pin_and_the_pins_are_given_back():
    panel = Panel()
    panel.buttons.set_lamp(True)
    assert panel.gpio.outputs == {23: True}
    panel.buttons.rewire(Pins(end_turn=5, undo=None, shutdown=None, lamp=17))
    assert (panel.gpio.outputs, panel.gpio.pulled_up) == ({17: True}, {5: True})
    panel.wait(0.1)
    panel.press(5, 0.1)
    assert panel.buttons.presses() == [CaseButton.END_TURN]
    panel.buttons.close()
    assert (panel.gpio.outputs, panel.gpio.pulled_up) == ({}, {})


def test_pins_that_cannot_be_had_are_reported_and_the_game_goes_on():
    class Busy(SimulatedGpio):
        def setup(self, pin, direction, **options):
            if pin == PINS.shutdown:
                raise Exception("GPIO busy")
            super().setup(pin, direction, **options)

    gpio = Busy()
    buttons = Buttons(gpio, PINS)
    buttons.set_lamp(True)
    buttons.step()
    assert (buttons.problem, buttons.presses(), gpio.pulled_up) == ("GPIO busy", [], {})


def test_off_a_pi_the_buttons_are_simply_absent(monkeypatch, tmp_path):
    monkeypatch.setattr(pi, "MODEL_FILE", tmp_path / "model")
    with Buttons(pi.find_gpio(), PINS) as buttons:
        buttons.set_lamp(True)
        assert (buttons.present, buttons.presses()) == (False, [])


@pytest.mark.parametrize(
    ("module", "found"), [("open('.lgd-nfy0', 'w').close()", True), ("raise RuntimeError('not a Pi')", False)]
)
def test_importing_the_gpio_library_neither_litters_nor_crashes(monkeypatch, tmp_path, module, found):
    (tmp_path / "RPi").mkdir()
    (tmp_path / "RPi/__init__.py").touch()
    (tmp_path / "RPi/GPIO.py").write_text(module)
    (tmp_path / "model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    monkeypatch.setattr(pi, "MODEL_FILE", tmp_path / "model")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    try:
        assert (pi.find_gpio() is not None) == found
    finally:
        sys.modules.pop("RPi.GPIO", None)
        sys.modules.pop("RPi", None)
    assert not (tmp_path / ".lgd-nfy0").exists()


AS_ANOTHER_USER = """
import os, sys, types
from companion.devices import gpio
gpio.pi_model = lambda: "Raspberry Pi 4"
sys.modules["RPi.GPIO"] = types.ModuleType("RPi.GPIO")
os.chdir(sys.argv[1])
os.chmod(sys.argv[2], 0)
if os.geteuid() == 0:
    os.setuid(65534)
print(gpio.find_gpio() is not None, os.path.exists("game.txt"))
"""


@pytest.mark.parametrize(("private", "printed"), [("home", "True True\n"), ("home/clone", "True False\n")])
def test_the_pins_are_found_from_a_private_folder(tmp_path, private, printed):
    (tmp_path / "home/clone").mkdir(parents=True)
    (tmp_path / "home/clone/game.txt").touch()
    command = [sys.executable, "-c", AS_ANOTHER_USER, tmp_path / "home/clone", tmp_path / private]
    try:
        assert subprocess.check_output(command, text=True) == printed
    finally:
        (tmp_path / private).chmod(0o755)


@pytest.mark.parametrize(
    ("model", "reason"), [("Raspberry Pi 4", "Access denied"), ("", "this is not a Raspberry Pi")]
)
def test_a_refused_shutdown_is_one_clear_line(monkeypatch, model, reason):
    def refuse(command, **_):
        raise subprocess.CalledProcessError(1, command, stderr="Access\ndenied\n")

    monkeypatch.setattr(subprocess, "run", refuse)
    monkeypatch.setattr(pi, "pi_model", lambda: model)
    with pytest.raises(CompanionError, match=f"^cannot shut down: {reason}$"):
        pi.power_off()


@pytest.mark.parametrize("wrong", [{"lamp": 17}, {"undo": 1}, {"undo": 28}])
def test_impossible_pins_are_refused(wrong):
    with pytest.raises(CompanionError):
        Pins(**wrong)
