"""Deaths, loot and the end are asked about, and no single slip turns a card."""

import pytest

from companion.rules import Card, Character, Counter, EndTurn, Roll, Take, Who
from companion.table.ask import Form
from companion.table.taps import Face, GoHome, StrikeBack, TurnCard, Verb
from tests.gallery.staging import stage, throw
from tests.ui.harness import App
from vision.dice import Kind

ANN, BO, CY, DI, ED = range(5)
FIVE = ("Ann", "Bo", "Cy", "Di", "Ed")
AIM = "set Bo area woods; go church; attack Bo"
ONE_SHADOW_LEFT = "reveal Cy werewolf; set Cy damage 14; reveal Bo vampire; set Bo damage 12"


def test_a_possible_death_is_asked_once_and_then_a_throw_starts_the_turn(app):
    stage(app, f"set Bo damage 6; set turn Ann; {AIM}", FIVE)
    throw(app, 3, 1)
    assert app.asking == "Is Bo still alive?"
    app.tap(Verb.YES)
    throw(app, 4, 4)
    assert app.lines[-2:] == ["end", "roll 4 4"]


def test_damage_that_reaches_no_new_hp_is_not_asked_about(app):
    stage(app, f"set Bo damage 8; set turn Ann; {AIM}; roll 2 1", FIVE)
    assert (app.tile(BO)[1], app.asking) == ("9", None)


def test_of_several_who_may_have_died_each_is_asked_alike(app):
    stage(app, "set Bo damage 8; set Cy damage 8; set turn Ann; go church; draw flare-of-judgment", FIVE)
    assert (app.asking, app.ask.marked) == ("Are they all still alive?", (BO, CY))
    app.tap(Verb.NO, Who(CY), Character.EMI)
    assert (app.table.match.state.dead, app.asking) == ((CY,), "Is Bo still alive?")


@pytest.mark.parametrize(("answer", "ending"), [(Who(ANN), " by Ann"), (Verb.NO, "")])
@pytest.mark.parametrize("revealed", [True, False])
def test_the_killer_after_a_correction_is_asked_for(app, revealed, answer, ending):
    stage(app, "reveal Cy emi;" * revealed + "set Cy equipment talisman; go cabin; end; go gate", FIVE)
    app.tap(("seat", CY), ("damage", 11), *[Verb.NO, Character.EMI] * (not revealed))
    assert app.asking == "Who killed Cy?"
    app.tap(answer)
    assert f"set Cy damage 11{ending}" in app.lines
    assert app.asking == ("What does Ann take from Cy?" if ending else None)


def test_a_revealed_seats_sheet_asks_for_the_killer_too(app):
    stage(app, "reveal Cy emi", FIVE)
    app.tap(("seat", CY), ("damage", 10))
    assert app.shows("Who killed Cy?")


def test_loot_is_asked_about_and_end_turn_does_not_discard_it(app):
    stage(app, f"reveal Bo emi; set Bo damage 9; set Bo equipment talisman; {AIM}; roll 3 1")
    app.tap(EndTurn())
    assert (app.lines[-1], app.asking) == ("roll 3 1", "What does Ann take from Bo?")
    app.tap(Verb.NO, EndTurn())
    assert app.lines[-1] == "end"
    app.tap("undo", Take(BO, Card.TALISMAN))
    assert app.lines[-1] == "take Bo talisman"


@pytest.mark.parametrize(("answer", "line"), [(Card.CHAINSAW, "take Cy chainsaw"), (Verb.NO, "end")])
def test_declining_one_loot_at_the_end_leaves_the_other_to_be_asked(app, answer, line):
    shadows = "reveal Bo vampire; set Bo damage 12; reveal Cy werewolf; set Cy damage 13; set Cy area woods"
    armed = "set Bo equipment talisman; set Cy equipment chainsaw; set Ann equipment machine-gun"
    stage(app, f"{shadows}; {armed}; {AIM}; roll 3 1")
    app.tap(*["dismiss"] * app.offers("dismiss"), Verb.NO)
    assert (app.table.match.state.over, app.asking) == (True, "What does Ann take from Cy?")
    app.tap(answer)
    assert (app.lines[-1], app.asking) == (line, "Ann reveals. Which card?")


def test_a_late_death_goes_back_to_the_hit_with_its_loot(app):
    stage(app, f"set Bo damage 5; set Bo equipment talisman; {AIM}; roll 6 1; end; go gate; end")
    app.tap(TurnCard(BO), Character.EMI)
    assert (app.asking, app.shows("Ann kills Bo")) == ("Did Bo die on turn 1?", True)
    app.tap(Verb.YES, Card.TALISMAN)
    state = app.table.match.state
    assert (state.dead, state.players[ANN].equipment, state.turn) == ((BO,), (Card.TALISMAN,), CY)


@pytest.mark.parametrize(
    ("since", "line"), [("go woods; woods Bo heal", "reveal Bo emi"), ("go gate", "dead Bo emi")]
)
def test_the_table_may_leave_the_past_alone(app, since, line):
    stage(app, f"set Bo damage 8; go woods; woods Bo hurt; end; {since}")
    app.tap(TurnCard(BO), Character.EMI, Verb.NO)
    assert app.lines[-1] == line


def test_a_late_death_says_that_the_winner_changes(app):
    ann_dies = "reveal Ann werewolf; set Ann damage 14"
    bo_should = "set Bo damage 10; set turn Cy; go woods; woods Bo hurt; set turn Bo"
    hunters_die = "set Cy damage 12; dead Cy franklin; set Di damage 8; go woods; woods Di hurt; dead Di emi"
    stage(app, f"{ann_dies}; {bo_should}; {hunters_die}")
    app.tap(Character.UNKNOWN)
    assert app.shows("The Hunters win instead of the Shadows")


def test_a_late_reveal_is_offered_its_heal(app):
    stage(app, f"set Ann damage 5; {AIM}; roll 3 1")
    throw(app, 4, 4)
    app.tap(TurnCard(ANN), Character.VAMPIRE)
    assert app.shows("Ann has 3 damage instead of 5")
    app.tap(Verb.YES)
    assert (app.tile(ANN)[1], app.lines[-1]) == ("3", "roll 4 4")


def test_a_hidden_counter_is_confirmed_and_asked_alike_of_each_seat_that_was_hit(app):
    stage(app, f"set Ann equipment machine-gun; set Cy area woods; {AIM}; roll 3 1")
    for seat in (BO, CY):
        app.tap(("seat", seat), StrikeBack(seat))
        assert app.asking == f"Is {FIVE[seat]} the Werewolf?"
        app.tap(Verb.NO)
    assert all(player.hidden for player in app.table.match.state.players)


def test_a_slip_to_daniel_does_not_end_the_game(app):
    stage(app, f"set Bo damage 9; {AIM}; roll 6 1", FIVE)
    app.tap(TurnCard(BO), Character.DANIEL)
    assert (app.shows("Bo wins"), app.shows("Everyone turns their card")) == (True, True)
    app.tap(Verb.NO, TurnCard(BO), Character.UNKNOWN)
    assert (app.lines[-1], app.table.match.state.over) == ("dead Bo unknown", False)


@pytest.mark.parametrize("flat", [False, True])
def test_the_yes_never_lies_near_the_tap_before_it(app, flat):
    app.set(table_flat=flat)
    for taps in ([Verb.ENTER_DICE, Roll(6, 1)], [("seat", BO), GoHome(BO)]):
        stage(app, f"{ONE_SHADOW_LEFT}; {AIM}")
        app.tap(taps[0])
        before = app.where(taps[1])
        app.tap(taps[1])
        assert abs(app.where(Verb.YES)[0] - before[0]) > 250


def test_a_throw_that_would_end_the_game_is_confirmed_and_can_be_put_right(app):
    stage(app, f"{ONE_SHADOW_LEFT}; {AIM}")
    throw(app, 6, 1)
    assert (app.table.match.state.over, app.shows("The Hunters win")) == (False, True)
    app.tap(Verb.NO, Face(Kind.D6, 1), Verb.YES)
    assert (app.lines[-1], app.table.match.state.over) == ("roll 1 1", False)


def test_a_corrected_die_that_would_end_the_game_is_confirmed(app):
    stage(app, f"{ONE_SHADOW_LEFT}; {AIM}; roll 1 1")
    app.tap(Verb.LAST, Face(Kind.D6, 2))
    assert (app.table.match.state.over, app.shows("The Hunters win")) == (False, True)


def test_a_tap_that_would_tell_a_player_to_turn_their_card_is_confirmed(app):
    stage(app, "set Bo damage 12; set turn Ann; go woods")
    app.tap(Who(BO))
    assert (app.tile(BO)[1], app.ask.form) == ("12", Form.CONFIRMATION)


def test_no_slot_of_the_console_does_harm_in_one_tap(app):
    stage(app, f"reveal Bo werewolf; {AIM}; roll 3 1")
    throw(app, 6, 1)
    app.tap(Counter(BO))
    assert (app.tile(ANN)[1], app.shows("Ann has 5 damage instead of 0")) == ("0", True)


def test_the_win_fills_the_screen_and_then_goes_round_the_hidden_seats(app):
    stage(app, f"{ONE_SHADOW_LEFT}; set Bo equipment talisman; {AIM}")
    app.tap(Roll(6, 1), Verb.YES)
    app.wait(3)
    assert (set(app.texts()), app.keys()) == ({"Game over", "Hunters win"}, ["dismiss"])
    app.tap("dismiss", Verb.NO)
    for name, character in (("Ann", Character.EMI), ("Di", Character.GEORGE)):
        assert app.asking == f"{name} reveals. Which card?"
        app.tap(character)
    assert set(app.texts()) == {"Winners: Ann, Di", "Hunters win"}
    app.tap("dismiss")
    assert (app.offers("results"), app.offers("rematch")) == (True, True)


def test_the_round_can_be_left_for_later(tmp_path):
    with App(tmp_path) as app:
        stage(app, f"{ONE_SHADOW_LEFT}; set Bo damage 13")
        app.tap(Verb.NO)
        assert (app.asking, app.shows("Hunters win")) == (None, True)
    with App(tmp_path) as app:
        app.shell.go_home()
        assert app.asking == "Ann reveals. Which card?"
