"""The Pi installer, against a scratch root."""

import configparser
import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from companion.devices.ports import ARDUINO_VENDORS, NANO_ADAPTERS

HARDWARE = Path(__file__).parents[2] / "hardware"
FILES = HARDWARE / "pi/files"
SESSION = FILES / "opt/shadow-companion/session"
UNIT = "shadow-companion.service"
SYSTEM_UNITS = Path("/lib/systemd/system")


def put(path, text, mode=0o644):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "scratch root"
    put(root / "etc/os-release", "VERSION_CODENAME=bookworm\n")
    put(root / "proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.5\0")
    units = root / "usr/lib/systemd/system"
    units.mkdir(parents=True)
    (root / "lib").symlink_to("usr/lib")
    for target in SYSTEM_UNITS.glob("*.target"):
        shutil.copy(target, units, follow_symlinks=False)
    return root


def installer(root, *flags):
    command = [HARDWARE / "pi/install.sh", "--root", root, *flags]
    return subprocess.run(command, capture_output=True, text=True)


def install(root, *flags):
    ran = installer(root, *flags)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def systemctl(root, *words):
    return subprocess.run(
        ["systemctl", f"--root={root}", *words], capture_output=True, text=True
    ).stdout.strip()


def contents(root):
    return {
        str(path.relative_to(root)): path.readlink() if path.is_symlink() else path.read_bytes()
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def test_the_scripts_pass_shellcheck():
    ran = subprocess.run(
        ["shellcheck", *SESSION.parent.iterdir(), *HARDWARE.rglob("*.sh"), HARDWARE / "pi/image/init"],
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stdout) == (0, "")


def test_the_pi_boots_into_the_game_as_a_user_with_the_devices_groups(root):
    install(root)
    assert systemctl(root, "is-enabled", UNIT) == "enabled"
    assert systemctl(root, "get-default") == "multi-user.target"
    assert re.search(r"^shadow-companion:x:[1-9].*nologin$", (root / "etc/passwd").read_text(), re.M)
    groups = re.findall(r"^(\w+):.*:shadow-companion$", (root / "etc/group").read_text(), re.M)
    assert set(groups) == {"audio", "dialout", "gpio", "input", "render", "video"}
    assert os.access(root / "opt/shadow-companion/session", os.X_OK)


def test_systemd_finds_no_fault_in_the_service(root):
    install(root)
    for program in ("xinit", "chvt"):  # which apt would have installed
        put(root / "usr/bin" / program, "", 0o755)
    command = ["systemd-analyze", "verify", f"--root={root}", "--recursive-errors=no", "--man=no", UNIT]
    command.append("shadow-companion-country@GB.service")
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


POLKIT = """
const polkit = {Result: {YES: "yes"}, addRule: rule => { polkit.rule = rule; }};
eval(require("fs").readFileSync(process.argv[1], "utf8"));
for (const [user, id, verb, unit] of JSON.parse(process.argv[2])) {
    const action = {id: "org.freedesktop." + id, lookup: key => ({verb, unit})[key]};
    console.log(polkit.rule(action, {user}) || "no");
}
"""


def test_the_game_is_granted_what_it_needs_and_no_more():
    game, units, country = "shadow-companion", "systemd1.manage-units", "shadow-companion-country@{}.service"
    granted = [(game, "NetworkManager.network-control"), (game, units, "start", country.format("GB"))]
    refused = [
        ("pi", "NetworkManager.network-control"),
        ("pi", units, "start", country.format("GB")),
        (game, "NetworkManager.wifi.share.open"),
        (game, "NetworkManager.settings.modify.global-dns"),
        (game, units, "set-property", country.format("GB")),
        (game, units, "start", country.format("GBR")),
        (game, units, "start", "ssh.service"),
        (game, units),
    ]
    rules = FILES / "etc/polkit-1/rules.d/70-shadow-companion.rules"
    answers = subprocess.check_output(["node", "-e", POLKIT, rules, json.dumps(granted + refused)], text=True)
    assert answers.split() == ["yes"] * len(granted) + ["no"] * len(refused)


def test_a_second_run_changes_nothing(root):
    install(root, "--rotate", "270")
    first = contents(root)
    install(root, "--rotate", "270")
    install(root)
    assert contents(root) == first


def test_it_takes_the_place_of_an_update_from_a_stick(root):
    put(root / "var/lib/shadow-companion/releases/current", "")
    put(root / "var/lib/shadow-companion/game", "precious")
    install(root)
    assert [path.name for path in (root / "var/lib/shadow-companion").iterdir()] == ["game"]


def test_an_image_suits_either_pi_and_leaves_the_builders_own_system_alone(root):
    said = install(root, "--image")
    assert re.findall(r"python3-rpi\S+|udevadm|daemon-reload", said) == ["python3-rpi-lgpio"]
    assert systemctl(root, "is-enabled", UNIT) == "enabled"


def test_a_new_rotation_keeps_the_other_settings(root):
    defaults = root / "etc/default/shadow-companion"
    put(defaults, 'FLAGS="--lang zh"\nROTATE=90\n')
    install(root, "--rotate", "180")
    assert defaults.read_text() == 'FLAGS="--lang zh"\nROTATE=180\n'


@pytest.mark.parametrize("flags", [(), ("--uninstall",)])
def test_a_dry_run_prints_its_steps_and_changes_nothing(root, flags):
    if flags:
        install(root)
    before = contents(root)
    assert UNIT in install(root, "--dry-run", *flags)
    assert contents(root) == before


def test_uninstalling_brings_the_desktop_back_and_keeps_the_games(root):
    install(root)
    install(root)
    put(root / "var/lib/shadow-companion/game", "precious")
    install(root, "--uninstall")
    install(root, "--uninstall")
    assert systemctl(root, "get-default") == "graphical.target"
    assert [name for name in contents(root) if "shadow-companion" in name] == [
        "var/lib/shadow-companion/game"
    ]


@pytest.mark.parametrize(
    ("model", "installed", "package"),
    [
        ("4 Model B", "vim", "python3-rpi.gpio"),
        ("4 Model B", "python3-rpi-lgpio", "python3-rpi-lgpio"),
        ("5 Model B", "python3-rpi.gpio", "python3-rpi-lgpio"),
    ],
)
def test_each_pi_gets_one_gpio_library_that_works_on_it(root, model, installed, package):
    put(root / "etc/os-release", "VERSION_CODENAME=trixie\n")
    put(root / "proc/device-tree/model", f"Raspberry Pi {model}\0")
    status = f"Package: {installed}\nStatus: install ok installed\nVersion: 1\nArchitecture: all\n"
    put(root / "var/lib/dpkg/status", status)
    assert re.findall(r"python3-rpi\S+", install(root)) == [package]


@pytest.mark.parametrize("flags", [["--rotate", "45"], ["--rotate"], ["--what"], ["--rotate", "90/e date"]])
def test_a_wrong_flag_gets_one_line_and_changes_nothing(root, flags):
    before, ran = contents(root), installer(root, *flags)
    assert (ran.returncode, ran.stderr.count("\n"), contents(root)) == (1, 1, before)


def test_an_older_system_is_refused(root):
    put(root / "etc/os-release", "VERSION_CODENAME=bullseye\n")
    assert "Bookworm or Trixie, not bullseye" in installer(root).stderr
    assert not (root / "opt").exists()


def test_the_journal_outlasts_a_reboot_and_is_capped(root):
    pi_os = root / "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf"
    put(pi_os, "[Journal]\nStorage=volatile\n")
    install(root)
    command = ["systemd-analyze", "cat-config", f"--root={root}", "systemd/journald.conf"]
    settings = re.findall(r"^(\w+)=(.*)", subprocess.check_output(command, text=True), re.M)
    assert ("Storage", "volatile") in settings
    assert dict(settings) == {"Storage": "persistent", "SystemMaxUse": "32M"}


def test_every_package_that_the_app_needs_is_pinned_to_a_version_that_it_allows():
    lines = (HARDWARE / "pi/wheels.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    (setup := configparser.ConfigParser()).read(HARDWARE.parent / "setup.cfg")
    for wanted in map(Requirement, [*setup["options"]["install_requires"].split(), "setuptools"]):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier


def test_udev_knows_the_same_adapters_as_the_app():
    rules = (FILES / "etc/udev/rules.d/70-shadow-companion.rules").read_text()
    matches = re.findall(r'idVendor}=="(.*?)"(?:, ATTRS{idProduct}=="(.*?)")?', rules)
    known = {
        (vendor, product)
        for vendors, products in matches
        for vendor in vendors.split("|")
        for product in products.split("|")
    }
    adapters = {(f"{vendor:04x}", f"{product:04x}") for vendor, product in NANO_ADAPTERS}
    assert known == adapters | {(f"{vendor:04x}", "") for vendor in ARDUINO_VENDORS}


def test_a_screen_that_x_does_not_know_ends_the_app_and_one_that_goes_off_does_not(tmp_path):
    """The script's `sleep` changes the screens, and notes each look that the app outlived."""
    put(tmp_path / "card1-HDMI-A-1/status", "connected\n")
    put(tmp_path / "card0-DSI-1/status", "disconnected\n")
    steps = """#!/bin/sh
    cd "$CARDS"; echo >>looks
    case $(wc -l <looks) in
        1) echo disconnected >card1-HDMI-A-1/status ;;
        2) echo connected >card1-HDMI-A-1/status ;;
        3) echo connected >card0-DSI-1/status ;;
        4) exit 1 ;;
    esac"""
    put(tmp_path / "sleep", steps, 0o755)
    environment = {"PATH": f"{tmp_path}:{os.defpath}", "CARDS": str(tmp_path)}
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as app:
        subprocess.run([SESSION.with_name("screens"), "follow", str(app.pid)], env=environment, check=True)
    assert ((tmp_path / "looks").read_text(), app.returncode) == ("\n" * 3, -signal.SIGTERM)
