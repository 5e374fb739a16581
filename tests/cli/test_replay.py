import json
import subprocess
import sys

import pytest

from companion.cli import main
from tests.rules.script import AIM, kill, text


@pytest.fixture
def saved(tmp_path):
    def save(name, script):
        (tmp_path / name).write_text(text(script, players=4), encoding="utf-8")
        return str(tmp_path / name)

    return save


def replay_json(capsys, *files):
    status = main(["replay", "--json", *files])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_gives_the_standing(saved, capsys):
    file = saved("a.txt", f"set Ann equipment talisman chainsaw; reveal Bo emi; {AIM}; roll 6 1; end")
    status, [standing] = replay_json(capsys, file)
    assert (status, standing["file"], standing["turn"], standing["winners"]) == (0, file, "Bo", None)
    keys = "name", "alive", "damage", "area", "equipment", "character"
    assert standing["players"][:3] == [
        dict(zip(keys, values, strict=True))
        for values in (
            ("Ann", True, 0, "cabin", ["chainsaw", "talisman"], None),
            ("Bo", True, 6, "gate", [], "emi"),
            ("Cy", True, 0, None, [], None),
        )
    ]


def test_a_bad_file_does_not_stop_the_others(saved, tmp_path, capsys):
    bad = saved("bad.txt", "go cabin; attack Cy")
    won = saved("won.txt", f"{kill('Bo', 'unknown')}; {kill('Cy', 'vampire')}; reveal Di emi")
    status, [refusal, missing, folder, result] = replay_json(capsys, bad, f"{bad}.gone", str(tmp_path), won)
    assert status == 1
    assert refusal == {"file": bad, "error": "Cy is out of Ann's range", "line": 5}
    assert all("cannot be read" in unread["error"] and unread["line"] is None for unread in (missing, folder))
    assert result["winners"] == ["Di"]


def test_a_side_wins_though_none_of_its_cards_is_turned(saved, capsys):
    assert main(["replay", saved("won.txt", f"{kill('Bo', 'unknown')}; {kill('Cy', 'vampire')}")]) == 0
    assert capsys.readouterr().out.splitlines()[0].endswith("won.txt: The Hunters win")


def test_without_json_errors_are_one_line_on_stderr(saved, capsys):
    bad = saved("bad.txt", "end")
    assert main(["replay", bad, saved("good.txt", "go church; draw talisman")]) == 1
    out, err = capsys.readouterr()
    assert err == f"shadow-companion: {bad}: line 4: Ann must move first\n"
    assert "  Ann: 0 damage, Church, Talisman\n" in out


def test_replay_loads_neither_opencv_nor_kivy(saved):
    code = (
        "import sys, companion.cli; companion.cli.main(sys.argv[1:]); print({'cv2', 'kivy'} & {*sys.modules})"
    )
    run = subprocess.run(
        [sys.executable, "-c", code, "replay", saved("a.txt", "")], capture_output=True, check=True
    )
    assert run.stdout.splitlines()[-1] == b"set()"
