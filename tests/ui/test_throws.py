"""From the camera's throws to the screen."""

import pytest

from companion.rules import Area, Card, Character, Counter, Deck, EndTurn, Roll, UseCompass, Who
from companion.storage import files
from companion.storage.game import Origin
from companion.storage.labels import read_labels
from companion.table.dice.waiting import PAIR_S, STALE_S
from companion.table.present.tap_paths import AbilityTap, Instead
from tests.gallery.staging import stage, throw
from tests.ui.harness import App
from vision.dice import CameraState, Kind, Problem

ANN, BO, CY, DI = range(4)
BESIDE_BO = "set Bo area church; go woods"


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
    assert app.shows("Now throw the")
    app.now += 60
    throw(app, *order[1])
    assert app.lines == ["roll 4 2"]


def test_a_throw_before_the_tap_is_used_by_it(app):
    stage(app, BESIDE_BO)
    throw(app, 6, None)
    throw(app, None, 1)
    app.tap(Who(BO))
    assert app.tile(BO)[:3] == ["Bo", "5", "0 → 5"]


@pytest.mark.parametrize(
    ("before", "taps"),
    [
        ("go cemetery", (Deck.BLACK, Card.DYNAMITE)),
        ("go cemetery", (EndTurn(),)),
        (f"reveal Bo werewolf; {BESIDE_BO}; attack Bo; roll 2 1", (Counter(BO),)),
        (f"{BESIDE_BO}; attack Bo; roll 2 1", (Instead(Counter(BO)),)),
    ],
)
def test_any_tap_that_needs_a_roll_uses_the_waiting_throw(app, before, taps):
    stage(app, before)
    throw(app, 5, 3)
    app.tap(*taps)
    assert app.lines[-1] == "roll 5 3"
    assert not app.waiting


def test_a_waiting_throw_outlasts_the_choice_after_a_seven(app):
    stage(app, "set Bo area church; roll 4 3")
    throw(app, 6, 2)
    app.tap(Area.WOODS, Who(BO))
    assert app.tile(BO)[1] == "4"


def test_a_waiting_throw_can_be_dropped(app):
    stage(app, BESIDE_BO)
    throw(app, 6, 1)
    app.drop()
    app.tap(Who(BO))
    assert app.lines[-1] == "attack Bo"


def test_a_throw_from_long_ago_is_used_only_when_accepted(app):
    stage(app, BESIDE_BO)
    throw(app, 6, 1)
    app.now += STALE_S
    app.tap(Who(BO))
    assert app.lines[-1] == "attack Bo"
    app.tap("accept")
    assert app.lines[-1] == "roll 6 1"


def test_a_stray_die_does_not_pair_with_the_next_players(app):
    stage(app, "go church")
    throw(app, 6, None)
    app.now += PAIR_S
    app.tap(EndTurn())
    assert app.shows("Not a whole throw")
    throw(app, None, 2)
    assert app.shows("Now throw the d6")
    throw(app, 1, None)
    assert app.lines[-1] == "roll 1 2"


def test_a_roll_of_one_die_ignores_the_other_even_if_it_lands_later(app):
    stage(app, f"set Ann equipment masamune; {BESIDE_BO}; attack Bo")
    throw(app, None, 3)
    throw(app, 5, None)
    assert app.lines[-1] == "roll - 3"
    assert not app.waiting


def test_an_unsure_throw_takes_one_tap(app):
    stage(app)
    throw(app, 4, 2, sure=False)
    assert app.lines == []
    assert app.shows("Unsure")
    app.tap("accept")
    assert app.folder.journal.current.entries[-1].origin is Origin.CONFIRMED
    assert (counts(app), app.camera.learnt) == ((1, 1, 0), [])


def test_an_unsure_throw_is_not_used_by_a_target_tap(app):
    stage(app, BESIDE_BO)
    throw(app, 6, 1, sure=False)
    app.tap(Who(BO))
    assert app.tile(BO)[1] == "0"
    assert app.offers("accept")


def test_an_unsure_die_is_put_right_in_two_taps(app):
    stage(app)
    throw(app, 4, 2, unsure=Kind.D4)
    app.tap(("waiting", Kind.D4), (Kind.D4, 4))
    assert app.lines == ["roll 4 4"]
    assert (counts(app), app.camera.learnt) == ((1, 1, 1), [(Kind.D4, 2, 4)])


def test_putting_one_die_right_does_not_accept_a_guess_at_the_other(app):
    stage(app)
    throw(app, 4, 2, sure=False)
    app.tap(("waiting", Kind.D4), (Kind.D4, 4))
    assert app.lines == []
    app.tap("accept")
    assert app.lines == ["roll 4 4"]


def test_a_misread_die_is_corrected_in_two_taps_and_taught(app):
    stage(app, f"{BESIDE_BO}; attack Bo")
    throw(app, 6, 1)
    app.tap(("rolled", Kind.D6), (Kind.D6, 4))
    assert app.tile(BO)[1] == "3"
    entry = app.folder.journal.current.entries[-1]
    assert (entry.origin, len(entry.crops)) == (Origin.CORRECTED, 2)
    assert (counts(app), app.camera.learnt) == ((1, 0, 1), [(Kind.D6, 6, 4)])


def test_only_the_cocked_die_is_thrown_again(app):
    stage(app)
    throw(app, 4, 1, problem=Problem.COCKED, cocked=Kind.D4)
    assert app.shows("Cocked d4: throw again")
    throw(app, None, 2)
    assert app.lines == ["roll 4 2"]


@pytest.mark.parametrize(
    ("dice", "problem", "advice"),
    [
        ((4, 2), Problem.EXTRA, "Take the extra one out"),
        ((4, None), Problem.HIDDEN, "out of sight"),
        ((None, None), Problem.HIDDEN, "out of sight"),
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
    app.tap(("waiting", Kind.D4), (Kind.D4, 2))
    assert (app.lines, app.camera.learnt) == (["roll 4 2"], [])


def test_a_move_becomes_the_compasss_first_roll_in_one_tap(app):
    stage(app, "set Ann equipment mystic-compass")
    throw(app, 4, 2)
    app.tap(Instead(UseCompass()))
    throw(app, 4, 4)
    assert {key for key in app.keys() if isinstance(key, Area)} == {Area.CHURCH, Area.CEMETERY}  # noqa: SIM118
    assert app.lines[1:] == ["compass", "roll 4 2", "roll 4 4"]


def test_a_move_becomes_franklins_die_even_if_he_reveals_after_it(app):
    stage(app)
    throw(app, 5, 1)
    app.tap(("seat", ANN), "reveal", Character.FRANKLIN, Instead(AbilityTap(ANN)), Who(CY))
    assert app.tile(CY)[1] == "5"
    assert app.shows("rolls both dice to move")


def test_a_throw_does_not_slip_in_under_a_half_made_choice(app):
    stage(app, "reveal Ann franklin")
    app.tap(AbilityTap(ANN))
    throw(app, 5, 1)
    app.tap(Who(CY))
    assert app.tile(CY)[1] == "5"


def test_a_throw_made_while_the_menu_was_open_waits(app):
    stage(app, "go church")
    app.tap("menu")
    throw(app, 4, 2)
    assert app.lines == ["go church"]
    app.tap("back", EndTurn())
    assert app.lines == ["go church", "end", "roll 4 2"]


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
    assert app.lines == ["roll 4 2", "end"]


def test_a_roll_entered_by_touch_replaces_the_cameras_guess(app):
    stage(app, f"{BESIDE_BO}; attack Bo")
    throw(app, 6, 1, sure=False)
    app.tap(Roll(3, 1))
    assert app.tile(BO)[1] == "2"
    assert not app.waiting


@pytest.mark.parametrize("state", CameraState)
def test_the_cameras_state_is_always_shown(app, state):
    stage(app)
    app.camera.state = state
    app.wait()
    assert state.value.title() in app.texts()


def test_a_waiting_throw_does_not_hide_a_forced_reveal(app):
    kill = f"set Bo damage 9; set Bo equipment talisman; {BESIDE_BO}; attack Bo; roll 6 1; dead Bo emi"
    stage(app, kill, ("Ann", "Bo", "Cy", "Di", "Ed"))
    throw(app, 4, 2)
    assert app.shows("if Daniel is in the game")
    assert app.shows("Cy → Church?")


def test_no_throw_waits_once_the_game_is_over(app):
    stage(app, "reveal Bo vampire; reveal Cy werewolf; set Bo damage 13; go woods")
    throw(app, 3, 1)
    app.tap(("seat", CY), ("damage", 14))
    assert app.shows("Hunters win")
    assert [key for key in app.keys() if isinstance(key, tuple) and key[0] == "drop"] == []  # noqa: SIM118


def test_a_correction_teaches_only_while_it_stands(app):
    stage(app, f"{BESIDE_BO}; attack Bo")
    throw(app, 6, 1)
    app.tap(("rolled", Kind.D6), (Kind.D6, 4), "undo")
    assert (app.camera.learnt, counts(app), app.waiting) == ([], (1, 0, 0), [])
    app.tap("menu", "history", "redo", "back", "back", ("rolled", Kind.D6), (Kind.D6, 5))
    assert (app.camera.learnt, counts(app)) == ([(Kind.D6, 6, 5)], (1, 0, 1))
    app.tap(("rolled", Kind.D6), (Kind.D6, 6))
    assert app.camera.learnt == []


def test_a_reading_is_accepted_only_while_it_stands(app):
    stage(app, f"{BESIDE_BO}; attack Bo")
    throw(app, 6, 1)
    assert [die.value for die in app.camera.accepted] == [6, 1]
    app.tap(("rolled", Kind.D6), (Kind.D6, 4))
    assert [die.value for die in app.camera.accepted] == [1]
    app.tap("undo", "undo")
    assert app.camera.accepted == []


def test_undoing_a_roll_whose_waiting_die_was_changed_takes_the_lesson_back(app):
    stage(app)
    throw(app, 4, 2, unsure=Kind.D4)
    app.tap(("waiting", Kind.D4), (Kind.D4, 4), "undo")
    assert app.camera.learnt == []


def test_kept_throws_hold_the_values_that_the_table_settled_on(app):
    def kept():
        return [row.values for row in read_labels(app.folder.kept_throws.folder)]

    stage(app, "set Bo area church")
    app.tap("devices", "storage", "back")
    throw(app, 6, 3)
    app.tap(Who(BO))
    throw(app, 5, 1)
    app.tap(("rolled", Kind.D6), (Kind.D6, 2))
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
