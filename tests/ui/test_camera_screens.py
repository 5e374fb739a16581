"""Setting up the camera, and Teach my dice."""

from dataclasses import replace

import pytest
from kivy.base import EventLoop

from companion.devices.tutor import Saving
from companion.ui.screens.devices.camera import ADVICE, CameraSetup
from companion.ui.screens.devices.teach import Teach
from tests.gallery.camera import setup_check
from tests.gallery.staging import stage, throw
from tests.ui.harness import Touch
from vision.focus import Focusing, LensPositions
from vision.reading.setup_check import Advice

SQUARE = ((0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8))


def watching(app, **changes):
    app.camera.setup_check = replace(setup_check(), **changes)
    screen = app.open(CameraSetup)
    app.wait()
    return screen


def test_the_tray_is_found_at_first_and_remembered_once_it_is_kept(app):
    watching(app, tray=SQUARE)
    assert app.folder.settings.tray_outline is app.camera.outline is None
    app.tap("keep")
    assert not app.offers("keep")
    assert app.folder.settings.tray_outline == app.camera.outline == SQUARE
    app.tap("whole")
    assert app.folder.settings.tray_outline is app.camera.outline is None


def test_a_remembered_outline_stands_until_the_table_asks_to_find_it_again(app):
    app.set(tray_outline=SQUARE)
    watching(app)
    assert app.folder.settings.tray_outline == SQUARE
    app.tap("find")
    app.camera.setup_check = setup_check()
    app.wait()
    assert app.folder.settings.tray_outline == SQUARE
    app.tap("keep")
    assert app.folder.settings.tray_outline == setup_check().tray


def test_a_touch_on_a_corner_does_not_keep_what_was_found(app):
    screen = watching(app, tray=SQUARE)
    Touch(*screen.to_window(*screen.at(*SQUARE[0]))).down().up()
    assert app.folder.settings.tray_outline is None


def test_looking_at_a_device_page_changes_nothing(app):
    stage(app)
    app.camera.setup_check = replace(setup_check(), tray=SQUARE)
    app.tap("devices")
    before, pages = app.folder.settings, set(app.keys()) - {"back", "storage", "turn"}  # switches
    assert "camera" in pages
    for page in pages:
        app.tap(page)
        app.camera.lay()
        app.wait(2)
        app.tap("back")
        app.wait()
        assert (app.folder.settings, app.camera.learnt, app.camera.card_lessons) == (before, [], {}), page


def test_a_corner_can_be_dragged(app):
    screen = watching(app, tray=SQUARE)
    touch = Touch(*screen.to_window(*screen.at(0.2, 0.2))).down()
    touch.move(screen.to_window(*screen.at(0.35, -0.5)))
    EventLoop.post_dispatch_input("update", touch)
    touch.up()
    first, *others = app.folder.settings.tray_outline
    assert (first, tuple(others)) == (pytest.approx((0.35, 0), abs=0.01), SQUARE[1:])


@pytest.mark.parametrize("advice", Advice)
def test_each_piece_of_advice_has_words(app, advice):
    watching(app, advice=(advice,))
    assert app.shows(ADVICE[advice.name])
    assert not app.shows("are good")


def test_a_test_throw_is_shown_and_does_not_reach_the_game(app):
    watching(app)
    app.camera.throw(2, 4, sure=False)
    app.wait()
    assert (app.shows("Not sure"), app.camera.throws()) == (True, [])


def test_only_what_the_table_confirms_is_taught(app):
    app.open(Teach)
    app.camera.throw(1, 1)
    app.wait()
    app.camera.throw(2, 3)
    app.wait()
    assert app.camera.learnt == []
    app.tap(("d4", 4), "right")
    assert app.camera.learnt == [("d6", 2, 2), ("d4", 3, 4)]


def test_teaching_ends_once_every_face_is_saved_and_can_be_forgotten(app):
    app.open(Teach)
    app.camera.saving = Saving.FAILED
    for value in range(1, 7):
        app.camera.throw(value, min(value, 4))
        app.wait()
        app.tap("right")
    assert (app.offers("done"), app.shows("cannot be saved")) == (False, True)
    app.camera.saving = Saving.DONE
    app.wait()
    assert (app.offers("done"), app.shows("are learnt"), len(app.camera.learnt)) == (True, True, 12)
    app.tap("forget", "yes")
    assert app.camera.learnt == []


def test_a_caved_in_outline_is_refused_and_the_last_good_one_stays(app):
    app.set(tray_outline=SQUARE)
    app.camera.setup_check = setup_check()
    screen = app.open(CameraSetup)
    app.wait()
    finger = Touch(*screen.to_window(*screen.at(*SQUARE[0]))).down()
    finger.move(screen.to_window(*screen.at(0.6, 0.6)))
    EventLoop.post_dispatch_input("update", finger)
    finger.up()
    assert app.shows("caved in")
    assert app.folder.settings.tray_outline == app.camera.outline == SQUARE


def test_the_focus_is_stored_even_if_the_screen_was_left_while_it_searched(app):
    stage(app)
    app.tap("devices", "camera", "focus")
    assert app.shows("Focusing")
    app.tap("back")
    app.camera.focusing, app.camera.lens = Focusing.LOCKED, LensPositions(4.4, None)
    app.wait()
    assert app.folder.settings.lens_dioptres == 4.4


@pytest.mark.parametrize("screen", ["camera", "d6"])
def test_a_test_throw_or_a_lesson_is_no_move(app, screen):
    stage(app)
    app.tap("devices", screen)
    throw(app, 4, 2)
    app.tap("back", "back")
    app.wait()
    assert (app.lines, app.asking) == ([], None)
    throw(app, 4, 4)
    assert app.lines == ["roll 4 4"]
