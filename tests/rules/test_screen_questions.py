"""What the screen asks of the rules: prompts, choices, explanations and help."""

from collections import Counter

import pytest

from companion import rules
from companion.rules import Card, Character, Deck, Edition, Faction, HermitCard, Option, Rules, Step
from tests.rules.script import AIM, ANN, BO, CY, english, game, kill, last_events


@pytest.mark.parametrize(
    ("script", "step", "text"),
    [
        ("", Step.MOVE, "Ann rolls both dice to move"),
        ("set Ann area cabin; roll 1 1", Step.MOVE, "Same area: Ann rolls both dice again"),
        ("roll 4 3", Step.DESTINATION, "Ann chooses where to go"),
        ("go church", Step.AREA, "Ann may use the Church"),
        ("go altar", Step.END_TURN, "Ann ends the turn"),
        ("go church; draw blessing Bo", Step.ROLL, "Ann rolls the d6 for the Blessing"),
        ("set Bo area woods; go altar", Step.ATTACK, "Ann may attack"),
        (f"set Ann equipment masamune; {AIM}", Step.ROLL, "Ann rolls the d4 to attack Bo"),
        (f"{AIM}; roll 1 1; reveal Bo werewolf; counter Bo", Step.ROLL, "Bo rolls both dice to counter Ann"),
        (f"set Bo damage 8; {AIM}; roll 6 1", Step.END_TURN, "Ann ends the turn"),
        (f"set Bo damage 9; {AIM}; roll 6 1", Step.TURN_CARD, "Bo has died, and turns their card"),
        (kill("Bo", "daniel"), Step.OVER, "The game is over"),
    ],
)
def test_the_prompt_says_what_is_awaited_and_why(script, step, text):
    prompt = rules.prompt(game(script))
    assert (prompt.step, english(prompt.message)) == (step, text)


def test_choices_include_what_is_reached_by_declining():
    offered = Counter(type(act) for act in rules.choices(game("set Bo area altar; go woods", players=4)))
    assert offered == {rules.Woods: 8, rules.Attack: 1, rules.EndTurn: 1}


def test_every_hidden_target_may_reveal_and_counter():
    script = (
        f"set Ann equipment machine-gun; set Cy area cabin; set Di area gate; reveal Di emi; {AIM}; roll 1 1"
    )
    assert rules.may_reveal_and_counter(game(script)) == (BO, CY)
    assert rules.may_reveal_and_counter(game(script, "no-abilities")) == ()
    assert rules.may_reveal_and_counter(game(f"{script}; end")) == ()


def test_died_is_offered_from_8_and_demanded_at_14():
    state = game("set Ann damage 8; set Bo damage 14; set Cy damage 7; reveal Di george; set Di damage 9")
    assert (rules.may_have_died(state), rules.must_turn_card(state)) == ((ANN, BO), (BO,))
    assert rules.fatal_characters(state, ANN) == (Character.ALLIE,)


@pytest.mark.parametrize(
    ("script", "reminder"),
    [
        ("go church; draw disenchant-mirror", "any Shadow but Unknown who drew it must reveal"),
        (f"set Bo damage 9; {AIM}; roll 2 1; dead Bo emi", "If Bryan made this kill"),
        (f"set Ann equipment spear-of-longinus; {AIM}; roll 2 1", "may reveal now and add 2"),
        (kill("Bo", "emi"), "Bo is the judge"),
    ],
)
def test_reminders_last_until_the_turn_ends(script, reminder):
    def reminded(lines):
        return any(reminder in english(r) for r in rules.reminders(game(lines, "expansion spare-card", 7)))

    assert reminded(script)
    assert not reminded(f"{script}; set turn Cy")


@pytest.mark.parametrize(
    ("script", "sum_shown"),
    [
        (
            f"set Ann equipment chainsaw; set Bo equipment holy-robe; {AIM}; roll 6 2",
            "6 − 2, +1 Chainsaw, −1 Holy Robe = 4",
        ),
        (f"{AIM}; roll 1 4", "4 − 1 = 3"),
        (f"{AIM}; roll 3 3", "3 − 3: a miss"),
        (f"set Bo angel on; {AIM}; roll 4 1", "4 − 1, −3 Guardian Angel = 0"),
        (f"set Ann equipment masamune chainsaw; {AIM}; roll - 3", "3 on the die, +1 Chainsaw = 4"),
        (
            f"set Ann equipment spear-of-longinus; {AIM}; roll 2 1; reveal Ann emi",
            "2 − 1, +2 Spear of Longinus = 3",
        ),
        ("reveal Ann george; ability Ann Bo; roll - 3", "+3 George"),
        ("set Bo equipment fortune-brooch; go woods; woods Bo hurt", "2 Weird Woods, −2 Fortune Brooch = 0"),
        ("go church; draw holy-water", "−2 Holy Water of Healing"),
        ("go church; draw first-aid Bo", "First Aid: 7"),
    ],
)
def test_each_change_of_damage_explains_itself(script, sum_shown):
    [change] = [event for event in last_events(script) if isinstance(event, rules.DamageChanged)]
    assert english(rules.arithmetic(change)) == sum_shown


def test_a_refusal_can_be_translated_with_its_values():
    with pytest.raises(rules.RefusalError) as caught:
        rules.apply(game("set Ann area church"), rules.Go(rules.Area.CHURCH))
    chinese = {"{player} cannot stay at the {area}": "{player}不能留在{area}", "Church": "教堂"}
    assert caught.value.message.render(["{梅}"], chinese.__getitem__) == "{梅}不能留在教堂"


@pytest.mark.parametrize(
    ("topic", "options", "players", "words"),
    [
        (Card.DYNAMITE, "", 6, "that area"),
        (Card.DYNAMITE, "french", 6, "that pair"),
        (Card.CHOCOLATE, "", 6, "A, E or U"),
        (Card.CHOCOLATE, "french", 6, "A, E or M"),
        (Card.VAMPIRE_BAT, "", 6, "another player"),
        (Card.HOLY_ROBE, "french", 6, "any damage"),
        (Character.BOB, "second-edition", 6, "2 or more"),
        (Character.BOB, "second-edition", 7, "all of the victim's"),
        (Character.VAMPIRE, "vampire-per-target", 6, "each player"),
        (Character.EMI, "no-abilities", 6, "without abilities"),
    ],
)
def test_help_follows_the_rules_in_use(topic, options, players, words):
    assert words in rules.help_text(topic, game("", options, players).setup)


def test_the_french_charles_has_his_own_goal():
    assert "already dead" in rules.goal_text(Character.CHARLES, game("", "french").setup)
    assert "already dead" not in rules.goal_text(Character.CHARLES, game("").setup)


@pytest.mark.parametrize(("options", "initials"), [("", "A, E or U"), ("french", "A, E or M")])
def test_the_chocolate_reminder_has_the_editions_initials(options, initials):
    (reminder,) = rules.reminders(game("go church; draw chocolate", options))
    assert initials in reminder.render()


def test_each_deck_has_16_cards():
    sizes = [sum(card.copies for card in Card if card.deck is deck) for deck in (Deck.WHITE, Deck.BLACK)]
    assert [*sizes, sum(card.copies for card in HermitCard)] == [16, 16, 16]


def test_the_initial_fixes_faction_and_hp():
    neutral, hunter, shadow = Faction.NEUTRAL, Faction.HUNTER, Faction.SHADOW
    assert {(c.title[0], c.faction, c.hp) for c in Character} == {
        *zip("ABCD", [neutral] * 4, (8, 10, 11, 13), strict=True),
        *zip("EFG", [hunter] * 3, (10, 12, 14), strict=True),
        *zip("UVW", [shadow] * 3, (11, 13, 14), strict=True),
    }


def test_role_counts_and_whom_to_leave_out():
    spare = Rules(options=frozenset({Option.SPARE_CARD}))
    counts = [tuple(Rules().role_counts(players).values()) for players in range(4, 9)]
    assert counts == [(2, 2, 0), (2, 2, 1), (2, 2, 2), (2, 2, 3), (3, 3, 2)]
    assert [tuple(spare.role_counts(players).values()) for players in (7, 8)] == [(3, 3, 2), (3, 3, 3)]
    assert (Rules().left_out(6), Rules().left_out(7)) == ((), (Character.BOB,))
    assert Rules(Edition.SECOND_EDITION).left_out(8) == ()
    assert list(Rules().hp_thresholds(4)) == [10, 11, 12, 13, 14]
