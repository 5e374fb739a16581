"""The compiled firmware in simavr. Every test also checks the timing of every LED pulse."""

import contextlib
import time
from random import Random

import pytest

from companion.devices.lighting import Look, Rhythm, Strip
from companion.devices.link import LinkState
from companion.devices.ports import SerialPort
from companion.devices.protocol import BAUD
from tests.devices.vectors import EXCHANGES
from tests.firmware.mishaps import BOOTLOADER_MS, MISHAPS, recovery_ms
from tests.firmware.workbench import UNLIT, current_ma

WHITE = (255, 255, 255)


def delivered(port, count):
    """A busy kernel is slow to pass bytes through the terminal. The board's clock stands still meanwhile."""
    received, deadline = port.read(), time.monotonic() + 5
    while len(received) < count and time.monotonic() < deadline:
        time.sleep(0.001)
        received += port.read()
    return received


def test_it_gives_the_documented_replies(workbench):
    nano = workbench.nano
    nano.run(8)  # the board writes its strip every 24 ms; send between, as nothing is retried here
    with contextlib.closing(SerialPort(str(nano.path))) as port:
        for sent, reply in EXCHANGES:
            port.write(sent)
            nano.run(24)
            assert delivered(port, len(reply)) == reply
    assert nano.slots(6)[:3] == [[(153, 0, 0)] * 6, [(24, 0, 0)] * 6, [(0, 0, 0)] * 6]
    assert nano.baud == pytest.approx(BAUD, rel=0.01)


def test_it_shows_a_wiring_test_without_a_host_then_goes_dark(workbench):
    workbench.nano.run(500)
    assert sum(map(any, workbench.nano.pictures[-1])) >= 36
    workbench.nano.run(4000)
    assert workbench.nano.pictures[-1] == UNLIT


def test_the_host_waits_out_the_bootloader(workbench):
    workbench.nano.reset(BOOTLOADER_MS)
    workbench.run(BOOTLOADER_MS)
    assert workbench.lights.status.state is LinkState.CONNECTING
    assert workbench.ms_to_show(Random(0)) < 1000
    assert workbench.lights.status.state is LinkState.READY


def test_leds_per_slot_and_brightness_change_without_a_rebuild(workbench):
    workbench.lights.show((Look((0, 20, 10)),) * 6)
    for count, percent, colour in [(20, 100, (0, 20, 10)), (3, 50, (0, 10, 5)), (1, 0, (0, 0, 0))]:
        workbench.lights.strip = Strip(count, percent)
        workbench.run(400)
        assert workbench.nano.pictures[-1] == [colour] * 6 * count + UNLIT[6 * count :]


@pytest.mark.parametrize("leds_per_slot", [2, 6, 20])
def test_full_white_is_held_to_the_usb_budget(workbench, leds_per_slot):
    workbench.lights.strip = Strip(leds_per_slot, 100)
    workbench.lights.show((Look(WHITE),) * 6)
    workbench.run(500)
    assert 300 < max(map(current_ma, workbench.nano.pictures)) <= workbench.lights.status.board.budget_ma


def test_it_fades_out_when_the_host_falls_silent(workbench):
    workbench.lights.show((Look((100, 0, 0)),) * 6)
    workbench.run(1000)
    reds = []
    for _ in range(45):
        workbench.nano.run(100)
        reds.append(workbench.nano.pictures[-1][0][0])
    assert reds[:25] == [100] * 25
    assert reds == sorted(reds, reverse=True)
    assert len(set(reds)) > 8
    assert reds[-1] == 0


def test_bytes_lost_while_interrupts_are_off_are_made_good(workbench):
    workbench.lights.strip = Strip(20, 100)
    random = Random(4)
    for _ in range(40):
        workbench.lights.show((Look(WHITE, Rhythm.BREATHE),) * 6)
        workbench.run(random.randrange(100, 300, 20))
        assert workbench.ms_to_show(random) < 300
    assert workbench.nano.lost_bytes > 0
    assert workbench.lights.status.bad_frames > 0


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_lights_are_right_within_a_second_after(workbench, mishap):
    random = Random(5)
    assert max(recovery_ms(workbench, mishap, random) for _ in range(8)) < 1000


def test_a_reset_board_gets_the_unchanged_scene_back(workbench):
    workbench.ms_to_show(Random(6))
    before = workbench.slots()
    workbench.nano.reset(0)
    workbench.nano.run(100)
    assert workbench.slots() != before
    workbench.run(900)
    assert workbench.slots() == before
