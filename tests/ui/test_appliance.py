"""What an owner does without a terminal."""

import errno
import zipfile

import pytest

from companion import APPLIANCE_VARIABLE, i18n
from companion.devices import backlight, gpio
from companion.rules import Area, EndTurn
from companion.storage import files
from companion.storage.database import Database
from companion.table.report import version_of
from companion.table.stick_jobs import StickJobs
from companion.ui.screens.menu import Menu
from companion.ui.screens.switches import Switches
from companion.ui.shell import Shell
from tests.gallery.staging import stage
from tests.ui.harness import WINDOW, App, Touch

BACKUP = "shadow-companion-backup-1.zip"


def name_of(screen):
    return type(screen).__name__


def test_a_first_start_walks_through_each_device_once(tmp_path):
    with App(tmp_path) as app:
        app.speaker.step()
        app.shell.start_at(app.shell.exits.opening())
        app.tap("zh")
        visited = []
        for _ in range(3):
            app.tap("next")
            app.wait(0.2)
            app.tap("visit")
            visited.append(name_of(app.screen))
            app.tap("back")
        app.tap("next")
        assert visited == ["CameraSetup", "SoundScreen", "LightsScreen"]
        assert (name_of(app.screen), i18n.spoken(), app.table.settings.language) == ("FrontPage", "zh", "zh")
    with App(tmp_path) as app:
        assert name_of(app.shell.exits.opening()) == "FrontPage"


@pytest.mark.parametrize("taps", [["skip-all"], ["next"] * 4])
def test_its_steps_can_be_skipped_with_no_device_at_all(tmp_path, taps):
    with App(tmp_path, camera=None) as app:
        app.shell.start_at(app.shell.exits.opening())
        app.tap(*taps)
        assert (name_of(app.screen), app.table.settings.welcomed) == ("FrontPage", True)


def test_a_double_tap_turns_the_picture_once(app):
    app.shell.size = WINDOW.size
    app.shell.start_at(app.shell.exits.opening())
    app.tap("turn")
    app.now += 0.15
    Touch(*app.where("skip-all")).down().up()  # which the turn has brought under the finger
    assert (WINDOW.rotation, app.table.settings.upside_down, name_of(app.screen)) == (180, True, "FirstStart")
    app.tap("skip-all", "menu", "gear", "settings", "turn")
    assert (WINDOW.rotation, app.table.settings.upside_down) == (0, False)


def test_a_device_with_a_game_is_not_new(app):
    stage(app)
    assert name_of(app.shell.exits.opening()) == "Play"


@pytest.mark.parametrize("installed", [False, True])
def test_on_a_pi_the_menu_switches_off_and_quits_only_where_that_would_last(
    tmp_path, monkeypatch, switched_off, installed
):
    monkeypatch.setattr(gpio, "pi_model", lambda: "Raspberry Pi 5")
    if installed:
        monkeypatch.setenv(APPLIANCE_VARIABLE, "1")
    with App(tmp_path) as app:
        app.open(Menu)
        app.tap("gear")
        assert (app.offers("quit"), app.shows(f"Version {version_of()}")) == (not installed, True)
        app.tap("back", "power")
        assert switched_off == []
        app.tap("yes")
        assert switched_off == [True]


def test_the_journal_is_closed_before_the_power_goes_and_play_goes_on_if_it_does_not(app, switched_off):
    stage(app, "go woods")
    app.shell.switch_off()
    assert (switched_off, list(app.folder.path.glob("journal.sqlite3-*"))) == ([True], [])
    app.tap("undo")
    assert (app.folder.fault, app.folder.journal.load(1).lines) == (None, [])


def test_the_panel_dims_but_never_goes_dark_and_is_so_again_next_time(tmp_path, monkeypatch):
    (panel := tmp_path / "panels/10-0045").mkdir(parents=True)
    monkeypatch.setattr(backlight, "PANELS", panel.parent)
    for name in ("brightness", "max_brightness"):
        (panel / name).write_text("31\n")
    with App(tmp_path / "data") as app:
        app.open(Switches)
        assert (app.shows("100%"), app.offers(("screen", "plus"))) == (True, False)
        while app.offers(("screen", "minus")):
            app.tap(("screen", "minus"))
        assert (panel / "brightness").read_text() == "3"
    (panel / "brightness").write_text("31\n")
    with App(tmp_path / "data"):
        assert (panel / "brightness").read_text() == "3"


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def plug_in(app, stick):
    app.wait()
    app.socket.folder = stick
    app.wait(1)


def choose(app, *keys):
    for key in keys:
        app.tap(key)
        app.wait()


def test_a_backup_is_restored_and_so_is_what_that_replaced(tmp_path, stick, monkeypatch):
    quits = []
    monkeypatch.setattr(Shell, "quit", lambda shell: quits.append(shell))
    with App(tmp_path / "data") as app:
        stage(app, "go woods")
        plug_in(app, stick)
        choose(app, "download")
        assert app.shows(f"Saved as {BACKUP}")
        choose(app, "back", "undo", Area.CHURCH)
        app.shell.exits.to_stick()
        choose(app, "history", (BACKUP, True))
        assert app.shows("It holds 1 game")
        choose(app, "yes")
        assert (app.lines, app.keys(), len(quits)) == (["go church"], [], 1)
    with App(tmp_path / "data") as app:
        assert app.lines == ["go woods"]
        app.shell.exits.to_stick()
        choose(app, "history", ("before-restore-1.zip", False), "yes")
    with App(tmp_path / "data") as app:
        assert app.lines == ["go church"]


@pytest.mark.parametrize(
    ("number", "words"), [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only"), (errno.EIO, "pulled out")]
)
def test_a_stick_that_fails_is_named_and_keeps_its_earlier_backup(app, stick, monkeypatch, number, words):
    def sync(path, real=files.sync, **how):
        if stick in path.parents:
            raise OSError(number, "trouble")
        real(path, **how)

    stage(app)
    plug_in(app, stick)
    choose(app, "download")
    earlier = (stick / BACKUP).read_bytes()
    monkeypatch.setattr(files, "sync", sync)
    choose(app, "download")
    assert app.shows(words)
    assert {path.name: path.read_bytes() for path in stick.iterdir()} == {BACKUP: earlier}


def test_a_restore_that_the_disk_cannot_take_leaves_the_game_as_it_was(tmp_path, stick):
    with App(tmp_path / "data") as app:
        stage(app)
        plug_in(app, stick)
        choose(app, "download", "back", Area.WOODS)
        (app.folder.path / "replaced").write_text("in the way")
        app.shell.exits.to_stick()
        choose(app, "history", (BACKUP, True), "yes")
        assert (app.shows("Nothing was changed"), app.offers("back")) == (True, True)
        app.shell.go_home()
        app.tap(EndTurn())
        assert app.folder.fault is None
    with App(tmp_path / "data") as app:
        assert app.lines == ["go woods", "end"]


def test_the_screen_only_starts_a_backup_and_shows_how_far_it_is(app, stick, monkeypatch):
    shown = set()

    def note_and_look(jobs, done, real=StickJobs._note_progress):
        real(jobs, done)
        app.shell.tick()
        shown.update(text for text in app.texts() if text.startswith("Working"))

    for _ in range(4):
        stage(app, "go woods")
    plug_in(app, stick)
    monkeypatch.setattr(StickJobs, "_note_progress", note_and_look)
    with monkeypatch.context() as patch:
        patch.delattr(Database, "load")
        app.tap("download")
    app.wait()
    assert len(shown) > 4
    assert app.shows("It holds 4 games")


def test_a_backup_that_ends_unseen_is_told_of_at_the_next_visit_with_what_it_lacks(app, stick):
    stage(app)
    plug_in(app, stick)
    (app.folder.path / "cards.npz").write_text("junk")
    app.tap("download", "back")
    app.wait()
    for told in (True, False):
        app.shell.exits.to_stick()
        assert (app.shows("only in part"), app.shows("the taught cards.")) == (told, told)
        app.tap("back")


def test_a_report_holds_the_versions_the_findings_the_log_and_the_record_and_no_key(app, stick):
    stage(app, "go woods")
    app.shell.sharing.start()
    (app.folder.path / "companion.log").write_text("A screen failed")
    plug_in(app, stick)
    choose(app, "doctor")
    with zipfile.ZipFile(stick / "reports/shadow-companion-report-1.zip") as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert f"shadow-hunters-companion {version_of()}\nkivy 2." in texts["versions.txt"]
    assert "Lights: ok" in texts["doctor.txt"]
    assert (texts["companion.log"], texts["game.txt"].splitlines()[-1]) == ("A screen failed", "go woods")
    assert app.table.settings.share_key not in "".join(texts.values())


def test_a_stick_does_not_interrupt_another_page(app, stick):
    stage(app)
    app.open(Menu)
    plug_in(app, stick)
    assert name_of(app.screen) == "Menu"
