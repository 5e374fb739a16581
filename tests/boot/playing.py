"""An evening at the device."""

import json
import subprocess
import time
from urllib.request import ProxyHandler, build_opener

from companion.rules import Area, Colour, EndTurn, Roll
from companion.table.taps import Verb
from tests.boot.machine import until
from tests.boot.owner import DATA
from tests.firmware.workbench import Nano
from tests.gallery.staging import FIRST_QUESTIONS

THE_APP = "'companion pla[y]'"


def a_set_up_and_a_turn_by_touch(owner):
    owner.tap("skip-all", "menu", "gear", "sound", ("volume", "minus"), ("volume", "minus"))
    assert owner.settings()["volume_percent"] == 60  # this control would take a doubled touch twice
    owner.tap("back", "back", "back", "people", Colour.BLUE, Colour.BLACK, Colour.WHITE, Colour.RED)
    owner.sees_the_twins_screen("set-up")
    owner.tap("next", *FIRST_QUESTIONS, Area.ALTAR, Area.GATE, Area.WOODS, Area.CABIN, Area.CHURCH, "next")
    owner.tap(("first", Colour.BLUE), "start", Area.ALTAR, EndTurn(), Area.GATE, Verb.ATTACK, Roll(6, 1))
    owner.sees_the_twins_screen("an-attack")
    assert owner.acts() == owner.twin.lines


def the_lights_plugged_in_twice(owner):
    def lit_slots():
        for _ in range(20):
            nano.run(10)
            time.sleep(0.007)  # with the simulator's own time, about as fast as a real chip
        return [slot for slot, leds in enumerate(nano.slots(6)) if any(map(any, leds))]

    (path := owner.machine.folder / "nano").unlink(missing_ok=True)
    nano = Nano(path)
    for name in ("nano1", "nano2"):
        nano.plug_in(boot_ms=1500)
        owner.machine.plug_in_serial(name, path)
        until(lambda: lit_slots() == [0, 1], "the mover's pair of areas to light up", 0)
        for _ in range(50):  # until the screen has caught up
            lit_slots()
        owner.photograph(f"{name}")
        assert "ID_MM_DEVICE_IGNORE=1" in owner.machine.run("udevadm info /dev/ttyUSB*")
        owner.machine.pull_out(name)
        owner.machine.run("while ls /dev/ttyUSB*; do sleep 1; done")
        nano.unplug()


def the_shared_view(owner):
    def fetch(name):
        address = f"http://127.0.0.1:{owner.machine.port}/{owner.settings()['share_key']}/{name}"
        return build_opener(ProxyHandler({})).open(address, timeout=60).read().decode()

    owner.tap("menu", "share")
    owner.machine.touch(*owner.twin.where("start"))  # its code will not be the twin's
    owner.twin.tap("start")
    owner.twin.wait()
    owner.machine.run("until grep -q ':2242 00000000:0000' /proc/net/tcp; do sleep 1; done")
    damages = [player["damage"] for player in json.loads(fetch("state.json"))["players"]]
    assert damages == [player.damage for player in owner.twin.table.match.state.players]
    assert any(damages)
    assert "<title" in fetch("")
    time.sleep(10)
    owner.photograph("share")
    owner.tap("stop", "back", "back")


def a_backup_and_a_restore(owner):
    machine, twin, name = owner.machine, owner.twin, "shadow-companion-backup-1.zip"
    stick = owner.plugs_in_a_stick()
    owner.sees_the_twins_screen("stick")
    owner.tap("download")
    until(lambda: name in subprocess.getoutput(f"mdir -b -i '{stick}' ::"), "the backup")
    machine.run("while findmnt /dev/sda; do sleep 1; done")
    owner.sees_the_twins_screen("backed-up")
    owner.tap("back", EndTurn())
    assert owner.acts()[-1] == "end"
    owner.tap("menu", "gear", "download", "history")
    time.sleep(20)  # the list comes after the page
    owner.tap((name, True))
    owner.sees_the_twins_screen("restore")
    machine.touch(*twin.where("yes"))
    twin.shell.go_home()
    twin.tap("undo")
    owner.sees_the_twins_screen("restored")
    assert owner.acts() == twin.lines
    machine.run(f"ls {DATA}/replaced/before-restore-1.zip")
    owner.pulls_the_stick_out()


def a_crash(owner):
    crashed = owner.machine.run(f"pgrep -f {THE_APP}")
    owner.machine.run(f"kill -KILL {crashed}")
    until(lambda: owner.machine.attempt(f"pgrep -f {THE_APP}")[1] not in ("", crashed), "a new process")
    owner.sees_the_twins_screen("after-a-crash")


def switching_off_from_the_screen(owner):
    machine = owner.machine
    owner.tap("menu", "power")
    owner.sees_the_twins_screen("switch-off")
    machine.touch(*owner.twin.where("yes"))
    until(lambda: machine.is_off, "the power to go")
    assert "Power down" in (machine.folder / "console.log").read_text(errors="replace")
    left = subprocess.getoutput(f"debugfs -R 'ls {DATA}' '{machine.disk}?offset={machine.start_of(4)}'")
    assert "journal.sqlite3" in left
    assert "journal.sqlite3-wal" not in left  # only a clean end takes it away
