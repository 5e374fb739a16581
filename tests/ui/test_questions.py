"""A throw that nobody asked for is a question, and only an answer uses it."""

import pytest

from companion.rules import Area, Character, Counter, EndTurn, HermitOutcome, UseCompass, Who
from companion.table.door import LATE_END_TURN_S
from companion.table.line import THROW_LAPSES_S
from companion.table.taps import AbilityTap, TurnCard, Verb
from tests.gallery.staging import stage, throw
from tests.ui.harness import Touch

ANN, BO, CY, DI = range(4)
FIVE = ("Ann", "Bo", "Cy", "Di", "Ed")
NOTHING_LEFT = "go church; draw holy-water"
BESIDE_BO = "set Bo area woods; go church"
HIT_BO = f"{BESIDE_BO}; attack Bo; roll 3 1"


def test_an_untapped_miss_is_never_a_move_unasked(app):
    stage(app, BESIDE_BO)
    throw(app, 4, 4)
    app.tap(EndTurn())
    app.wait(5)
    assert (app.lines[-1], app.asking) == ("end", "4 and 4: what was that?")
    throw(app, 4, 2)
    assert (app.lines[-2:], app.asking) == (["end", "roll 4 2"], None)


def test_a_throw_that_was_toyed_with_lapses_and_deals_no_damage(app):
    stage(app, BESIDE_BO)
    throw(app, 6, 1)
    app.wait(40)
    app.tap(Who(BO))
    throw(app, 2, 2)
    assert (app.lines[-2:], app.tile(BO)[1]) == (["attack Bo", "roll 2 2"], "0")


@pytest.mark.parametrize("answer", [None, Verb.NO])
def test_a_throw_that_has_lapsed_or_was_nothing_is_one_tap_away(app, answer):
    stage(app, BESIDE_BO)
    throw(app, 6, 1)
    app.tap(answer) if answer else app.wait(THROW_LAPSES_S + 1)
    assert (app.asking, app.shows("Not used")) == (None, True)
    app.tap(Verb.LAST, Who(BO))
    assert app.tile(BO)[1] == "5"


def test_franklins_die_and_then_his_move_are_both_kept(app):
    stage(app, "reveal Ann franklin")
    throw(app, 5, None)
    assert (app.asking, app.shows("Now throw")) == ("5: what was that?", False)
    app.wait(6)
    throw(app, 2, 4)
    app.tap(AbilityTap(ANN), Who(CY), Verb.YES)
    assert (app.tile(CY)[1], app.table.match.state.current.area) == ("5", Area.CHURCH)


def test_three_throws_ahead_are_asked_about_in_turn(app):
    stage(app, f"set Cy area woods; {BESIDE_BO}")
    for dice in ((6, 1), (4, 2), (3, 1)):
        throw(app, *dice)
    assert (app.asking, app.shows("2 more in the tray")) == ("6 and 1: what was that?", True)
    app.tap(Who(CY))
    throw(app, 5, 3)
    assert app.shows("Bo's move: Church")
    app.tap(Verb.YES, Who(ANN), Verb.YES)
    assert app.lines[3:] == [
        "attack Cy",
        "roll 6 1",
        "end",
        "roll 4 2",
        "attack Ann",
        "roll 3 1",
        "end",
        "roll 5 3",
    ]


def test_a_throw_outlasts_the_choice_after_a_seven(app):
    stage(app, "set Bo area woods; roll 4 3")
    throw(app, 6, 2)
    app.tap(Area.CHURCH, Who(BO))
    assert app.tile(BO)[1] == "4"


def test_the_area_can_be_entered_before_the_throw_is_answered(app):
    stage(app, "set Bo area cemetery; go cabin")
    throw(app, 6, 2)
    app.tap(Verb.NOT_YET, Who(CY), HermitOutcome.NOTHING, Who(BO))
    assert app.lines[2:] == ["hermit Cy nothing", "attack Bo", "roll 6 2"]


def test_a_tap_that_was_on_its_way_does_not_answer_a_new_question(app):
    stage(app, "set Bo area cemetery; go cabin")
    throw(app, 6, 2)
    app.wait(0.2)
    Touch(*app.where(Who(BO))).down().up()
    assert app.lines[-1] == "go cabin"


def test_a_throw_starts_the_next_turn_and_undo_takes_both_back(app):
    stage(app, NOTHING_LEFT)
    assert app.shows("Ann has nothing left to do")
    throw(app, 4, 4)
    assert app.lines[-2:] == ["end", "roll 4 4"]
    app.tap("undo")
    app.wait(5)
    assert (app.lines[-1], app.asking) == ("draw holy-water", "4 and 4: what was that?")


def test_half_a_throw_after_such_a_turn_asks_for_the_other_die(app):
    stage(app, NOTHING_LEFT)
    throw(app, None, 4)
    assert app.asking == "Now throw the d6"
    throw(app, 4, None)
    assert app.lines[-2:] == ["end", "roll 4 4"]


def test_a_setting_stops_throws_from_starting_turns(app):
    stage(app, NOTHING_LEFT)
    app.tap("menu", "gear", "d6", "back", "back")
    throw(app, 4, 4)
    assert (bool(app.asking), app.folder.settings.throw_starts_turn) == (True, False)


@pytest.mark.parametrize(
    "still_open",
    [
        "go church",
        f"set Bo area woods; {NOTHING_LEFT}",
        "go church; draw advent",
        f"set Bo damage 6; {HIT_BO}",
        f"reveal Bo werewolf; {HIT_BO}",
        f"reveal Ann charles; {HIT_BO}",
        f"reveal Ann gregor; {NOTHING_LEFT}",
        f"reveal Bo emi; set Bo damage 9; set Bo equipment talisman; {HIT_BO}",
        f"reveal Bo franklin; {NOTHING_LEFT}",
        f"reveal Bo emi; set Bo area gate; {NOTHING_LEFT}",
        f"set Bo equipment mystic-compass; {NOTHING_LEFT}",
    ],
)
def test_no_throw_is_scored_while_something_is_left(app, still_open):
    stage(app, still_open, FIVE, "second-edition")
    before = app.lines
    throw(app, 4, 4)
    app.wait(5)
    assert (app.lines, bool(app.asking)) == (before, True)


@pytest.mark.parametrize(
    "first", ["set Bo damage 13", "set Ed damage 3; reveal Ed allie", "reveal Bo catherine"]
)
def test_old_damage_an_ability_for_any_time_and_catherine_hold_no_turn_up(app, first):
    stage(app, f"{first}; set turn Ann; {NOTHING_LEFT}", FIVE, "second-edition")
    throw(app, 4, 4)
    assert app.lines[-2:] == ["end", "roll 4 4"]


def test_no_move_is_asked_for_when_the_next_player_has_a_hermit_card_to_play(app):
    stage(app, "leave Ann emi", FIVE, "hermit-round")
    throw(app, 4, 4)
    assert (app.lines, app.shows("just throw")) == (["leave Ann emi"], False)


@pytest.mark.parametrize(("delay_s", "mover"), [(0, BO), (LATE_END_TURN_S, CY)])
def test_end_turn_that_a_throw_has_just_beaten_skips_nobody(app, delay_s, mover):
    stage(app, NOTHING_LEFT)
    throw(app, 4, 4)
    app.now += delay_s
    app.tap(EndTurn())
    assert (app.table.match.state.turn, app.shows("already ended")) == (mover, mover == BO)


def test_an_answer_costs_catherine_no_heal(app):
    stage(app, "set Bo damage 5; reveal Bo catherine; go church", FIVE, "second-edition")
    throw(app, 4, 4)
    app.tap(Verb.YES)
    assert (app.lines[-3:], app.tile(BO)[1]) == (["end", "ability Bo", "roll 4 4"], "4")


@pytest.mark.parametrize(
    ("before", "taps", "after"),
    [
        (HIT_BO, (Counter(BO), Verb.YES), ["roll 3 1", "counter Bo", "roll 6 2"]),
        (f"{BESIDE_BO}; end", (Who(BO),), ["go church", "attack Bo", "roll 6 2"]),
        (f"set Cy area woods; {BESIDE_BO}; attack Bo", (Who(CY),), ["go church", "attack Cy", "roll 6 2"]),
        (f"{BESIDE_BO}; attack Bo", (Verb.YES,), ["go church", "end", "roll 6 2"]),
        (f"{BESIDE_BO}; attack Bo", (Verb.NO,), ["go church", "attack Bo"]),
        (NOTHING_LEFT, (Verb.NO,), ["go church", "draw holy-water"]),
        ("set Ann equipment mystic-compass", (UseCompass(),), ["compass", "roll 6 2"]),
        ("reveal Ann franklin", (AbilityTap(ANN), Who(CY)), ["ability Ann Cy", "roll 6 -"]),
        (
            "reveal Ann fu-ka",
            (Verb.NOT_YET, AbilityTap(ANN), Who(CY), Verb.YES),
            ["ability Ann Cy", "roll 6 2"],
        ),
    ],
)
def test_one_button_changes_what_the_last_throw_was(app, before, taps, after):
    stage(app, before, rules="second-edition")
    throw(app, 6, 2)
    app.tap(Verb.LAST, *taps)
    assert (app.lines[-len(after) :], app.asking) == (after, None)


def test_that_change_keeps_a_reveal_works_after_a_restart_and_is_one_undo(app):
    stage(app, "roll 5 1")
    app.tap(TurnCard(ANN), Character.FRANKLIN, Verb.LAST, AbilityTap(ANN), Who(CY))
    assert app.lines == ["reveal Ann franklin", "ability Ann Cy", "roll 5 -"]
    app.tap("undo")
    assert (app.lines, app.asking) == (["roll 5 1", "reveal Ann franklin"], None)


def test_the_last_throws_button_keeps_its_place_and_a_second_tap_closes_it(app):
    places = set()
    for lines in ("roll 4 2", HIT_BO, f"set Bo damage 9; {HIT_BO}", "roll 4 2; end"):
        stage(app, lines)
        places.add(app.where(Verb.LAST))
    app.tap(Verb.LAST, Verb.LAST)
    assert (len(places), app.asking) == (1, None)
