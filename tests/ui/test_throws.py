"""From the camera's throws to the screen."""

import pytest

from companion.rules import Area, EndTurn, Roll, Who
from companion.storage import files
from companion.storage.game import Origin
from companion.storage.labels import read_labels
from companion.table.taps import AbilityTap, Face, Verb
from tests.gallery.staging import stage, throw
from tests.ui.harness import App
from vision.dice import CameraState, Hindrance, Kind, Problem

ANN, BO, CY, DI = range(4)
BESIDE_BO = "set Bo area woods; go church"


def counts(app):
    settings = app.folder.settings
    return settings.throws_read, settings.throws_unsure, settings.throws_corrected


def test_a_throw_moves_the_player_and_is_kept_with_its_pictures(app):
    stage(app)
    throw(app, 4, 2)
    assert app.shows("Ann goes to the Church")
    entry = app.folder.journal.current.entries[-1]
    assert (entry.line, entry.origin) == ("roll 4 2", Origin.CAMERA)
    assert [app.folder.crops.load(name)[:2] for name in entry.crops] == [b"\xff\xd8"] * 2
    assert counts(app) == (1, 0, 0)


def test_a_throw_of_the_movers_own_area_is_thrown_again(app):
    stage(app, "set Ann area church")
    throw(app, 4, 2)
    assert app.shows("Same area")
    throw(app, 4, 4)
    assert app.table.match.state.current.area is Area.CEMETERY


@pytest.mark.parametrize("order", [((4, None), (None, 2)), ((None, 2), (4, None))])
def test_dice_that_land_one_after_the_other_are_one_roll(app, order):
    stage(app)
    throw(app, *order[0])
    assert app.lines == []
    assert app.asking.startswith("Now throw the")
    app.now += 10
    throw(app, *order[1])
    assert app.lines == ["roll 4 2"]


def test_a_stray_die_does_not_pair_with_the_next_players(app):
    stage(app, "go church")
    throw(app, 6, None)
    app.tap(EndTurn())
    throw(app, None, 2)
    assert app.asking == "Now throw the d6"
    throw(app, 1, None)
    assert app.lines[-1] == "roll 1 2"


def test_a_roll_of_one_die_ignores_the_other_even_if_it_lands_later(app):
    stage(app, f"set Ann equipment masamune; {BESIDE_BO}; attack Bo")
    throw(app, None, 3)
    throw(app, 5, None)
    assert app.lines[-1] == "roll - 3"
    assert app.asking is None


def test_an_unsure_throw_takes_one_tap(app):
    stage(app)
    throw(app, 4, 2, sure=False)
    assert app.lines == []
    assert app.shows("Unsure")
    app.tap(Verb.YES)
    assert app.folder.journal.current.entries[-1].origin is Origin.CONFIRMED
    assert (counts(app), app.camera.learnt) == ((1, 1, 0), [])


def test_an_unsure_throw_keeps_its_roll_when_another_falls(app):
    stage(app, "set Bo area woods")
    throw(app, 4, 2, sure=False)
    throw(app, 6, 1)
    assert (app.lines[1:], app.asking) == ([], "4 and 2: is that right?")
    app.tap(Verb.YES, Who(BO))
    assert app.lines[1:] == ["roll 4 2", "attack Bo", "roll 6 1"]


@pytest.mark.parametrize("doubt", [{"sure": False}, {"problem": Problem.HIDDEN}])
def test_a_lone_die_in_doubt_is_asked_about_though_the_roll_needs_no_other(app, doubt):
    stage(app, "go church; draw blessing Bo")
    throw(app, 5, None, **doubt)
    assert (app.lines[-1], app.asking) == ("draw blessing Bo", "5: is that right?")


def test_an_unsure_die_is_put_right_in_one_tap(app):
    stage(app)
    throw(app, 4, 2, unsure=Kind.D4)
    app.tap(Face(Kind.D4, 4))
    assert app.lines == ["roll 4 4"]
    assert (counts(app), app.camera.learnt) == ((1, 1, 1), [(Kind.D4, 2, 4)])


def test_putting_one_die_right_does_not_accept_a_guess_at_the_other(app):
    stage(app)
    throw(app, 4, 2, sure=False)
    app.tap(Face(Kind.D4, 4))
    assert app.lines == []
    app.tap(Verb.YES)
    assert app.lines == ["roll 4 4"]


def test_a_misread_die_is_corrected_in_two_taps_and_taught(app):
    stage(app, f"{BESIDE_BO}; attack Bo")
    throw(app, 6, 1)
    app.tap(Verb.LAST, Face(Kind.D6, 4))
    assert app.tile(BO)[1] == "3"
    entry = app.folder.journal.current.entries[-1]
    assert (entry.origin, len(entry.crops)) == (Origin.CORRECTED, 2)
    assert (counts(app), app.camera.learnt) == ((1, 0, 1), [(Kind.D6, 6, 4)])


def test_only_the_cocked_die_is_thrown_again(app):
    stage(app)
    throw(app, 4, 1, problem=Problem.COCKED, cocked=Kind.D4)
    assert app.asking == "Cocked: throw the d4 again"
    throw(app, None, 2)
    assert app.lines == ["roll 4 2"]


@pytest.mark.parametrize(
    ("dice", "problem", "advice"),
    [
        ((4, 2), Problem.EXTRA, "Take one out"),
        ((4, None), Problem.HIDDEN, "Out of sight"),
        ((None, None), Problem.HIDDEN, "Out of sight"),
    ],
)
def test_a_troubled_throw_is_not_scored_and_says_what_to_do(app, dice, problem, advice):
    stage(app)
    throw(app, *dice, problem=problem)
    assert app.shows(advice)
    throw(app, 3, 3)
    assert app.lines == ["roll 3 3"]


def test_a_die_that_the_camera_missed_is_given_by_touch(app):
    stage(app)
    throw(app, 4, None)
    app.tap(Face(Kind.D4, 2))
    assert (app.lines, app.camera.learnt) == (["roll 4 2"], [])


def test_a_throw_does_not_slip_in_under_a_half_made_choice(app):
    stage(app, "reveal Ann franklin")
    app.tap(AbilityTap(ANN))
    throw(app, 5, 1)
    app.tap(Who(CY), Verb.YES)
    assert app.tile(CY)[1] == "5"


def test_a_throw_made_while_the_menu_was_open_is_asked_about(app):
    stage(app)
    app.tap("menu")
    throw(app, 4, 2)
    app.tap("back")
    assert (app.lines, app.asking) == ([], "4 and 2: what was that?")


def test_undoing_the_wrong_target_keeps_the_throw_for_the_right_one(app):
    stage(app, f"set Cy area church; {BESIDE_BO}")
    throw(app, 6, 1)
    app.tap(Who(BO), "undo", Who(CY))
    assert (app.tile(BO)[1], app.tile(CY)[1]) == ("0", "5")
    assert counts(app) == (1, 0, 0)


def test_redo_does_not_leave_the_throw_to_be_used_twice(app):
    stage(app)
    throw(app, 4, 2)
    app.tap("undo", "menu", "history", "redo", "back", "back", EndTurn())
    assert (app.lines, app.asking) == (["roll 4 2", "end"], None)


@pytest.mark.parametrize("lines", ["set Ann area church; roll 4 2", f"{BESIDE_BO}; attack Bo"])
def test_the_pad_covers_the_board_only_when_the_camera_cannot_read(app, lines):
    stage(app, lines)
    assert not app.offers(Roll(1, 1))
    app.camera.hindrance = Hindrance.DARK
    app.wait()
    assert app.offers(Roll(1, 1))


def test_a_throw_spares_entering_the_dice(app):
    stage(app)
    app.tap(Verb.ENTER_DICE)
    throw(app, 4, 2)
    assert (app.lines, app.offers(Roll(1, 1))) == (["roll 4 2"], False)


@pytest.mark.parametrize("hindrance", Hindrance)
def test_what_keeps_the_camera_from_reading_is_named_with_advice(app, hindrance):
    stage(app)
    usual = set(app.texts())
    app.camera.hindrance = hindrance
    app.wait()
    assert {"Can't see"} < set(app.texts()) - usual
    app.camera.hindrance = None
    app.wait()
    assert set(app.texts()) == usual


@pytest.mark.parametrize("state", CameraState)
def test_the_cameras_state_is_always_shown(app, state):
    stage(app)
    app.camera.state = state
    app.wait()
    assert state.value.title() in app.texts()


def test_a_question_does_not_hide_a_forced_reveal(app):
    stage(
        app,
        f"set Bo damage 9; {BESIDE_BO}; attack Bo; roll 6 1; dead Bo emi",
        ("Ann", "Bo", "Cy", "Di", "Ed"),
    )
    throw(app, 4, 2)
    assert app.shows("if Daniel is in the game")
    assert app.shows("Cy's move: Church")


def test_no_throw_is_asked_about_once_the_game_is_over(app):
    stage(app, "reveal Bo vampire; reveal Cy werewolf; set Bo damage 13; set Cy damage 14")
    app.tap(Verb.NO)
    throw(app, 3, 1)
    assert (app.asking, app.table.latest.behind) == (None, 0)


def test_a_correction_teaches_only_while_it_stands(app):
    stage(app, f"{BESIDE_BO}; attack Bo")
    throw(app, 6, 1)
    app.tap(Verb.LAST, Face(Kind.D6, 4), "undo")
    assert (app.camera.learnt, counts(app), app.asking) == ([], (1, 0, 0), None)
    app.tap("menu", "history", "redo", "back", "back", Verb.LAST, Face(Kind.D6, 5))
    assert (app.camera.learnt, counts(app)) == ([(Kind.D6, 6, 5)], (1, 0, 1))
    app.tap(Verb.LAST, Face(Kind.D6, 6))
    assert app.camera.learnt == []


def test_a_reading_is_accepted_only_while_it_stands(app):
    stage(app, f"{BESIDE_BO}; attack Bo")
    throw(app, 6, 1)
    assert [die.value for die in app.camera.accepted] == [6, 1]
    app.tap(Verb.LAST, Face(Kind.D6, 4))
    assert [die.value for die in app.camera.accepted] == [1]
    app.tap("undo", "undo")
    assert app.camera.accepted == []


def test_undoing_a_roll_whose_waiting_die_was_changed_takes_the_lesson_back(app):
    stage(app)
    throw(app, 4, 2, unsure=Kind.D4)
    app.tap(Face(Kind.D4, 4), "undo")
    assert app.camera.learnt == []


def test_kept_throws_hold_the_values_that_the_table_settled_on(app):
    def kept():
        return [row.values for row in read_labels(app.folder.kept_throws.folder)]

    stage(app, "set Bo area church")
    app.tap("devices", "storage", "back")
    throw(app, 6, 3)
    app.tap(Verb.ATTACK)
    throw(app, 5, 1)
    app.tap(Verb.LAST, Face(Kind.D6, 2))
    assert sorted(value for row in kept() for values in row.values() for value in values) == [1, 2, 3, 6]
    app.tap("undo", "undo")
    assert len(kept()) == 2


def test_a_throw_waits_for_no_sync_of_the_settings_and_is_still_counted(tmp_path, monkeypatch):
    with App(tmp_path) as app:
        stage(app)
        synced, sync = [], files.sync
        monkeypatch.setattr(files, "sync", lambda path: (synced.append(path), sync(path)))
        throw(app, 4, 2)
        app.wait(10)
        assert (app.lines, synced) == (["roll 4 2"], [])
    with App(tmp_path) as app:
        assert counts(app) == (1, 0, 0)
