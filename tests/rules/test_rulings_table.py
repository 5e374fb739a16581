"""What tables do outside the rules: leaving, other deals and other seats."""

from dataclasses import replace

import pytest

from companion import rules
from companion.rules import Character, Step
from companion.storage.record import RecordError
from tests.rules.script import (
    AIM,
    ANN,
    BO,
    CY,
    DI,
    ED,
    FLO,
    damage,
    english,
    game,
    held,
    kill,
    last_events,
    record,
    refused,
    winners,
)

EVERYONE = "second-edition"
HUNTERS_DIE = f"{kill('Bo', 'emi')}; {kill('Cy', 'franklin')}"


def test_59_a_leaver_turns_their_card_and_is_out_of_play_with_no_loot():
    script = "set Bo equipment chainsaw; set Bo area gate; roll 1 1; leave Bo daniel"
    state = game(script)
    assert state.players[BO] == rules.Player(character=Character.DANIEL, left=True)
    assert (state.spoils, state.discards, state.dead, state.over) == ((), {rules.Card.CHAINSAW}, (), False)
    assert (BO in state.living, rules.reminders(state), game(f"{script}; end").turn) == (False, (), CY)
    assert english(rules.narrate(last_events(script)[1])) == "Bo (Daniel) leaves the game"
    for line in ("attack Bo", "take Bo chainsaw", "dead Bo daniel", "leave Bo daniel", "set turn Bo"):
        refused(f"{script}; {line}", "Bo has left")


def test_60_any_numbers_that_the_box_has_may_be_dealt():
    assert winners(f"dealt 3 3 0; {HUNTERS_DIE}") is None
    assert winners(f"dealt 3 3 0; {HUNTERS_DIE}; {kill('Di', 'george')}; reveal Ann vampire") == ["Ann"]
    refused("dealt 3 3 0; reveal Ann allie", "not in this game")
    refused("dealt 4 2 0", "From 0 to 3 Hunter cards")
    refused("dealt 2 2 1", "needs 6 character cards, not 5")
    refused("dealt 3 3 1", "needs 8 character cards", "spare-card", players=7)
    assert Character.BOB in game("dealt 2 2 4", players=8).setup.characters


def test_61_in_a_record_catherines_heal_is_a_line():
    script = "set Ann damage 3; reveal Ann catherine"
    assert damage(f"{script}; go church", EVERYONE) == {"Ann": 3}
    assert damage(f"{script}; ability Ann; go church", EVERYONE) == {"Ann": 2}


def test_a_leaver_need_not_be_killed_and_cannot_win():
    shadows_go = f"reveal Ann emi; leave Bo george; leave Cy vampire; {kill('Di', 'werewolf')}"
    assert winners(f"reveal Ed daniel; leave Flo allie; {shadows_go}") == ["Ann", "Ed"]
    assert winners("reveal Ann emi; leave Cy vampire; leave Di werewolf") == ["Ann"]
    assert winners("set Ann equipment talisman holy-robe silver-rosary; leave Ann david", EVERYONE) is None
    refused(f"{HUNTERS_DIE}; leave Ann vampire", "The game is over")


def test_a_leaver_is_not_among_the_dead():
    assert winners(f"leave Bo emi; {kill('Cy', 'daniel')}") == ["Cy"]
    charles = "reveal Ann charles; set Di damage 14 by Ann; dead Di vampire"
    assert winners(f"leave Bo emi; {kill('Cy', 'allie')}; {charles}") is None
    neutrals = f"leave Bo daniel; {kill('Cy', 'allie')}; {kill('Di', 'charles')}"
    assert winners(neutrals, players=7) is None
    wight = f"leave Bo emi; {kill('Cy', 'allie')}; reveal Ann wight; go church; ability Ann"
    assert game(wight, EVERYONE).extra_turns == 1
    assert game(f"leave Bo emi; {kill('Cy', 'allie')}", "spare-card", players=7).judge == CY


def test_a_leaver_is_no_survivor_for_catherine():
    script = "dealt 0 0 4; reveal Ann catherine; leave Bo allie; leave Cy bob"
    assert winners(script, EVERYONE, players=4) == ["Ann"]


def test_agnes_does_not_win_with_a_neighbour_who_left():
    script = f"reveal Ann agnes; leave Flo vampire; reveal Di wight; {HUNTERS_DIE}"
    assert winners(script, EVERYONE) == ["Di"]


def test_leaving_with_a_card_whose_hp_is_reached_is_a_death():
    state = game("set Bo damage 10 by Ann; leave Bo emi")
    assert (state.dead, state.players[BO].left, state.players[BO].death.source) == ((BO,), False, ANN)


def test_leaving_drops_the_steps_that_need_the_leaver():
    state = game(f"{AIM}; leave Ann emi")
    assert (rules.choices(state), rules.awaited(state)) == ((rules.EndTurn(),), None)
    assert english(rules.prompt(state).message) == "Ann has left: end the turn"
    assert rules.awaited(game(f"{AIM}; leave Bo emi")) is None
    assert not game("set Bo equipment chainsaw; set Bo damage 14 by Ann; dead Bo emi; leave Ann bob").spoils
    refused(f"{AIM}; roll 3 1; leave Ann emi; counter Bo", "no attack to answer")


def test_a_late_reveal_does_not_reach_a_victim_who_left():
    script = f"set Ann equipment spear-of-longinus; {AIM}; roll 3 1; leave Bo vampire; reveal Ann emi"
    assert damage(script) == {"Bo": 2}


def test_a_leaver_who_comes_back_keeps_their_damage():
    state = game("set Bo damage 3; set Bo equipment chainsaw; leave Bo emi; set Bo alive")
    assert (state.players[BO].alive, state.players[BO].damage, held(state, BO)) == (True, 3, set())


def test_a_hidden_leaver_is_offered_every_card_that_is_not_face_up():
    state = game("reveal Ann emi; reveal Bo george; leave Di vampire")
    assert set(state.setup.characters) - set(rules.leaving_as(state, CY)) == {
        Character.EMI,
        Character.GEORGE,
        Character.VAMPIRE,
    }
    assert (rules.leaving_as(state, ANN), rules.leaving_as(state, DI)) == ((Character.EMI,), ())


def test_the_hermit_round_follows_the_seats_and_passes_over_a_leaver():
    script = "set seats Ann Di Bo Cy; leave Bo emi; hermit Di nothing; hermit Cy nothing"
    assert rules.prompt(game(script, "hermit-round", players=4)).step is Step.HERMIT_ROUND
    state = game(f"{script}; hermit Ann nothing", "hermit-round", players=4)
    assert (state.turn, state.turn_number) == (ANN, 1)


def test_a_game_with_no_sides_goes_on_until_nobody_is_left():
    script = "dealt 0 0 4; leave Bo allie; leave Cy bob; leave Di charles"
    assert rules.prompt(game(script, "hermit-round", players=4)).step is Step.MOVE
    assert winners(f"{script}; leave Ann daniel", players=4) == []


def test_a_side_that_was_not_dealt_neither_loses_nor_wins():
    neutrals = f"{kill('Bo', 'allie')}; {kill('Cy', 'bob')}; {kill('Di', 'charles')}"
    assert winners(f"dealt 0 0 6; {neutrals}", EVERYONE) is None
    assert winners(f"dealt 0 2 4; reveal Ann vampire; {neutrals}") == ["Ann"]
    shadows = f"dealt 0 2 4; {kill('Bo', 'vampire')}; {kill('Cy', 'werewolf')}"
    assert (winners(shadows), winners(f"{shadows}; reveal Ann daniel")) == (None, ["Ann"])


def test_the_deal_is_checked_against_the_whole_header_and_refused_at_its_own_line():
    assert game("dealt 6 0 0", "expansion").setup.dealt == (6, 0, 0)
    with pytest.raises(RecordError) as caught:
        game("dealt 6 0 0; go church")
    assert caught.value.line == 4


def test_the_possible_deals_fit_the_box_and_the_turned_cards():
    state = game("dealt 2 1 1; reveal Ann emi; reveal Bo george; reveal Cy allie", players=4)
    assert set(rules.possible_deals(state)) == {(2, 0, 2), (2, 1, 1), (3, 0, 1)}


def test_turns_and_agnes_follow_the_seats():
    seats = "set seats Cy Ann Ed Bo Di Flo"
    state = game(f"go church; {seats}; end")
    assert (state.turn, state.seating) == (ED, (ANN, ED, BO, DI, FLO, CY))
    script = f"reveal Ann agnes; reveal Di wight; reveal Ed vampire; {HUNTERS_DIE}"
    assert winners(script, EVERYONE) == ["Di", "Ed"]
    assert winners(f"set seats Ann Bo Cy Flo Di Ed; {script}", EVERYONE) == ["Ann", "Di", "Ed"]
    for names in ("Ann Bo Cy", "Ann Ann Cy Di Ed Flo", ""):
        refused(f"set seats {names}", "every player once")


def test_agness_goal_follows_her_switch():
    def goal(script):
        state = game(script, EVERYONE)
        return rules.goal_text(Character.AGNES, state.setup, state)

    assert "right" in goal("reveal Ann agnes; set Bo spent on")
    assert "left" in goal("reveal Ann agnes; ability Ann")


def test_a_correction_that_kills_a_later_leaver_says_so():
    old = record(f"set Bo damage 8; {AIM}; roll 2 1; end; leave Bo emi; end")
    rewrite = rules.correct_roll(old.setup, old.acts, 4, rules.Roll(6, 1))
    assert "Ann kills Bo (Emi)" in map(english, rewrite.changes)
    assert (rewrite.state.dead, rewrite.state.turn) == ((BO,), CY)


def test_a_correction_that_ends_the_game_keeps_the_cards_and_seats_that_came_later():
    later = "end; leave Di vampire; set seats Ann Cy Bo Di Ed Flo"
    old = record(f"{kill('Cy', 'george')}; reveal Bo emi; set Bo damage 8; {AIM}; roll 2 1; {later}")
    state = rules.correct_roll(old.setup, old.acts, 7, rules.Roll(6, 1)).state
    assert (rules.winners(state), state.seating[:3]) == ((DI,), (ANN, CY, BO))


def test_a_corrected_deal_may_end_the_game_earlier_but_must_fit_the_turned_cards():
    old = record(f"dealt 3 3 0; {HUNTERS_DIE}; go church; end; reveal Ann vampire")
    rewrite = rules.correct_setup(old.setup, old.acts, replace(old.setup, dealt=None))
    assert ([misfit.index for misfit in rewrite.misfits], rules.winners(rewrite.state)) == ([4, 5], (ANN,))
    with pytest.raises(rules.RefusalError, match="Every Hunter card"):
        rules.correct_setup(old.setup, old.acts, replace(old.setup, dealt=(1, 3, 2)))
