from unittest.mock import patch

from companion.appliance.releases import FAILED, ON_TRIAL
from companion.ui.screens.devices import start_news
from tests.gallery import scene
from tests.gallery.staging import stage
from tests.updates.making import plug_in, take_updates, write_update

NAME = "shadow-companion-9.0.0.update"


def on_the_appliance(app, games=None):
    stage(app)
    (folder := app.folder.path / "releases").mkdir()
    return take_updates(app, folder, games)


@scene
def update_stick(app):
    on_the_appliance(app)
    (stick := app.folder.path / "stick").mkdir()
    write_update(stick / NAME)
    write_update(stick / "[b]later.update", about="Requires-Dist: onnxruntime>=99.1")
    plug_in(app, stick)


def _tap_and_wait(app, *keys):
    for key in keys:
        app.tap(key)
        app.wait()


@scene
def update_refused(app):
    update_stick(app)
    _tap_and_wait(app, "again", "[b]later.update")


@scene
def update_question(app):
    update_stick(app)
    _tap_and_wait(app, "again", NAME)


@scene
def update_working(app):
    update_question(app)
    app.tap("yes")
    app.shell.stick_jobs.progress = 0.42
    app.shell.tick()


def _start(app, link="", news="", games=None):
    folder = on_the_appliance(app, games).folder
    if link:
        (folder / link).symlink_to(".")
    if news:
        (folder / "news").write_text(news)
    with patch.object(start_news, "CARD_NEWS", folder / "news"):
        start_news.tell_of_start(app.shell, then=lambda: None)


@scene
def update_on_trial(app):
    _start(app, ON_TRIAL)


@scene
def update_undone(app):
    _start(app, FAILED)


@scene
def update_lost(app):
    _start(app, games=app.folder.path.with_name("newer"))


@scene
def card_repaired(app):
    _start(app, news="repaired")


@scene
def card_spare(app):
    _start(app, news="spare")


@scene
def card_memory(app):
    _start(app, news="memory")
