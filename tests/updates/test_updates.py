"""An update from a stick, from the first tap to the version that is kept or undone."""

import errno
import io
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from companion.appliance import releases as releasing
from companion.appliance.releases import CURRENT, ON_TRIAL, Releases
from companion.appliance.update_file import UpdateError, UpdateFile
from companion.appliance.update_jobs import folder_to_play_in
from companion.rules import Area, EndTurn
from companion.storage.errors import NewerFormatError
from companion.storage.folder import DataFolder
from companion.table.command import Command
from tests.gallery.staging import stage
from tests.ui.harness import App
from tests.updates.making import SMALL_APP, plug_in, take_updates, write_update

from companion.ui.screens.devices import start_news  # isort: skip

NAME, PLAYED = "a.update", ["go altar"]


@pytest.fixture(autouse=True)
def alarms(monkeypatch):
    """Nor do the tests wait for all of this computer's disks."""
    monkeypatch.setattr(os, "sync", lambda: None)
    monkeypatch.setattr(signal, "alarm", (seconds := []).append)
    return seconds


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return write_update(tmp_path / "stick" / NAME).parent


@contextmanager
def started(home):
    """As the session does it. `app.release` is what would run, and `app.events` what it asks for."""
    release = (releases := Releases(home / "releases")).choose()
    with folder_to_play_in(home / "games", releases) as folder:
        in_use = folder.path
    with App(in_use) as app:
        app.release, app.events = release, []
        app.releases = take_updates(app, home / "releases", home / "games")
        app.shell.quit = lambda: app.events.append("quit")
        if not app.table.has_match:
            stage(app, *PLAYED)
        app.shell.go_home()
        start_news.tell_of_start(app.shell, then=lambda: app.events.append("share"))
        yield app


def choose(app, stick, name=NAME):
    plug_in(app, stick)
    for key in ("again", name):
        app.tap(key)
        app.wait()


def update(home, stick):
    with started(home) as app:
        choose(app, stick)
        assert app.shows("Update to version 9.0")
        app.tap("yes")
        app.wait()
        assert app.events == ["share", "quit"]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_update_is_kept_by_a_tap_and_leaves_a_backup(home, stick, alarms):
    on_stick = contents(stick)
    update(home, stick)
    with started(home) as app:
        app.shell.command(Command.BACK)
        assert (app.events, alarms) == ([], [300])  # no phone can play yet
        app.tap("keep")
        assert (app.events, alarms) == (["share"], [300, 0])
        kept = app.release
    with started(home) as app:
        assert (app.release, app.lines, app.shows("undone")) == (kept, PLAYED, False)
        app.tap("menu", "gear", "download", "history")
        app.wait()
        app.tap(("before-update.zip", False))
        app.wait()
        assert app.shows("Restore this backup?")
    assert contents(stick) == on_stick
    assert {path.name for path in home.iterdir()} == {"games", "releases"}


def test_one_that_spoils_the_games_and_dies_gives_way_to_the_one_before(home, stick):
    update(home, stick)
    with started(home) as app:
        app.tap("keep")
        good = app.release
    update(home, stick)
    before = contents(home / "games")
    assert Releases(home / "releases").choose() not in (None, good)
    (home / "games/journal.sqlite3").write_text("a later format")
    assert Releases(home / "releases").choose() == good
    assert contents(home / "games") == before
    assert (home / "games.failed-update/journal.sqlite3").read_text() == "a later format"
    for told in (True, False):
        with started(home) as app:
            assert (app.shows("The update was undone"), app.lines) == (told, PLAYED)


@pytest.mark.parametrize("end", [lambda app: app.tap("undo-update"), lambda app: app.shell.go_home()])
def test_nothing_is_played_on_a_version_that_is_not_kept(home, stick, end):
    update(home, stick)
    with started(home) as app:
        end(app)
        assert app.events == ["quit"]
    assert Releases(home / "releases").choose() is None


def test_the_session_runs_the_update_with_a_time_limit_unless_it_has_been_damaged(home, stick):
    def session():
        command = [sys.executable, "-P", "-m", releasing.__name__, "--version"]
        return subprocess.check_output(command, env=os.environ | {"HOME": str(home)}, text=True).strip()

    main = b"import signal, sys; print(sys.argv[1], signal.alarm(0) > 200)"
    write_update(stick / NAME, files=SMALL_APP | {"companion/__main__.py": main})
    update(home, stick)
    assert session() == "--version True"
    Releases(home / "releases").keep()
    assert session() == "--version False"
    (home / "releases" / CURRENT / "companion/__init__.py").write_text("rot")
    assert session().startswith("shadow-companion ")


def save_as_a_later_version(games):
    with closing(sqlite3.connect(games / "journal.sqlite3")) as journal:
        journal.execute("PRAGMA user_version = 99")


def test_games_that_only_a_damaged_update_can_open_wait_untouched_for_it_to_be_taken_again(home, stick):
    def saved_games():
        return {name: content for name, content in contents(home / "games").items() if name.suffix != ".log"}

    update(home, stick)
    with started(home) as app:
        app.tap("keep")
    save_as_a_later_version(home / "games")
    (home / "releases" / CURRENT / "companion/__init__.py").write_text("rot")
    before = saved_games()
    with started(home) as app:
        assert (app.release, app.shows("install it again")) == (None, True)
        app.tap("yes", EndTurn())
        assert (app.lines, app.folder.fault) == ([*PLAYED, "end"], None)
        choose(app, stick)
        app.tap("yes")
        app.wait()
    assert saved_games() == before
    assert releasing.is_whole(Releases(home / "releases").choose())
    (home / "games/journal.sqlite3").write_text("spoilt on trial")
    Releases(home / "releases").choose()
    assert saved_games() == before


def test_an_update_that_is_too_old_for_the_games_ends_and_so_is_undone(home, stick):
    update(home, stick)
    save_as_a_later_version(home / "games")
    with pytest.raises(NewerFormatError), started(home):
        pass
    assert Releases(home / "releases").choose() is None


def test_a_power_cut_at_any_step_leaves_a_whole_version_and_the_games(home, stick, tmp_path, monkeypatch):
    cuts, copying = [], []

    def cut_before(step):
        def cut(*args, **options):
            if not copying:
                copying.append(True)
                cuts.append(shutil.copytree(home, tmp_path / f"cut-{len(cuts)}", symlinks=True))
                copying.clear()
            return step(*args, **options)

        return cut

    releases = Releases(home / "releases")
    update(home, stick)
    releases.choose()
    releases.keep()
    with monkeypatch.context() as patch:
        for name in ("mkdir", "rmdir", "replace", "symlink", "unlink", "sync"):
            patch.setattr(os, name, cut_before(getattr(os, name)))
        update(home, stick)
        releases.choose()
        releases.keep()
        update(home, stick)
        releases.choose()
        (home / "games/journal.sqlite3").write_text("a later format")
        releases.choose()
    assert len(cuts) > 50
    for cut in cuts:
        shutil.rmtree(home)
        cut.rename(home)
        assert releasing.is_whole(releases.choose())
        if releases.has(ON_TRIAL):
            assert releasing.is_whole(releases.choose())
        with DataFolder(home / "games") as folder:
            assert (folder.journal.current.lines, folder.notices) == (PLAYED, [])


def refused(app, home, words):
    """And play goes on, and is saved."""
    assert app.shows(words), app.texts()
    assert app.shows("Nothing was changed.")
    app.shell.go_home()
    app.tap("undo", Area.GATE)
    assert (app.lines, app.folder.fault, app.events) == (["go gate"], None, ["share"])
    assert [
        path for path in home.rglob("*") if "releases" in path.parts[:-1] or "e-update" in path.suffix
    ] == []


FOREIGN, DAMAGED = "not an update of the companion", "This update is damaged"


@pytest.mark.parametrize(
    ("made", "words"),
    [
        ({"name": "another-app"}, FOREIGN),
        ({"files": {"companion/__init__.py": b""}}, FOREIGN),
        *(
            ({"files": SMALL_APP | {path: b""}}, FOREIGN)
            for path in ("../x", "/tmp/x", "companion/../../x", "companion//x", "sitecustomize.py", "games/x")
        ),
        ({"version": "[b]9"}, FOREIGN),
        ({"version": "nine"}, DAMAGED),
        ({"tampered": {"companion/__main__.py": b"other"}}, DAMAGED),
        ({"tampered": {"companion/__main__.py": None}}, DAMAGED),
        ({"tampered": {"companion/more.py": b""}}, DAMAGED),
        ({"about": "Requires-Dist: numpy>=99"}, "needs numpy>=99"),
        ({"about": "Requires-Dist: absent-library"}, "needs absent-library"),
        ({"about": "Requires-Python: >=4"}, "needs Python>=4"),
    ],
)
def test_a_wrong_file_is_refused_for_its_cause(tmp_path, made, words):
    with write_update(tmp_path / NAME, **made).open("rb") as file, pytest.raises(UpdateError, match=words):
        list(UpdateFile(file).files(lambda _done: None))


def test_a_file_with_any_byte_changed_or_cut_off_is_refused_or_gives_the_same(tmp_path):
    def read(content):
        try:
            return dict(UpdateFile(io.BytesIO(content)).files(lambda _done: None))
        except UpdateError:
            return None

    path = write_update(tmp_path / NAME, about='Requires-Dist: absent-library; extra == "dev"')
    whole = path.read_bytes()
    assert SMALL_APP.items() <= (files := read(whole)).items()
    for at in range(len(whole)):
        assert read(whole[:at]) is None
        assert read(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :]) in (None, files)


def test_a_damaged_file_is_refused_before_the_question(home, stick):
    (stick / "B (1).UPDATE").write_bytes((stick / NAME).read_bytes()[:-30])
    (stick / f"._{NAME}").touch()
    with started(home) as app:
        choose(app, stick, "B (1).UPDATE")
        assert app.keys() == ["back", "B (1).UPDATE", NAME]
        refused(app, home, DAMAGED)


def fail_with(number):
    def fail(*_args, **_options):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize(
    ("step", "number", "words"),
    [
        ("companion.appliance.update_file.checksum_of", errno.EIO, "The stick was pulled out"),
        ("pathlib.Path.write_bytes", errno.ENOSPC, "The device's own disk cannot take it"),
        ("os.symlink", errno.ENOSPC, "The device's own disk cannot take it"),
    ],
)
def test_a_stick_or_a_card_that_fails_half_way_changes_nothing(home, stick, monkeypatch, step, number, words):
    with started(home) as app:
        choose(app, stick)
        with monkeypatch.context() as patch:
            patch.setattr(step, fail_with(number))
            app.tap("yes")
            app.wait()
        refused(app, home, words)


@pytest.mark.parametrize(
    ("news", "words"), [("repaired", "repaired"), ("spare", "set aside"), ("memory", "forgotten")]
)
def test_a_damaged_card_is_told_of_and_the_game_starts(home, tmp_path, monkeypatch, news, words):
    monkeypatch.setattr(start_news, "CARD_NEWS", tmp_path / "news")
    start_news.CARD_NEWS.write_text(f"{news}\n")
    with started(home) as app:
        assert app.shows(words)
        app.tap("yes")
        assert app.screen.shows_the_game
