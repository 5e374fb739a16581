from dataclasses import replace

import pytest

from companion import rules
from companion.rules import Character, RefusalError, Roll
from companion.storage.record import write_act
from tests.rules.invariants import check_export
from tests.rules.script import AIM, BO, english, kill, record

# Bo reaches 10, and is Emi.
FATAL = f"set Bo damage 8; set Bo equipment talisman; {AIM}; roll 3 1"


def lines(acts, setup):
    return "; ".join(write_act(act, setup) for act in acts)


def corrected(script, index, roll):
    game = record(script)
    rewrite = rules.correct_roll(game.setup, game.acts, index, roll)
    check_export(game.setup, rewrite.acts, rewrite.state)
    return rewrite, lines(rewrite.acts, game.setup), lines((m.act for m in rewrite.misfits), game.setup)


def test_a_corrected_roll_carries_through_later_acts():
    rewrite, _, dropped = corrected(f"{AIM}; roll 6 1; end; go woods; woods Bo heal", 3, Roll(4, 1))
    assert (dropped, rewrite.origins) == ("", tuple(range(7)))
    assert list(map(english, rewrite.changes)) == ["Bo has 2 damage instead of 4"]


def test_an_act_that_no_longer_fits_is_reported_with_its_reason():
    rewrite, kept, _ = corrected("roll 4 2; draw talisman; end; roll 1 1", 0, Roll(4, 4))
    assert kept == "roll 4 4; end; roll 1 1"
    assert [(m.index, english(m.reason)) for m in rewrite.misfits] == [
        (1, "Ann cannot draw from the White deck here")
    ]


def test_a_roll_is_never_reused_for_another_purpose():
    _, kept, dropped = corrected(
        "set Ann area cabin; set Bo area church; roll 4 4; attack Bo; roll 6 3", 2, Roll(1, 1)
    )
    assert dropped == "attack Bo; roll 6 3"
    assert kept.endswith("roll 1 1")


def test_later_turns_stay_with_their_players_when_a_turn_cannot_be_ended():
    _, kept, dropped = corrected("roll 4 2; end; roll 1 1; end", 0, Roll(4, 3))
    assert (kept, dropped) == ("roll 4 3; set turn Bo; roll 1 1; end", "end")


def test_a_death_that_no_longer_holds_leaves_the_card_face_up():
    rewrite, _, dropped = corrected(f"{FATAL}; dead Bo emi; take Bo talisman; end", 5, Roll(2, 1))
    assert dropped == "dead Bo emi; take Bo talisman"
    assert (rewrite.state.players[BO].character, rewrite.state.turn) == (Character.EMI, BO)


def test_only_a_roll_can_be_corrected():
    with pytest.raises(RefusalError, match="not a roll"):
        corrected("go cabin", 0, Roll(1, 1))


def changes(rewrite):
    return [english(change) for change in rewrite.changes]


def test_a_correction_says_first_who_wins_and_then_who_dies_and_who_is_hurt():
    last_two = f"{kill('Cy', 'george')}; reveal Bo emi; set Bo damage 8; set Di area gate"
    script = f"{last_two}; set Ann equipment machine-gun; {AIM}; roll 2 1"
    rewrite, _, _ = corrected(script, 9, Roll(4, 1))
    assert english(rewrite.question) == "Correct the roll?"
    assert changes(rewrite) == ["The Shadows win", "Ann kills Bo (Emi)", "Di has 3 damage instead of 1"]
    rewrite, _, _ = corrected(script.replace("roll 2 1", "roll 4 1"), 9, Roll(2, 1))
    assert changes(rewrite) == ["The game goes on", "Bo is alive", "Di has 1 damage instead of 3"]


def test_a_corrected_deal_says_which_side_wins_instead():
    deaths = [("Bo", "vampire"), ("Cy", "emi"), ("Di", "george")]
    game = record("; ".join(kill(*death) for death in deaths))
    rewrite = rules.correct_setup(game.setup, game.acts, replace(game.setup, dealt=(3, 1, 2)))
    assert changes(rewrite) == ["The Hunters win instead of the Shadows", "Cy is alive", "Di is alive"]


def test_a_seat_whose_damage_cards_and_place_all_change_has_one_line():
    script = "roll 4 2; draw talisman; end; roll 4 4; attack Ann; roll 4 1"
    rewrite, _, _ = corrected(script, 0, Roll(1, 1))
    assert changes(rewrite) == ["Ann has 0 damage instead of 3, and holds nothing"]
