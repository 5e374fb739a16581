"""The installed command, with stand-ins for the app, sudo and systemctl."""

import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.hardware.test_installer import FILES, put

DATA = "/var/lib/shadow-companion/.local/share"
APP = 'echo "$(/usr/bin/id -un) ${XDG_DATA_HOME:-own} $(cat "$PRIVATE" 2>/dev/null || echo shut): $*"'


@pytest.fixture
def command(tmp_path):
    """The system's user `daemon` plays the game's user, and `nobody` the owner."""
    script = (FILES / "opt/shadow-companion/command").read_text()
    put(tmp_path / "opt/command", script.replace("user=$NAME", "user=daemon"), 0o755)
    put(tmp_path / "opt/venv/bin/shadow-companion", f"#!/bin/sh\n{APP}", 0o755)
    put(tmp_path / "home/game.txt", "readable", 0o600)
    put(tmp_path / "bin/sudo", '#!/bin/sh\nexec "$@"', 0o755)
    put(tmp_path / "bin/systemctl", '#!/bin/sh\n[ "$1" = --quiet ] || echo "$1"', 0o755)
    (tmp_path / "bin/shadow-companion").symlink_to(tmp_path / "opt/command")
    environment = {
        "PATH": f"{tmp_path}/bin:{os.defpath}",
        "PRIVATE": f"{tmp_path}/home/game.txt",
        "SUDO_USER": "nobody",
    }
    return lambda *words: subprocess.check_output(
        [tmp_path / "bin/shadow-companion", *words], env=environment, text=True
    ).splitlines()


@pytest.fixture
def tmp_path():
    """pytest's own is shut to other users."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)


@pytest.mark.skipif(os.geteuid() != 0, reason="it changes user")
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("export --all games", [f"nobody {DATA} readable: export --all games"]),
        ("--lang zh teach dice", [f"daemon {DATA} readable: --lang zh teach dice"]),
        ("backup out", [f"nobody {DATA} readable: backup out"]),
        ("restore a.zip", ["stop", f"daemon {DATA} readable: restore a.zip", "start"]),
        ("doctor", [f"daemon {DATA} shut: doctor"]),
        ("import game.txt", ["stop", f"daemon {DATA} readable: import game.txt", "start"]),
    ],
)
def test_it_acts_on_the_appliances_games(command, words, expected):
    assert command(*words.split()) == expected


@pytest.mark.parametrize(
    "words", ["", "replay import", "export --data-dir x", "import --data-dir=x a", "import --help"]
)
def test_anything_else_is_the_callers_own(command, words):
    assert command(*words.split()) == [f"{pwd.getpwuid(os.geteuid()).pw_name} own readable: {words}"]
