"""A table that throws before it taps, forgets End turn and changes its mind."""

import pytest

from companion.rules import (
    Area,
    Card,
    Character,
    Counter,
    Deck,
    EndTurn,
    HermitOutcome,
    Roll,
    UseCompass,
    Who,
)
from companion.table.dice.tray import LINGER_S
from companion.table.dice.waiting import DROPPED_SHOWN_S
from companion.table.present.tap_paths import AbilityTap, Instead, Verb
from companion.table.table import LATE_END_TURN_S
from tests.gallery.staging import stage, throw
from tests.rules.simulation import random_game
from tests.ui.impatient import play_impatiently
from vision.dice import Hindrance, Kind, Problem

ANN, BO, CY, DI = range(4)
FIVE = ("Ann", "Bo", "Cy", "Di", "Ed")
NOTHING_LEFT = "go church; draw holy-water"
HIT_BO = "set Bo area church; go woods; attack Bo; roll 3 1"


@pytest.mark.parametrize("seed", [1, 7, 12])
def test_an_impatient_table_plays_a_whole_game_without_fix(app, seed):
    tally = play_impatiently(app, random_game(seed, unasked=True), seed)
    assert tally["taps doubled"] > 0
    assert tally["cards named"] > 0
    assert tally["dropped"] + tally["not a move"] > 0


def test_with_end_turn_forgotten_the_move_and_the_attack_both_wait(app):
    stage(app, "set Cy area woods; go gate")
    throw(app, 4, 2)
    throw(app, 6, 1)
    assert app.waiting == [(4, 2), (6, 1)]
    assert app.shows("Bo → Church?")
    app.tap(EndTurn(), Who(CY))
    assert app.lines[-4:] == ["end", "roll 4 2", "attack Cy", "roll 6 1"]


@pytest.mark.parametrize("end_turn_first", [True, False])
def test_a_die_of_ten_minutes_ago_is_no_part_of_the_next_players_throw(app, end_turn_first):
    stage(app, "go church")
    throw(app, 6, 1, problem=Problem.COCKED, cocked=Kind.D4)
    app.now += 600
    app.tap(*[EndTurn()] * end_turn_first)
    throw(app, None, 2)
    throw(app, 3, None)
    if not end_turn_first:
        app.tap(EndTurn())
        app.drop()
        app.wait()
    assert app.lines == ["go church", "end", "roll 3 2"]
    assert app.shows("Dropped")


def test_a_dropped_throw_can_be_had_back_for_a_while(app):
    stage(app, "go church")
    throw(app, 4, 4)
    app.drop()
    app.tap("have-back")
    assert app.waiting == [(4, 4)]
    app.drop()
    app.wait(DROPPED_SHOWN_S + 1)
    assert not app.offers("have-back")


def test_a_throw_starts_the_next_turn_and_undo_takes_both_back(app):
    stage(app, NOTHING_LEFT)
    assert app.shows("Bo can just throw")
    throw(app, 4, 4)
    assert app.lines[-2:] == ["end", "roll 4 4"]
    app.tap("undo")
    app.wait(LINGER_S + 1)
    assert (app.lines[-1], app.waiting) == ("draw holy-water", [(4, 4)])
    app.tap("accept")
    assert app.lines[-2:] == ["end", "roll 4 4"]


def test_the_menu_stops_throws_from_starting_turns(app):
    stage(app, NOTHING_LEFT)
    app.tap("menu", "gear", "d6", "back", "back")
    throw(app, 4, 4)
    assert (app.waiting, app.folder.settings.throw_starts_turn) == ([(4, 4)], False)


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
    ],
)
def test_a_throw_waits_while_the_turn_has_something_left(app, still_open):
    stage(app, still_open, FIVE, "second-edition")
    throw(app, 4, 4)
    app.wait(LINGER_S + 1)
    assert app.waiting == [(4, 4)]


def test_a_throw_waits_when_the_next_player_has_a_hermit_card_to_play_and_no_move(app):
    stage(app, "leave Ann emi", FIVE, "hermit-round")
    throw(app, 4, 4)
    app.wait(LINGER_S + 1)
    assert (app.waiting, app.shows("Bo can just throw")) == ([(4, 4)], False)


def test_old_damage_and_an_ability_for_any_time_hold_no_turn_up(app):
    stage(app, f"set Bo damage 13; set Ed damage 3; reveal Ed allie; set turn Ann; {NOTHING_LEFT}", FIVE)
    throw(app, 4, 4)
    assert app.lines[-2:] == ["end", "roll 4 4"]


def test_a_throw_that_was_waiting_lets_the_finished_turn_be_seen_first(app):
    stage(app, "go church")
    throw(app, 4, 4)
    app.tap(Deck.WHITE, Card.HOLY_WATER)
    app.wait(LINGER_S - 0.5)
    assert app.waiting == [(4, 4)]
    app.wait(1)
    assert app.lines[-2:] == ["end", "roll 4 4"]


@pytest.mark.parametrize(("delay_s", "mover"), [(0, BO), (LATE_END_TURN_S, CY)])
def test_end_turn_that_a_throw_has_just_beaten_skips_nobody(app, delay_s, mover):
    stage(app, NOTHING_LEFT)
    throw(app, 4, 4)
    app.now += delay_s
    app.tap(EndTurn())
    assert (app.table.match.state.turn, app.shows("already ended")) == (mover, mover == BO)


def test_a_throw_that_started_a_turn_is_handed_to_a_hidden_werewolf(app):
    stage(app, HIT_BO)
    throw(app, 6, 1)
    app.tap(Instead(Counter(BO)))
    assert app.lines[-3:] == ["roll 3 1", "counter Bo", "roll 6 1"]
    assert (app.tile(ANN)[1], app.table.match.state.turn) == ("5", ANN)
    app.tap("undo")
    assert (app.lines[-2:], app.waiting) == (["end", "roll 6 1"], [])


def test_a_miss_that_was_taken_for_a_move_gives_way_to_the_movers_own_throw(app):
    stage(app, "set Cy area church; go woods")
    throw(app, 4, 4)
    app.tap(EndTurn())
    throw(app, 4, 2)
    app.tap(Verb.NOT_A_MOVE)
    assert (app.lines[-2:], app.waiting, app.shows("Dropped")) == (["end", "roll 4 2"], [], True)
    app.tap("undo")
    assert (app.lines[-2:], app.waiting, app.shows("Dropped")) == (["end", "roll 4 4"], [(4, 2)], False)


def test_a_waiting_throw_costs_catherine_no_heal(app):
    stage(app, "set Bo damage 5; reveal Bo catherine; go church", FIVE, "second-edition")
    throw(app, 4, 4)
    app.tap(EndTurn())
    assert (app.lines[-3:], app.tile(BO)[1]) == (["end", "ability Bo", "roll 4 4"], "4")


@pytest.mark.parametrize("by_camera", [True, False])
def test_catherine_heals_in_a_game_that_was_opened_at_her_turn(app, by_camera):
    stage(app, "set Ann damage 5; reveal Ann catherine", FIVE, "second-edition")
    throw(app, 4, 4) if by_camera else app.tap(Area.WOODS)
    assert app.tile(ANN)[1] == "4"


def test_a_waiting_throw_costs_emi_no_teleport_and_goes_on_to_her_attack(app):
    stage(app, "reveal Bo emi; set Bo area gate; go church")
    throw(app, 6, 2)
    app.tap(EndTurn(), Instead(AbilityTap(BO)), Area.WOODS, Who(ANN))
    assert app.lines[-4:] == ["end", "ability Bo woods", "attack Ann", "roll 6 2"]


def test_an_ability_with_no_roll_goes_before_the_move_and_leaves_it_standing(app):
    stage(app, "reveal Ann fu-ka", rules="second-edition")
    throw(app, 4, 2, sure=False)
    app.tap("accept", Instead(AbilityTap(ANN)), Who(CY))
    assert app.lines[-2:] == ["ability Ann Cy", "roll 4 2"]


def test_a_move_from_before_a_restart_can_still_become_a_compass_roll(app):
    stage(app, "set Ann equipment mystic-compass; roll 4 2")
    app.tap(Instead(UseCompass()))
    assert app.lines[1:] == ["compass", "roll 4 2"]
    app.tap("undo")
    assert (app.lines[1:], app.waiting) == (["roll 4 2"], [])


@pytest.mark.parametrize(
    ("before", "taps", "last_line"),
    [
        ("set Bo equipment talisman; go cemetery", (Deck.BLACK, Card.MOODY_GOBLIN), "take Bo talisman"),
        ("set Ann equipment talisman; go cemetery", (Deck.BLACK, Card.BANANA_PEEL, Who(BO)), None),
        ("set Bo equipment talisman; go cabin", (Deck.HERMIT, Who(BO), HermitOutcome.GIVES), None),
        ("set Ann equipment mystic-compass; compass; roll 4 2", (Roll(5, 1),), "go church"),
        (
            "set Ann equipment masamune; set Bo area woods; go church",
            (Deck.WHITE, Card.HOLY_WATER),
            "attack Bo",
        ),
    ],
)
def test_a_choice_with_one_answer_is_not_asked(app, before, taps, last_line):
    stage(app, before)
    app.tap(*taps)
    assert not app.screen.choosing.half_made
    assert app.lines[-1] == last_line if last_line else app.lines[-1].endswith("talisman")


def test_a_choice_that_can_be_declined_is_asked_even_with_one_answer(app):
    stage(app, "reveal Bo emi; set Bo damage 9; set Bo equipment talisman; set Bo area church; go woods")
    app.tap(Who(BO), Roll(3, 1))
    assert (app.shows("may loot Bo"), app.offers(EndTurn())) == (True, True)


def test_a_look_at_a_seat_or_the_menu_keeps_the_card_that_is_being_aimed(app):
    stage(app, "go cemetery")
    app.tap(Deck.BLACK, Card.VAMPIRE_BAT, ("tile", ANN), "cancel", "menu", "back")
    app.tap(("seat", CY), "reveal", Character.EMI, Who(BO))
    assert app.lines[-1] == "draw vampire-bat Bo"


def test_a_card_that_can_no_longer_be_played_says_so(app):
    stage(app, "go cemetery")
    app.tap(Deck.BLACK, Card.VAMPIRE_BAT, ("seat", ANN), ("damage", 14))
    assert app.shows("Vampire Bat was not played")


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
