"""What the table is told when something goes wrong."""

import errno
import subprocess
import sys
from unittest.mock import Mock

import pytest
from kivy.base import ExceptionManager

from companion.errors import CompanionError
from companion.rules import Area, EndTurn
from companion.storage.database import Database
from companion.storage.game import Entry
from companion.storage.names import JOURNAL, LOG
from companion.storage.notices import DiskFault
from companion.table.asking import turn
from companion.ui.app import MOST_FAULTS, SafetyNet
from tests.gallery.staging import stage
from tests.ui.harness import App


def test_a_disk_that_is_not_saving_is_shown_until_it_is_back(app):
    stage(app)
    app.wait()
    app.folder.journal.fault = DiskFault.FULL
    app.wait()
    assert app.shows("Not saving: the disk is full")
    app.wait(3.1)
    assert not app.shows("Not saving")


def test_a_damaged_journal_is_reported_once(tmp_path):
    (tmp_path / JOURNAL).write_bytes(b"not a database" * 100)
    with App(tmp_path) as app:
        app.shell.go_home()
        app.wait()
        assert app.shows("The saved games were damaged")
        app.tap("yes")
        app.wait()
        assert app.shows("New game")


def test_a_stored_act_that_the_rules_refuse_loses_nothing(app):
    stage(app, "go church")
    app.folder.journal.append(Entry("attack Bo"), Entry("end"))
    app.table.resume()
    app.shell.go_home()
    app.wait()
    assert app.shows("The last 2 acts break the rules")
    journal = app.folder.journal
    assert (app.lines, journal.load(journal.archived()[0]).lines) == (
        ["go church"],
        ["go church", "attack Bo", "end"],
    )


def test_a_game_that_cannot_be_opened_does_not_stop_the_app(app):
    app.folder.journal.new_game("players Solo")
    app.table.resume()
    app.shell.go_home()
    app.wait()
    assert app.shows("cannot be opened")
    app.tap("yes", "people")
    assert app.shows("Who is playing?")


def test_a_fault_is_logged_and_returns_to_the_saved_game(app):
    stage(app)
    app.tap(Area.WOODS, "menu", "history")
    assert SafetyNet(app.shell).handle_exception(KeyError("a slip")) == ExceptionManager.PASS
    assert "a slip" in (app.folder.path / LOG).read_text()
    app.tap("yes", EndTurn())
    assert app.lines == ["go woods", "end"]


def test_a_game_that_cannot_be_shown_lets_the_app_start_and_can_be_undone(tmp_path, monkeypatch):
    with App(tmp_path) as app:
        stage(app, "go woods")
    offers = turn.turn_offers
    monkeypatch.setattr(turn, "turn_offers", lambda state: 1 / 0 if state.moment else offers(state))
    with App(tmp_path) as app:
        SafetyNet(app.shell).guard(app.shell.go_home)
        app.wait(1)
        app.tap("yes", "menu", "history", "undo")
        assert app.lines == []


def test_a_fault_in_every_frame_ends_the_app_with_one_line(app):
    stage(app)
    net = SafetyNet(app.shell)
    for _ in range(MOST_FAULTS - 1):
        net.handle_exception(KeyError())
    with pytest.raises(CompanionError, match="keeps failing"):
        net.handle_exception(KeyError())
    assert net.handle_exception(KeyboardInterrupt()) == ExceptionManager.RAISE


def test_the_shutdown_button_asks_before_it_loses_unsaved_acts(app, switched_off, monkeypatch):
    stage(app)
    monkeypatch.setattr(Database, "save", Mock(side_effect=OSError(errno.ENOSPC, "full")))
    app.tap(Area.WOODS)
    app.wait(0.2)
    app.press(22, 3)
    assert (switched_off, app.shows("The latest acts will be lost")) == ([], True)
    app.tap("yes")
    assert switched_off


LOCK_THE_JOURNAL = "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'r+b'), fcntl.LOCK_EX | fcntl.LOCK_NB)"


def test_the_doctor_screen_leaves_sqlites_lock_in_place(app):
    stage(app, "go church")
    app.tap("devices", "doctor", "again")
    assert app.shows("saved games: 1")
    other = subprocess.run(
        [sys.executable, "-c", LOCK_THE_JOURNAL, app.folder.path / JOURNAL], capture_output=True
    )
    assert b"BlockingIOError" in other.stderr
