"""A card that is turned later than it should have been."""

import pytest

from companion import rules
from companion.rules import Card, Character, RefusalError
from companion.storage.record import write_act
from tests.rules.invariants import check_export
from tests.rules.script import AIM, ANN, BO, CY, DI, ED, english, held, kill, record

# Bo reaches 10, and is Emi.
FATAL = f"set Bo damage 8; set Bo equipment talisman; {AIM}; roll 3 1"
NEXT_THROW = "end; roll 5 4"
HIT = f"set Ann damage 5; {AIM}; roll 6 3"


def late(script, seat, character, loot=None, options="expansion", players=6, **how):
    game = record(script, options, players)
    rewrite = rules.turned_late(game.setup, game.acts, seat, character, loot, **how)
    if rewrite:
        check_export(game.setup, rewrite.acts, rewrite.state)
        for was, now in zip(game.state.players, rewrite.state.players, strict=True):
            assert was.hidden or now.character is was.character
    return rewrite


def words(rewrite):
    return [english(message) for message in (rewrite.question, *rewrite.changes)]


def dropped(rewrite):
    return "; ".join(write_act(misfit.act, rewrite.state.setup) for misfit in rewrite.misfits)


# Deaths


def test_a_death_declared_in_time_is_not_late():
    assert late(FATAL, BO, Character.EMI) is None


def test_a_late_death_that_changed_nothing_is_not_asked_about():
    script = "set Cy damage 8; go woods; woods Cy hurt; end; go gate"
    assert late(script, CY, Character.EMI) is None


def test_a_late_death_goes_back_to_the_fatal_hit_and_undoes_the_dead_players_turn():
    later = "end; roll 5 4; woods Cy hurt; end; roll 6 4; attack Bo; roll 4 1; end"
    rewrite = late(f"{FATAL}; {later}", BO, Character.EMI, Card.TALISMAN, options="")
    assert dropped(rewrite) == "roll 5 4; woods Cy hurt; end; attack Bo; roll 4 1"
    assert rewrite.spoil == rules.Spoil(BO, ANN, (Card.TALISMAN,))
    assert (held(rewrite.state, ANN), rewrite.state.turn) == ({"talisman"}, DI)
    assert rewrite.state.players[CY].area is rules.Area.ALTAR
    assert words(rewrite) == [
        "Did Bo die on turn 1?",
        "Ann kills Bo (Emi)",
        "Cy has 0 damage instead of 2",
        "Ann holds Talisman",
    ]
    assert list(map(english, rewrite.reminders)) == [
        "Someone has died: if Daniel is in the game, he must reveal"
    ]


def test_a_late_death_can_end_the_game_back_then():
    script = f"set Bo damage 11; {AIM}; roll 3 1; end; go woods; {kill('Cy', 'emi')}"
    rewrite = late(script, BO, Character.DANIEL)
    assert rules.winners(rewrite.state) == (BO,)
    assert words(rewrite)[1:] == ["Bo wins", "Ann kills Bo (Daniel)", "Cy is alive"]


def test_a_late_death_keeps_the_reveal_that_counted_for_the_hit():
    rewrite = late(f"set Ann damage 5; {FATAL}; reveal Ann vampire; end", BO, Character.EMI)
    assert rewrite.state.players[ANN].damage == 3


def test_the_machine_gun_still_fires_when_its_named_target_was_dead():
    later = "end; go cabin; end; set Cy equipment machine-gun; go gate; attack Bo; roll 4 1"
    assert late(f"{FATAL}; {later}", BO, Character.EMI).state.players[ANN].damage == 3


@pytest.mark.parametrize(
    ("later", "fatal"),
    [
        ("end; go woods; woods Bo heal", True),
        ("set Bo damage 9", False),
        ("reveal Ann bob; take Bo talisman", False),
    ],
)
def test_healing_does_not_undo_a_fatal_hit_but_a_correction_or_a_robbery_does(later, fatal):
    game = record(f"{FATAL}; {later}")
    assert (Character.EMI in rules.ever_fatal(game.setup, game.acts, BO)) is fatal


def test_a_card_that_another_seat_has_turned_is_refused():
    with pytest.raises(RefusalError, match="Cy is Emi"):
        late(f"{FATAL}; end; reveal Cy emi", BO, Character.EMI)


# Wins

TWO_DEAD = f"{kill('Cy', 'george')}; {kill('Di', 'vampire')}"
SHADOWS_WIN = f"end; {kill('Ed', 'emi')}"
FIVE_CARDS = "set Ann equipment talisman chainsaw handgun holy-robe"
WON_WHILE_HIDDEN = {
    Character.CHARLES: f"{TWO_DEAD}; set Bo damage 6; {AIM}; roll 3 1; dead Bo allie",
    Character.BRYAN: f"{kill('Cy', 'george')}; set Bo damage 11; {AIM}; roll 3 1; dead Bo vampire",
    Character.BOB: f"{kill('Cy', 'george')}; {FIVE_CARDS}; go cemetery; draw butcher-knife",
    Character.DAVID: f"{kill('Cy', 'george')}; {FIVE_CARDS}; go church; draw silver-rosary",
}


@pytest.mark.parametrize("character", WON_WHILE_HIDDEN)
def test_a_neutral_who_claims_after_a_sides_later_win_is_offered_the_win_alone(character):
    rewrite = late(f"{WON_WHILE_HIDDEN[character]}; {SHADOWS_WIN}", ANN, character)
    assert words(rewrite) == ["Did Ann win on turn 1?", "Ann wins instead of the Shadows", "Ed is alive"]
    assert (rules.winners(rewrite.state), rules.winning_factions(rewrite.state)) == ((ANN,), ())


def test_catherine_is_offered_the_moment_when_two_were_left():
    deaths = [("Bo", "allie"), ("Cy", "agnes"), ("Di", "bob"), ("Flo", "bryan")]
    script = f"dealt 1 0 5; {'; '.join(kill(*death) for death in deaths)}; go gate; end; set Ann damage 11"
    assert words(late(script, ANN, Character.CATHERINE))[:2] == ["Did Ann win on turn 1?", "Ann wins"]


@pytest.mark.parametrize("character", WON_WHILE_HIDDEN)
def test_a_claim_that_nothing_since_has_changed_is_not_asked_about(character):
    assert late(f"{WON_WHILE_HIDDEN[character]}; end; go woods", ANN, character) is None


def test_a_goal_that_was_met_and_then_lost_in_play_still_won():
    robbed = f"{WON_WHILE_HIDDEN[Character.BOB]}; end; go altar; take Ann talisman"
    assert words(late(robbed, ANN, Character.BOB))[:2] == ["Did Ann win on turn 1?", "Ann wins"]


def test_a_goal_that_was_met_only_by_a_mistake_did_not_win():
    mistake = f"{FIVE_CARDS} butcher-knife; {FIVE_CARDS}; go gate; end"
    assert late(mistake, ANN, Character.BOB) is None


def test_a_win_comes_before_the_winners_own_later_death():
    script = f"{WON_WHILE_HIDDEN[Character.BOB]}; end; set Ann damage 10"
    assert rules.winners(late(script, ANN, Character.BOB).state) == (ANN,)


def test_a_later_win_of_a_neutral_who_is_still_hidden_is_reason_to_ask():
    script = f"{WON_WHILE_HIDDEN[Character.BRYAN]}; end; set Ed equipment talisman holy-robe silver-rosary"
    assert words(late(script, ANN, Character.BRYAN))[:2] == ["Did Ann win on turn 1?", "Ann wins"]


def test_a_late_death_gives_its_win_to_a_killer_who_was_named_first():
    script = f"{TWO_DEAD}; set Bo damage 6; {AIM}; roll 3 1; {SHADOWS_WIN}; reveal Ann charles"
    assert words(late(script, BO, Character.ALLIE))[:2] == [
        "Did Bo die on turn 1?",
        "Ann wins instead of the Shadows",
    ]


def test_a_card_named_by_mistake_after_the_win_is_still_taken_back():
    mistakes = "reveal Flo emi; set Flo hidden; reveal Ann franklin; set Ann hidden"
    script = f"{WON_WHILE_HIDDEN[Character.BOB]}; {mistakes}; {SHADOWS_WIN}"
    players = late(script, ANN, Character.BOB).state.players
    assert (players[ANN].character, players[ED].character, players[-1].character) == (
        Character.BOB,
        Character.EMI,
        None,
    )


# Reveals

FOR_THAT_ATTACK = "Did Ann reveal for that attack?"


@pytest.mark.parametrize(
    ("script", "character", "offer"),
    [
        (HIT, Character.VAMPIRE, [FOR_THAT_ATTACK, "Ann has 3 damage instead of 5"]),
        (
            f"set Ann equipment spear-of-longinus; {HIT}",
            Character.EMI,
            [FOR_THAT_ATTACK, "Bo has 5 damage instead of 3"],
        ),
        (
            f"{AIM}; roll 4 4",
            Character.VALKYRIE,
            ["Did Ann reveal before that attack?", "Bo has 4 damage instead of 0"],
        ),
        (
            f"set Bo equipment talisman; {HIT}",
            Character.BOB,
            ["Did Ann rob Bo?", "Bo has 0 damage instead of 3, and holds nothing", "Ann holds Talisman"],
        ),
        *(
            (
                f"set Ann damage 5; go gate; draw {card.word}",
                character,
                [f"Did Ann reveal for the {card.title}?", "Ann has 0 damage instead of 5"],
            )
            for card, character in [
                (Card.ADVENT, Character.GEORGE),
                (Card.CHOCOLATE, Character.ALLIE),
                (Card.DIABOLIC_RITUAL, Character.WEREWOLF),
            ]
        ),
        (
            "set Ann damage 5; go gate",
            Character.CATHERINE,
            ["Did Ann use Stigmata?", "Ann has 4 damage instead of 5"],
        ),
        ("go gate", Character.AGNES, ["Did Ann use Capriccio?", "Ann: Ability used"]),
        ("go gate", Character.GREGOR, ["Did Ann use Ghostly Barrier?", "Ann: Behind the barrier"]),
    ],
)
def test_a_reveal_is_offered_its_effect_during_the_next_turn_but_no_later(script, character, offer):
    rewrite = late(f"{script}; {NEXT_THROW}", ANN, character)
    assert (words(rewrite), dropped(rewrite), rewrite.state.turn) == (offer, "", BO)
    assert late(f"{script}; {NEXT_THROW}; end", ANN, character) is None
    assert late(f"{script}; {NEXT_THROW}", ANN, character, leaving=True) is None
    assert late(f"{script}; {NEXT_THROW}", CY, character) is None


@pytest.mark.parametrize(
    ("script", "character"),
    [
        (HIT, Character.VAMPIRE),
        (f"set Bo equipment talisman; {HIT}", Character.BOB),
        ("set Ann damage 5; go church; draw advent", Character.EMI),
        ("set Ann damage 5", Character.CATHERINE),
        ("go gate", Character.GREGOR),
    ],
)
def test_a_reveal_that_still_counts_is_not_asked_about(script, character):
    assert late(script, ANN, character) is None


@pytest.mark.parametrize(
    ("script", "character"),
    [
        (HIT, Character.WEREWOLF),
        (f"{AIM}; roll 6 3", Character.VAMPIRE),
        (f"set Ann damage 5; {AIM}; roll 3 3", Character.VAMPIRE),
        ("set Ann damage 5; go church; draw advent", Character.VAMPIRE),
        ("go gate", Character.WIGHT),
    ],
)
def test_a_reveal_that_would_have_changed_nothing_is_not_asked_about(script, character):
    assert late(f"{script}; {NEXT_THROW}", ANN, character) is None


def test_the_vampire_is_offered_the_heal_after_his_victims_card_is_turned():
    rewrite = late(f"set Ann damage 5; {FATAL}; dead Bo emi", ANN, Character.VAMPIRE)
    assert words(rewrite) == [FOR_THAT_ATTACK, "Ann has 3 damage instead of 5"]


def test_the_cards_turned_at_the_end_are_not_asked_about_a_reveal():
    script = f"{kill('Cy', 'george')}; set Ann damage 5; {FATAL}; dead Bo emi"
    assert late(script, ANN, Character.VAMPIRE) is None


def test_one_who_dies_is_asked_about_a_reveal_only_if_it_would_have_saved_them():
    script = f"set Ann damage 11; {AIM}; roll 6 3; end; go cabin; attack Ann"
    assert words(late(f"{script}; roll 4 1", ANN, Character.VAMPIRE))[1:] == [
        "Ann has 12 damage instead of 14"
    ]
    assert late(f"{script}; roll 5 1", ANN, Character.VAMPIRE) is None


def test_bob_robs_nothing_until_the_table_says_which_card():
    script = f"set Bo equipment talisman chainsaw; {HIT}; {NEXT_THROW}"
    unpicked = late(script, ANN, Character.BOB)
    assert words(unpicked) == ["Did Ann rob Bo?", "Pick the card that Ann took"]
    assert (unpicked.spoil.cards, held(unpicked.state, ANN)) == ((Card.TALISMAN, Card.CHAINSAW), set())
    state = late(script, ANN, Character.BOB, Card.CHAINSAW).state
    assert (held(state, ANN), state.players[BO].damage) == ({"chainsaw"}, 0)


@pytest.mark.parametrize("blow", [f"{AIM}; roll 3 1", "go woods; woods Bo hurt"])
def test_a_large_tables_bob_is_offered_all_of_his_victims_cards(blow):
    script = f"set Bo damage 8; set Bo equipment talisman chainsaw; {blow}; dead Bo emi; take Bo talisman"
    rewrite = late(f"{script}; {NEXT_THROW}", ANN, Character.BOB, players=7)
    assert held(rewrite.state, ANN) == {"talisman", "chainsaw"}


def test_wights_extra_turn_comes_before_the_next_players():
    rewrite = late(f"{kill('Cy', 'george')}; go gate; {NEXT_THROW}", ANN, Character.WIGHT)
    assert words(rewrite) == ["Did Ann use Multiplication?", "Ann: Ability used", "Ann's turn"]
    assert dropped(rewrite) == "roll 5 4"
