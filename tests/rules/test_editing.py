import random

import pytest

from companion import rules
from companion.rules import Area, Card, Character, HermitOutcome, Roll, Who
from companion.rules.alternatives import Aspect, Omission, changes_to, completions, omissions_before
from companion.rules.editing import Past
from companion.storage.record import write_act
from tests.rules.editing import check_edits
from tests.rules.script import ANN, BO, CY, DI, english, record
from tests.rules.simulation import random_game

PLACED = "set Bo area gate; set Cy area gate; "
"""Two acts. Both are in range of the Cabin."""
NEXT_TURN = "; end; roll 4 2"


def past_of(script):
    played = record(script)
    return Past(played.setup, played.acts)


def picked(alternatives, *picks):
    (edit,) = (option.edit for option in alternatives if option.picks[: len(picks)] == picks)
    return edit


def lines(past, edit):
    rewrite = past.rewrite(edit)
    return "; ".join(write_act(act, rewrite.state.setup) for act in rewrite.acts).removeprefix(PLACED)


def told(past, edit):
    return [english(change) for change in past.rewrite(edit).changes]


def test_another_target_takes_the_same_roll():
    past = past_of(PLACED + "roll 1 1; attack Bo; roll 6 1" + NEXT_TURN)
    edit = picked(changes_to(past, 3)[Aspect.TARGET], Who(CY))
    assert (completions(past, edit), lines(past, edit)) == ([], "roll 1 1; attack Cy; roll 6 1" + NEXT_TURN)
    assert told(past, edit) == ["Bo has 0 damage instead of 5", "Cy has 5 damage instead of 0"]


def test_another_card_keeps_its_target_and_asks_for_the_roll_that_it_needs():
    past = past_of("roll 4 4; draw vampire-bat Di" + NEXT_TURN)
    edit = picked(changes_to(past, 1)[Aspect.CARD], Card.SPIRITUAL_DOLL)
    edit = picked(completions(past, edit), Roll(2, None))
    assert lines(past, edit) == "roll 4 4; draw spiritual-doll Di; roll 2 -" + NEXT_TURN


def test_another_target_is_never_one_that_needs_another_card():
    targets = changes_to(past_of("roll 4 1; draw vampire-bat Di"), 1)[Aspect.TARGET]
    assert {option.edit.acts for option in targets} == {
        (rules.Draw(Card.VAMPIRE_BAT, s),) for s in (1, 2, 4, 5)
    }


def test_another_outcome_keeps_its_receiver():
    past = past_of("roll 1 1; hermit Cy nothing" + NEXT_TURN)
    edit = picked(changes_to(past, 1)[Aspect.OUTCOME], HermitOutcome.TAKES_2)
    assert told(past, edit) == ["Cy has 2 damage instead of 0"]


def test_a_roll_that_becomes_a_seven_asks_where_they_went():
    past = past_of("roll 4 2; draw holy-robe" + NEXT_TURN)
    edit = picked(changes_to(past, 0)[Aspect.DICE], Roll(4, 3))
    edit = picked(completions(past, edit), Area.GATE)
    assert lines(past, edit) == "roll 4 3; go gate; draw holy-robe" + NEXT_TURN


@pytest.mark.parametrize("tapped", [3, 5])
def test_an_attack_and_its_roll_are_removed_together(tapped):
    past = past_of(PLACED + "roll 1 1; attack Bo; reveal Di emi; roll 6 1" + NEXT_TURN)
    assert lines(past, past.removing(tapped)) == "roll 1 1; reveal Di emi" + NEXT_TURN
    assert past.rewrite(past.removing(tapped)).misfits == ()


def test_a_forgotten_attack_goes_in_before_the_next_players_move():
    past = past_of(PLACED + "roll 1 1" + NEXT_TURN)
    edit = picked(omissions_before(past, 4), Omission("{player} attacked", ANN), Who(BO))
    edit = picked(completions(past, edit), Roll(5, 1))
    assert lines(past, edit) == "roll 1 1; attack Bo; roll 5 1" + NEXT_TURN


def test_nothing_is_offered_that_would_push_the_tapped_act_out():
    past = past_of(PLACED + "roll 1 1; attack Bo; roll 6 1")
    kinds = {option.picks[0].template for option in omissions_before(past, 4)}
    assert kinds == {"{player} gave a Hermit card", "Someone revealed"}


KILL = PLACED + "set Bo damage 7; roll 1 1; attack Bo; roll 6 1; dead Bo emi"


def test_a_card_that_was_seen_stays_face_up_when_its_death_is_edited_away():
    past = past_of(KILL)
    for edit in (past.removing(4), past.undoing_to(4), picked(changes_to(past, 4)[Aspect.TARGET], Who(CY))):
        bo = past.rewrite(edit).state.players[BO]
        assert (bo.alive, bo.character, told(past, edit)[0]) == (True, Character.EMI, "Bo is alive")


def test_a_card_that_was_named_by_mistake_is_turned_down_in_so_many_words():
    past = past_of("reveal Di emi; roll 1 1")
    assert told(past, past.removing(0)) == ["Di's card counts as face down again"]
    assert told(past, picked(changes_to(past, 0)[Aspect.CARD], Character.GEORGE)) == ["Di is George"]


def test_every_hidden_seat_is_offered_the_same_reveals():
    offered = {}
    for option in omissions_before(past_of("set Bo damage 9; reveal Di emi; roll 1 1"), 2):
        if isinstance(option.edit.acts[0], rules.Reveal):
            offered.setdefault(option.picks[1].seat, set()).add(option.picks[2])
    assert set(offered) == set(range(6)) - {DI}
    assert len(set(map(frozenset, offered.values()))) == 1


def test_any_edit_gives_an_ordinary_record_and_unturns_no_card_in_silence():
    sorts = set()
    for seed in range(12):
        sorts |= check_edits(random_game(seed, habits=True), random.Random(seed))
    assert sorts == {"remove", "undo", "insert", *(aspect.word for aspect in Aspect)}
