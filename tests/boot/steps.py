"""An installed device's life, in order. Each step finds the machine as the one before left it."""

import json
import subprocess
import time
from urllib.request import ProxyHandler, build_opener

from companion.rules import Area, Colour, EndTurn, Roll
from companion.table.taps import Verb
from tests.boot.image import ROOT, run
from tests.boot.machine import until
from tests.boot.owner import DATA
from tests.firmware.workbench import Nano
from tests.gallery.staging import FIRST_QUESTIONS

RELEASE = "b45a85378ff8ed52b79d879f748af8ad20b7f1d7"
THE_APP = "'/venv/bin/shadow-companion pla[y]'"
OLD_RECORD = "players Ann, Bo, Cy, Di\nboard church gate woods cemetery altar cabin\nroll 4 2\nend\n"
STEPS = []


def step(function):
    STEPS.append(function)
    return function


def bring_clone(owner, name, commit):
    """As a tar file on a USB disk, since the machine has no network."""
    machine, path = owner.machine, owner.machine.folder / f"{name}.tar"
    run("git", "archive", "--output", path, commit, cwd=ROOT)
    machine.plug_in_disk(name, path)
    machine.run("until [ -b /dev/sda ]; do sleep 1; done; udevadm settle")
    owner.types(f"rm -rf {name}; mkdir {name}; sudo cat /dev/sda | tar -x -C {name}")
    machine.pull_out(name)
    machine.run("while [ -b /dev/sda ]; do sleep 1; done")


def working_tree():
    """With the changes that are not committed."""
    return subprocess.check_output(["git", "stash", "create"], cwd=ROOT, text=True).strip() or "HEAD"


def reboot(machine, *kernel_options):
    machine.run("systemd-run --on-active=2 poweroff")
    until(lambda: machine.is_off, "the power to go")
    machine.switch_on(*kernel_options)


@step
def install(owner):
    bring_clone(owner, "companion", working_tree())
    assert owner.installs("companion").endswith("Reboot to start the game.")


@step
def a_panel_that_comes_late(owner):
    machine = owner.machine
    reboot(machine, "modprobe.blacklist=virtio_gpu")
    until(lambda: "No screen" in machine.run("journalctl -b -t shadow-companion"), "the service to wait")
    assert machine.attempt("pgrep Xorg || ls /run/card-was-chosen")[0] != 0
    machine.run("modprobe virtio_gpu")
    owner.sees_the_twins_screen("01-first-start")
    machine.run("ls /run/card-was-chosen")


@step
def a_set_up_and_a_turn_by_touch(owner):
    owner.tap("skip-all", "menu", "gear", "sound", ("volume", "minus"), ("volume", "minus"))
    assert owner.settings()["volume_percent"] == 60  # this control would take a doubled touch twice
    owner.tap("back", "back", "back", "people", Colour.BLUE, Colour.BLACK, Colour.WHITE, Colour.RED)
    owner.sees_the_twins_screen("02-set-up")
    owner.tap("next", *FIRST_QUESTIONS, Area.ALTAR, Area.GATE, Area.WOODS, Area.CABIN, Area.CHURCH, "next")
    owner.tap(("first", Colour.BLUE), "start", Area.ALTAR, EndTurn(), Area.GATE, Verb.ATTACK, Roll(6, 1))
    owner.sees_the_twins_screen("03-an-attack")
    assert owner.acts() == owner.twin.lines


@step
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
        owner.photograph(f"04-{name}")
        assert "ID_MM_DEVICE_IGNORE=1" in owner.machine.run("udevadm info /dev/ttyUSB*")
        owner.machine.pull_out(name)
        owner.machine.run("while ls /dev/ttyUSB*; do sleep 1; done")
        nano.unplug()


@step
def the_shared_view(owner):
    def fetch(name):
        address = f"http://127.0.0.1:{owner.machine.port}/{owner.settings()['share_key']}/{name}"
        return build_opener(ProxyHandler({})).open(address, timeout=60).read().decode()

    owner.tap("menu", "share")
    owner.machine.touch(*owner.twin.where("start"))  # its code will not be the twin's
    owner.twin.tap("start")
    owner.twin.wait()
    owner.machine.run("until grep -q ':2242 00000000:0000' /proc/net/tcp; do sleep 1; done")
    assert [player["damage"] for player in json.loads(fetch("state.json"))["players"]] == [5, 0, 0, 0]
    assert "<title" in fetch("")
    time.sleep(10)
    owner.photograph("05-share")
    owner.tap("stop", "back", "back")


@step
def a_backup_and_a_restore(owner):
    machine, twin, name = owner.machine, owner.twin, "shadow-companion-backup-1.zip"
    (stick := machine.folder / "stick.img").unlink(missing_ok=True)
    run("mkfs.vfat", "-C", "-n", "STICK", stick, "32768", stdout=subprocess.DEVNULL)
    machine.plug_in_disk("stick", stick)
    twin.wait()
    twin.socket.folder = twin.folder.path / "stick"
    twin.socket.folder.mkdir(exist_ok=True)
    twin.wait(1)
    owner.sees_the_twins_screen("06-stick")
    owner.tap("download")
    until(lambda: name in subprocess.getoutput(f"mdir -b -i '{stick}' ::"), "the backup")
    machine.run("while findmnt /dev/sda; do sleep 1; done")
    owner.sees_the_twins_screen("07-backed-up")
    owner.tap("back", EndTurn())
    assert owner.acts()[-1] == "end"
    owner.tap("menu", "gear", "download", "history")
    time.sleep(20)  # the list comes after the page
    owner.tap((name, True))
    owner.sees_the_twins_screen("08-restore")
    machine.touch(*twin.where("yes"))
    twin.shell.go_home()
    twin.tap("undo")
    owner.sees_the_twins_screen("09-restored")
    assert owner.acts() == twin.lines
    machine.run(f"ls {DATA}/replaced/before-restore-1.zip")
    machine.pull_out("stick")


@step
def a_crash(owner):
    crashed = owner.machine.run(f"pgrep -f {THE_APP}")
    owner.machine.run(f"kill -KILL {crashed}")
    until(lambda: owner.machine.attempt(f"pgrep -f {THE_APP}")[1] not in ("", crashed), "a new process")
    owner.sees_the_twins_screen("10-after-a-crash")


@step
def a_power_cut(owner):
    owner.tap(EndTurn(), Area.WOODS)
    owner.sees_the_twins_screen("11-before-a-power-cut")
    owner.machine.cut_power()
    owner.machine.switch_on()
    owner.sees_the_twins_screen("12-after-a-power-cut")
    assert owner.acts() == owner.twin.lines


@step
def switching_off_from_the_screen(owner):
    machine = owner.machine
    owner.tap("menu", "power")
    owner.sees_the_twins_screen("13-switch-off")
    machine.touch(*owner.twin.where("yes"))
    until(lambda: machine.is_off, "the power to go")
    assert "Power down" in (machine.folder / "console.log").read_text(errors="replace")
    machine.switch_on("systemd.mask=shadow-companion.service")
    assert machine.attempt(f"ls {DATA}/journal.sqlite3-*")[0] != 0  # only a clean end takes these away


@step
def the_commands_from_a_private_home(owner):
    owner.types(f"printf '{OLD_RECORD}' >game.txt; shadow-companion import game.txt".replace("\n", "\\n"))
    assert owner.types("shadow-companion export --all games >/dev/null; ls games").count(".txt") == 2
    assert owner.machine.run(f"find {DATA} ! -user shadow-companion") == ""
    found = owner.machine.attempt("shadow-companion doctor", "pi")[1]
    (owner.machine.folder / "doctor.txt").write_text(found)
    assert [line.split()[1] for line in found.splitlines() if line.startswith(("Buttons", "Storage"))] == [
        "ok"
    ] * 2


@step
def uninstall(owner):
    owner.types("cd companion && sudo hardware/pi/install.sh --uninstall")
    left = owner.machine.run("find /etc /opt /usr/local /var/lib -name '*shadow-companion*' -prune")
    assert left == "/var/lib/shadow-companion", left
    reboot(owner.machine)  # which also lifts the mask on the service
    assert owner.machine.run("systemctl show --value -p LoadState shadow-companion") == "not-found"
    owner.machine.run(f"ls {DATA}/journal.sqlite3")


@step
def an_update_over_the_first_release(owner):
    machine, twin = owner.machine, owner.twin
    machine.run("rm -rf /var/lib/shadow-companion")
    bring_clone(owner, "release", RELEASE)
    # Its own check would refuse this processor.
    owner.types("cd release && sed -i 's/problem=$(unsupported)/problem=/' hardware/pi/install.sh")
    owner.installs("release")
    machine.run("install -d -o shadow-companion /var/lib/shadow-companion")
    machine.run(f"printf '{twin.folder.journal.current.record}' >/tmp/game.txt".replace("\n", "\\n"))
    owner.types("cd / && sudo -H -u shadow-companion shadow-companion import /tmp/game.txt")
    reboot(machine)
    machine.run(f"until [ -e {DATA}/journal.sqlite3-wal ]; do sleep 2; done")
    owner.installs("companion")
    twin.shell.go_home()
    owner.sees_the_twins_screen("14-updated")
    assert owner.acts() == twin.lines
