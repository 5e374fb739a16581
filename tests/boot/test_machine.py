"""The emulated computer never keeps anyone waiting for a guest that is dead."""

import sys
from pathlib import Path

import pytest

from tests.boot import machine as machines
from tests.boot.machine import DeadMachineError, Machine, until
from tests.hardware.test_installer import put


@pytest.fixture
def machine(tmp_path, monkeypatch):
    stand_in = Path(__file__).with_name("qemu.py").read_text()
    put(tmp_path / "qemu-system-x86_64", f"#!{sys.executable} -S\n{stand_in}", 0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(machines, "LOOK_S", 0.02)
    put(tmp_path / "cmdline.txt", "console=ttyS0")
    machine = Machine(tmp_path)
    yield machine
    machine.cut_power()


@pytest.mark.parametrize(
    ("fate", "words"),
    [("panic", "panicked: Kernel panic - not syncing"), ("halt", "internal-error"), ("vanish", "went off")],
)
def test_a_guest_that_dies_ends_the_wait_and_can_be_started_again(machine, fate, words):
    machine.switch_on()
    with pytest.raises(DeadMachineError, match=words):
        machine.run(fate)
    machine.switch_on()
    assert machine.attempt("greet") == (3, "hello\n\nthere")


def test_a_guest_that_falls_silent_has_a_time_limit(machine):
    machine.switch_on()
    with pytest.raises(DeadMachineError, match=r"no answer in 0\.1 s to 'freeze'"):
        machine.run("freeze", within_s=0.1)


def test_a_start_that_fails_says_why(machine):
    with pytest.raises(DeadMachineError, match="no accelerator found"):
        machine.switch_on("refuse")
    with pytest.raises(DeadMachineError, match="double fault"):
        machine.switch_on("fault-at-boot")
    with pytest.raises(DeadMachineError, match="double fault"):
        until(lambda: machine.is_off, "the power to go")
