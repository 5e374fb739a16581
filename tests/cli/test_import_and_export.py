import errno
import os
import subprocess
import sys

import pytest

from companion.cli import main
from companion.storage.database import Database
from companion.storage.folder import DataFolder
from companion.storage.game import Entry
from companion.storage.names import JOURNAL
from companion.storage.record import parse_record, write_record
from tests.rules.simulation import random_game
from tests.stats.past_games import counted
from tests.storage.children import hooked, run_hooked
from tests.storage.evening import contents

RECORD = """players 小明:red "Bo B" Cy Di
board cabin gate church cemetery woods altar
roll 4 2
draw holy-robe
end
"""


@pytest.fixture
def companion(tmp_path, capsys):
    def run(verb, record=None, *, flags=()):
        if record is not None:
            (tmp_path / "game.txt").write_bytes(record if isinstance(record, bytes) else record.encode())
        files = [tmp_path / "game.txt"] if verb == "import" else []
        status = main([verb, *map(str, ["--data-dir", tmp_path / "data", *files, *flags])])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_game_goes_in_and_comes_out_the_same(companion, seed):
    game = random_game(seed)
    record = write_record(game.setup, game.acts)
    assert companion("import", record)[0] == 0
    assert companion("export") == (0, record, "")


def test_an_import_archives_the_old_game_and_can_be_undone_line_by_line(companion, tmp_path):
    companion("import", RECORD.encode("utf-8-sig"))
    assert "archived" in companion("import", RECORD.replace("Cy", "Cleo"))[1]
    with DataFolder(tmp_path / "data") as folder:
        folder.journal.undo()
        assert folder.journal.current.lines == ["roll 4 2", "draw holy-robe"]
        assert parse_record(folder.journal.load(1).record) == parse_record(RECORD)


@pytest.mark.parametrize("record", [RECORD + "attack Cy\n", "", b"\x89PNG\0\0\xff", RECORD[:20], None])
def test_a_refused_import_says_why_in_one_line_and_changes_nothing(companion, tmp_path, record):
    assert companion("import", record)[0] == 1
    assert not (tmp_path / "data").exists()
    companion("import", RECORD)
    (tmp_path / "game.txt").unlink()
    before = contents(tmp_path / "data")
    status, out, error = companion("import", record)
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert "game.txt" in error
    assert contents(tmp_path / "data") == before


def test_while_the_app_runs_export_works_and_import_is_refused(companion, tmp_path):
    companion("import", RECORD)
    with DataFolder(tmp_path / "data") as folder:
        folder.journal.append(Entry("roll 4 4"))
        exported = subprocess.run(
            [sys.executable, "-m", "companion", "export", "--data-dir", folder.path],
            capture_output=True,
            env=os.environ | {"PYTHONIOENCODING": "ascii"},
        )
        assert (exported.stdout.decode(), exported.stderr) == (folder.journal.current.record, b"")
        status, _, error = companion("import", RECORD)
        assert (status, "already running" in error) == (1, True)


def test_export_with_no_game_says_so_and_creates_nothing(companion, tmp_path):
    status, out, error = companion("export")
    assert (status, out, "no game" in error) == (1, "", True)
    assert not (tmp_path / "data").exists()


def test_export_gives_what_is_whole_of_a_damaged_journal_and_import_mends_it(companion, tmp_path):
    companion("import", RECORD)
    whole, journal = companion("export")[1], tmp_path / "data" / JOURNAL
    journal.write_bytes(bytes(50) + journal.read_bytes()[50:])
    status, out, error = companion("export")
    assert (status, out, "damaged" in error) == (0, whole, True)
    status, _, error = companion("import", RECORD)
    assert (status, "damaged" in error) == (0, True)


@pytest.fixture
def three_games(companion):
    """Their records. The second is finished."""
    finished = RECORD + "reveal Di emi\nleave 小明 vampire\nleave Cy werewolf\n"
    records = []
    for record in (RECORD, finished, RECORD.replace("Cy", "Cleo")):
        companion("import", record)
        records.append(companion("export")[1])
    return records


def test_any_stored_game_is_listed_and_exported_beside_the_running_app(companion, three_games, tmp_path):
    with DataFolder(tmp_path / "data"):
        assert [companion("export", flags=["--game", n])[1] for n in (1, 2, 3)] == three_games
        listed = [line.split("  ") for line in companion("export", flags=["--list"])[1].splitlines()]
    assert [(number, standing) for number, _, standing in listed] == [
        ("1", "小明, Bo B, Cy, Di: not finished, in turn 2"),
        ("2", "小明, Bo B, Cy, Di: won by Di"),
        ("3", "小明, Bo B, Cleo, Di: not finished, in turn 2"),
    ]


def test_a_game_that_is_stored_already_becomes_current_and_counts_once(companion, three_games, tmp_path):
    for number in (2, 4, 4):
        assert f"stored already, as game {number}." in companion("import", three_games[1])[1]
        assert companion("export")[1] == three_games[1]
    assert [line[0] for line in companion("export", flags=["--list"])[1].splitlines()] == ["1", "3", "4"]
    assert "It holds 3 games" in companion("backup", flags=[tmp_path])[1]
    with DataFolder(tmp_path / "data") as folder:
        assert [player.wins.total() for player in counted(folder).standings()] == [1, 0, 0]


def test_export_sees_one_moment_of_a_game_that_is_being_played(companion, three_games, tmp_path, monkeypatch):
    def play_between_queries(stored, *query, real=Database._rows):
        if stored is not folder.journal._database:
            folder.journal.append(Entry("set Di damage 1"))
        return real(stored, *query)

    with DataFolder(tmp_path / "data") as folder:
        monkeypatch.setattr(Database, "_rows", play_between_queries)
        for flags in ([], ["--game", 2], ["--list"], ["--all", tmp_path]):
            assert companion("export", flags=flags)[::2] == (0, "")


@pytest.mark.parametrize("number", [0, -1, 4, 10**30])
def test_a_game_that_does_not_exist_gets_one_line(companion, three_games, number):
    status, out, error = companion("export", flags=["--game", number])
    assert (status, out, error.count("\n"), "from 1 to 3" in error) == (1, "", 1, True)


def test_all_games_are_saved_and_no_other_file_is_overwritten(companion, three_games, tmp_path):
    folder, stored = tmp_path / "games" / "2026", contents(tmp_path / "data")
    assert companion("export", flags=["--all", folder])[::2] == (0, "")
    assert [path.read_text("utf-8") for path in sorted(folder.iterdir())] == three_games
    (folder / "game-0002.txt").write_text("my notes")
    assert "game-0002.txt holds something else" in companion("export", flags=["--all", folder])[2]
    companion("export", flags=["--all", folder])
    assert (folder / "game-0002.txt").read_text() == "my notes"
    assert (folder / "game-0002-2.txt").read_text("utf-8") == three_games[1]
    assert (len(list(folder.iterdir())), contents(tmp_path / "data")) == (4, stored)
    status, _, error = companion("export", flags=["--all", folder / "game-0001.txt"])
    assert (status, "cannot save" in error) == (1, True)


def test_earlier_games_come_out_of_a_damaged_journal_too(companion, three_games, tmp_path):
    journal = tmp_path / "data" / JOURNAL
    journal.write_bytes(journal.read_bytes().replace(b"SH 1 3 ", b"SH 1 ? "))
    status, out, error = companion("export", flags=["--game", 1])
    assert (status, out + "end\n", "damaged" in error) == (0, three_games[0], True)
    assert companion("export", flags=["--list"])[1].count("\n") == 3


@pytest.mark.parametrize("redirect", [">&-", ">/dev/full"])
def test_export_with_nowhere_to_print_says_so_in_one_line(companion, tmp_path, redirect):
    companion("import", RECORD)
    script = f'PYTHONUNBUFFERED= "$0" -m companion export --data-dir "$1" {redirect}'
    done = subprocess.run(["sh", "-c", script, sys.executable, tmp_path / "data"], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


def import_onto_a_full_disk(scratch):
    sys.stderr = sys.stdout
    with hooked(lambda call, *_: errno.ENOSPC if call == "write" else 0):
        print(main(["import", "--data-dir", str(scratch / "data"), str(scratch / "game.txt")]))


def test_an_import_that_cannot_be_saved_fails_and_leaves_the_old_game(companion, tmp_path):
    companion("import", RECORD)
    before = companion("export")
    (tmp_path / "game.txt").write_text(RECORD.replace("Cy", "Cleo"), encoding="utf-8")
    error, status = run_hooked(import_onto_a_full_disk, tmp_path).splitlines()
    assert (status, "cannot save" in error) == ("1", True)
    assert companion("export") == before
