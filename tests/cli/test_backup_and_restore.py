"""`backup` and `restore`, as a script would use them."""

from pathlib import Path

import pytest

from companion.cli import main
from companion.storage.folder import DataFolder
from companion.storage.names import JOURNAL, LESSONS
from tests.storage.backups import fill, held_by
from tests.storage.evening import contents

FIRST = "out/2026/shadow-companion-backup-1.zip"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fill(Path("data"), 3, "小明")
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_a_backup_beside_the_running_app_says_what_it_holds_and_is_restored_elsewhere(run):
    holds = "It holds 3 games, the settings and 1 picture.\n"
    with DataFolder(Path("data")):
        assert run("backup out/2026 --data-dir data") == (0, f"Saved as {FIRST}. {holds}", "")
        assert "backup-2.zip" in run("backup out/2026 --data-dir data")[1]
        status, _, error = run(f"restore {FIRST} --data-dir data")
        assert (status, "already running" in error) == (1, True)
    assert run(f"restore {FIRST} --data-dir new") == (0, f"Restored {FIRST}. {holds}", "")
    assert held_by(Path("new")) == held_by(Path("data"))
    assert "kept as new/replaced/before-restore-1.zip" in run(f"restore {FIRST} --data-dir new")[1]


def test_a_backup_that_lacks_something_fails_and_says_so_again_when_it_is_restored(run):
    journal = Path("data", JOURNAL)
    journal.write_bytes(journal.read_bytes().replace(b"SH 2 2 ", b"SH 2 ? "))
    Path("data", LESSONS).write_bytes(b"junk")
    status, out, error = run("backup out/2026 --data-dir data")
    assert (status, out.startswith("Saved only in part")) == (1, True)
    assert error.endswith("any acts that the journal has lost and the taught dice.\n")
    assert run(f"restore {FIRST} --data-dir new")[::2] == (0, error)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("backup out --data-dir typo", "no data folder at typo"),
        ("backup data/settings.json --data-dir data", "cannot save a backup"),
        ("restore lost.zip --data-dir new", "No such file"),
        ("restore data --data-dir data", "Is a directory"),
        ("restore data/settings.json --data-dir data", "Nothing was changed"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(run, tmp_path, line, words):
    before = contents(tmp_path)
    status, out, error = run(line)
    assert (status, out, error.count("\n"), words in error) == (1, "", 1, True)
    assert (contents(tmp_path), [path.name for path in tmp_path.iterdir()]) == (before, ["data"])
