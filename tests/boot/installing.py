"""The installer on a running system, which has release 1.1.0 on it."""

import subprocess

from tests.boot.base import ROOT, run
from tests.boot.machine import INSTALL_S, until
from tests.boot.owner import DATA

PLAYED = ["roll 4 2", "end", "go gate"]


def bring_the_working_tree(owner):
    """As a tar file on a USB disk, since the machine has no network."""
    machine, path = owner.machine, owner.machine.folder / "companion.tar"
    commit = subprocess.check_output(["git", "stash", "create"], cwd=ROOT, text=True).strip() or "HEAD"
    run("git", "archive", "--output", path, commit, cwd=ROOT)
    machine.plug_in_disk("clone", path)
    machine.run("until [ -b /dev/sda ]; do sleep 1; done")
    owner.types("rm -rf companion; mkdir companion; sudo cat /dev/sda | tar -x -C companion")
    machine.pull_out("clone")


def an_update_over_the_last_release(owner):
    machine = owner.machine
    machine.insert_card(machine.folder.with_name("released.img"))
    machine.switch_on("modprobe.blacklist=virtio_gpu")  # so its game waits
    assert machine.run("shadow-companion --version").endswith(" 1.1.0")
    owner.writes_down(*PLAYED)
    owner.types("shadow-companion import game.txt")
    machine.run("modprobe virtio_gpu")
    until(lambda: len(machine.picture().getcolors(2**24)) > 1000, "its game")
    owner.photograph("released")
    bring_the_working_tree(owner)
    machine.run("pkill -STOP -f 'companion pla[y]'")  # emulated, it takes half the processor when idle
    said = owner.types("cd companion && sudo hardware/pi/install.sh", within_s=INSTALL_S)
    assert said.endswith("Reboot to start the game.")
    machine.run("until pgrep -f 'm companion pla[y]'; do sleep 5; done")
    owner.sees_the_twins_screen("installed-over-the-release")
    assert owner.acts() == PLAYED


def the_commands_from_a_private_home(owner):
    owner.writes_down("go woods")
    owner.types("shadow-companion import game.txt")
    owner.machine.run("systemctl stop shadow-companion")
    assert owner.types("shadow-companion export --all games >/dev/null; ls games").count(".txt") == 2
    assert owner.machine.run(f"find {DATA} ! -user shadow-companion") == ""
    found = owner.machine.attempt("shadow-companion doctor", "pi")[1]
    (owner.machine.folder / "doctor.txt").write_text(found)
    assert [line.split()[1] for line in found.splitlines() if line.startswith(("Buttons", "Storage"))] == [
        "ok"
    ] * 2


def a_panel_that_comes_late(owner):
    machine = owner.machine
    machine.run("sync")
    machine.switch_on("modprobe.blacklist=virtio_gpu")
    until(lambda: "No screen" in machine.run("journalctl -b -t shadow-companion"), "the service to wait")
    assert machine.attempt("pgrep Xorg || ls /run/card-was-chosen")[0] != 0
    machine.run("modprobe virtio_gpu")
    owner.sees_the_twins_screen("a-late-panel")
    machine.run("ls /run/card-was-chosen")


def uninstall(owner):
    owner.types("cd companion && sudo hardware/pi/install.sh --uninstall")
    left = owner.machine.run("find /etc /opt /usr/local /var/lib -name '*shadow-companion*' -prune")
    assert left == "/var/lib/shadow-companion", left
    assert owner.machine.run("systemctl show --value -p LoadState shadow-companion") == "not-found"
    owner.machine.run(f"ls {DATA}/journal.sqlite3")
