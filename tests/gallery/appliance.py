from companion.ui.screens.menu import Menu
from companion.ui.screens.switches import Switches
from tests.gallery import scene
from tests.gallery.staging import stage


@scene
def first_start(app):
    app.shell.start_at(app.shell.exits.opening())


@scene
def first_start_camera(app):
    first_start(app)
    app.tap("next")


@scene
def first_start_no_lights(app):
    app.board.plugged_in = False
    first_start_camera(app)
    app.tap("next", "next")
    app.wait(0.2)


@scene
def menu_on_a_pi(app):
    app.table.devices._pi_model = "Raspberry Pi 5"
    app.set(table_flat=True)
    stage(app)
    app.open(Menu)


@scene
def settings_with_a_panel(app):
    app.table.devices._backlight = type("Panel", (), {"percent": 75})
    app.open(Switches)


@scene
def stick(app):
    stage(app)
    app.wait()
    app.socket.folder = app.folder.path / "stick"
    app.socket.folder.mkdir()
    app.wait(1)


@scene
def stick_saved(app):
    stick(app)
    app.tap("download")
    app.wait()


@scene
def stick_working(app):
    stick(app)
    app.tap("download")
    app.shell.stick_jobs.progress = 0.42
    app.shell.tick()


@scene
def stick_saved_in_part(app):
    stick(app)
    for name in ("lessons.npz", "cards.npz"):
        (app.folder.path / name).write_text("junk")
    app.tap("download")
    app.wait()


@scene
def stick_backups(app):
    stick_saved(app)
    (app.socket.folder / "[i]holiday pictures.zip").touch()
    app.tap("history")
    app.wait()
    app.tap(("[i]holiday pictures.zip", True))
    app.wait()


@scene
def stick_restore(app):
    stick_backups(app)
    app.tap(("shadow-companion-backup-1.zip", True))
    app.wait()


@scene
def stick_restoring(app):
    stick_restore(app)
    app.tap("yes")
    app.shell.stick_jobs.progress = 0.42
    app.shell.tick()
