"""What scripts may rely on. A release only ever adds to these lists."""

import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli import main
from companion.cli.arguments import parse

WINDOW = "--lang zh --size 1280x720 --fullscreen --rotate 90 --share 127.0.0.1:8770"
PROMISED = [
    f"play --camera none --lights none {WINDOW}",
    f"demo {WINDOW}",
    "read --json --annotate out a.jpg b.jpg",
    "watch --json clip.mp4",
    "teach folder",
    "replay --json a.txt b.txt",
    "import a.txt",
    "export",
    "export --game 1",
    "export --list",
    "export --all out",
    "backup out",
    "restore backup.zip",
    "backup out",
    "restore backup.zip",
    "doctor",
]


@pytest.mark.parametrize("line", PROMISED)
def test_each_verb_takes_its_flags_and_a_data_folder(line):
    args = parse([*line.split(), "--data-dir", "elsewhere"])
    assert (args.verb, args.data_dir) == (line.split()[0], Path("elsewhere"))


@pytest.mark.parametrize("line", PROMISED)
def test_the_manual_names_each_verb_and_flag(line):
    manual = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")
    verb, *words = line.split()
    assert [
        word for word in [verb, *(w for w in words if w.startswith("--"))] if f"`{word}" not in manual
    ] == []


def test_play_is_the_default():
    assert (parse([]).verb, parse(["--camera", "pi"]).camera, parse(["--rotate"]).rotate) == (
        "play",
        "pi",
        90,
    )


@pytest.mark.parametrize("line", ["fly", "read", "play --size big", "play --size 1x1", "watch --jso a"])
def test_a_wrong_command_gets_one_line(line, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert capsys.readouterr().err.count("\n") == 1


def test_only_play_and_demo_load_kivy():
    verbs = "read, watch, teach, replay, import_record, export_record, backup, restore, doctor"
    script = f"from companion.cli import {verbs}; import sys; sys.exit('kivy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
