"""Games by touch."""

import pytest

from companion import rules
from companion.rules import Area, Card, Character, Deck, EndTurn, HermitOutcome, Roll, Who
from companion.table.taps import AbilityTap, StrikeBack, TurnCard, Verb
from tests.gallery.staging import crowded, stage, throw
from tests.rules.simulation import random_game
from tests.ui.audit import faults
from tests.ui.harness import App
from tests.ui.player import follow_record, set_up, with_fake_camera

ANN, BO, CY, DI = range(4)
BESIDE_BO = "set Bo area woods; go church"


def cards_on_offer(app):
    return {key for key in app.keys() if isinstance(key, Character)}  # noqa: SIM118


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_random_game_is_played_from_set_up_to_its_winners(tmp_path, seed):
    game = random_game(seed, unasked=True)
    with App(tmp_path, language="zh" if seed % 3 else "en") as app:
        set_up(app, game.setup)
        for index, _ in enumerate(follow_record(app, game.acts, with_fake_camera(app) if seed % 2 else None)):
            if index % 5 == 0:
                assert faults(app) == []
        assert rules.winners(app.table.match.state) == rules.winners(game.states[-1])
        while app.asking:  # loot that nobody wanted, and cards that stayed hidden
            app.tap(Verb.NO)
        assert app.offers("results")


@pytest.mark.parametrize(
    ("turn", "taps"),
    [
        ([(4, 4), EndTurn()], 1),
        ([(4, 2), Who(BO), (6, 1), (4, 4)], 1),
        ([(4, 3), Area.WOODS, EndTurn()], 2),
        ([Area.CEMETERY, EndTurn()], 2),
        ([(6, 3), Who(BO), EndTurn()], 2),
        ([(6, 4), Who(BO), (4, 4)], 1),
        ([(4, 4), Deck.BLACK, Card.VAMPIRE_BAT, Who(BO), (4, 4)], 3),
        ([(1, 1), Who(BO), HermitOutcome.TAKES_1, (4, 4)], 2),
    ],
)
def test_a_turn_keeps_to_its_tap_budget(app, turn, taps):
    stage(app, "set Bo area church; set Bo equipment chainsaw")
    for step in turn:
        throw(app, *step) if isinstance(step, tuple) else app.tap(step)
    assert (app.taps, app.table.match.state.turn) == (taps, BO)


def test_a_hit_stays_in_view_with_its_arithmetic(app):
    stage(app, f"set Ann equipment chainsaw; set Bo equipment holy-robe; set Bo damage 4; {BESIDE_BO}")
    app.tap(Who(BO), Roll(6, 2), EndTurn())
    assert {"Bo 4 → 8", "6 − 2, +1 Chainsaw, −1 Holy Robe = 4"} <= set(app.texts())
    app.tap(Area.GATE)
    assert "4 → 8" in app.tile(BO)


def test_only_seats_in_range_are_lit(app):
    stage(app, "set Bo area woods; set Cy area gate; go church")
    assert [seat for seat in range(4) if app.offers(Who(seat))] == [BO]


def test_hidden_seats_with_the_same_damage_have_the_same_controls(app):
    stage(app, "set Bo damage 10; set Cy damage 10; set Di damage 9")
    assert app.ask.marked == (BO, CY)
    seen = []
    for seat in (BO, CY):
        app.tap(TurnCard(seat))
        seen.append(cards_on_offer(app))
        app.tap(Verb.CANCEL)
    assert seen[0] == seen[1] != set()


def test_fourteen_damage_asks_for_the_card_and_the_dead_are_skipped(app):
    stage(app, f"set Bo damage 9; {BESIDE_BO}; attack Bo; roll 6 1")
    assert not app.offers(EndTurn())
    app.tap(TurnCard(BO, dying=True), Character.WEREWOLF, EndTurn())
    assert app.table.match.state.turn == CY


def test_an_ability_out_of_turn_is_on_its_seat(app):
    stage(app, "set Ed damage 7; reveal Ed allie", ("Ann", "Bo", "Cy", "Di", "Ed"))
    assert not app.offers(AbilityTap(4))
    app.tap(("seat", 4), AbilityTap(4))
    assert app.tile(4)[1] == "0"


def test_undo_survives_a_restart(tmp_path):
    with App(tmp_path) as app:
        stage(app, BESIDE_BO)
        app.tap(Who(BO), Roll(6, 1))
    with App(tmp_path) as app:
        app.shell.go_home()
        assert app.tile(BO)[1] == "5"
        app.tap("undo")
        assert app.tile(BO)[1] == "0"
        app.tap("menu", "history", "redo", "back", "back")
        assert app.tile(BO)[1] == "5"


def test_the_language_changes_during_a_game_and_is_remembered(app):
    stage(app, "go church", ("Red", "Bo", "Cy", "Di"))
    app.tap("menu", "language", "back")
    assert {"红色", "教堂", "结束回合"} <= set(app.texts())
    assert app.folder.settings.language == "zh"


@pytest.mark.parametrize(
    ("subject", "taps"),
    [
        ("Church", [("about", Area.CHURCH)]),
        ("Werewolf", [("seat", 3), Character.WEREWOLF]),
    ],
)
def test_anything_public_can_be_tapped_for_help(app, subject, taps):
    crowded(app, "go gate")
    app.tap(*taps)
    assert app.screen.title() == subject


def test_the_lights_follow_the_game_and_its_undo(app):
    stage(app)
    app.wait(3)
    before = app.board.looks
    app.tap(Area.WOODS)
    app.wait(0.3)
    assert app.board.looks[1].colour == (255, 0, 0) != before[1].colour
    app.tap("undo")
    app.wait(0.3)
    assert app.board.looks == before


def test_the_buttons_end_the_turn_undo_and_switch_off(app, switched_off):
    stage(app)
    app.wait(0.2)
    app.press(17)
    assert app.lines == []
    app.tap(Area.WOODS)
    app.wait(0.3)
    app.press(17)
    assert app.lines == ["go woods", "end"]
    app.press(27)
    assert (app.lines, switched_off) == (["go woods"], [])
    app.press(22, 4)
    assert len(switched_off) == 1


@pytest.mark.parametrize("size", [(240, 240), (1024, 600), (720, 1280), (3840, 2160)])
def test_any_window_and_any_name_that_a_record_allows_can_be_played(tmp_path, size):
    with App(tmp_path, size=size) as app:
        stage(app, "set {1} area woods", ("W" * 64, "\u200b", "🎲{0}", "مرحبا %s"))
        app.tap(Area.CHURCH, Who(BO), Roll(6, 1), "menu", "history")
        assert app.table.match.state.players[BO].damage == 5


def test_the_list_of_cards_does_not_tell_the_last_hidden_seats_faction(app):
    stage(app, "reveal Ann emi; reveal Bo george; reveal Cy vampire")
    app.tap(TurnCard(DI))
    assert cards_on_offer(app) == {Character.FRANKLIN, Character.UNKNOWN, Character.WEREWOLF}
    app.tap(Character.FRANKLIN)
    assert app.shows("Every Hunter card has been turned")
    assert app.table.match.state.players[DI].hidden


@pytest.mark.parametrize(("players", "least"), [(4, 10), (5, 8)])
def test_a_death_is_asked_about_from_the_lowest_hp_of_a_card_in_this_game(app, players, least):
    stage(app, f"set Bo damage {least - 1}; set Cy damage {least}", ("Ann", "Bo", "Cy", "Di", "Ed")[:players])
    assert app.asking == "Is Cy still alive?"


def test_every_hidden_seat_that_was_hit_gets_the_same_sheet(app):
    stage(app, f"set Ann equipment machine-gun; set Cy area church; {BESIDE_BO}; attack Bo; roll 6 1")
    sheets = []
    for seat in (BO, CY):
        app.tap(("seat", seat))
        sheets.append(app.texts()[-40:][app.texts()[-40:].index("Close") :])
        assert app.offers(StrikeBack(seat))
    assert sheets[0] == sheets[1]


def test_a_seats_sheet_names_its_statuses(app):
    stage(app, "set Ann damage 9; go church; draw guardian-angel")
    app.tap(("seat", ANN))
    assert app.shows("Ann: 9 damage · Under the Guardian Angel")


def test_the_buttons_do_not_reach_past_a_half_made_choice(app):
    stage(app, "go cemetery")
    app.wait(0.2)
    app.tap(Deck.BLACK, Card.VAMPIRE_BAT)
    app.press(17)
    assert app.shows("Vampire Bat: tap a player")
    app.press(27)
    assert app.offers(Deck.BLACK)
    assert app.lines == ["go cemetery"]


def test_the_masamune_is_named_as_the_reason_that_the_turn_cannot_end(app):
    stage(app, f"set Ann equipment masamune; {BESIDE_BO}")
    assert not app.offers(EndTurn())
    assert app.shows("Ann holds the Masamune and must attack")


def test_end_turn_says_when_the_same_player_goes_again(app):
    stage(app, "go church; draw concealed-knowledge")
    assert app.shows("Extra turn")
    app.tap(EndTurn(), Area.WOODS)
    assert (app.table.match.state.turn, app.shows("End turn")) == (ANN, True)


def test_tapping_the_damage_that_a_seat_has_changes_nothing(app):
    stage(app, "go woods")
    app.tap(("seat", BO), ("damage", 0))
    assert app.lines == ["go woods"]
    assert app.offers(EndTurn())


@pytest.mark.parametrize(
    ("before", "taps", "last_line"),
    [
        ("set Bo equipment talisman; go cemetery", (Deck.BLACK, Card.MOODY_GOBLIN), "take Bo talisman"),
        (
            "set Ann equipment talisman; go cemetery",
            (Deck.BLACK, Card.BANANA_PEEL, Who(BO)),
            "give Bo talisman",
        ),
        ("set Bo equipment talisman; go cabin", (Who(BO), HermitOutcome.GIVES), "hermit Bo gives talisman"),
        ("set Ann equipment mystic-compass; compass; roll 4 2", (Roll(5, 1),), "go church"),
        (f"set Ann equipment masamune; {BESIDE_BO}", (Deck.WHITE, Card.HOLY_WATER), "attack Bo"),
        ("set Bo area church; go woods", (Verb.ATTACK,), "attack Bo"),
    ],
)
def test_a_choice_with_one_answer_is_not_asked(app, before, taps, last_line):
    stage(app, before)
    app.tap(*taps)
    assert (app.lines[-1], app.table.latest.half_made) == (last_line, False)


def test_a_look_at_a_seat_or_the_menu_keeps_the_card_that_is_being_aimed(app):
    stage(app, "go cemetery")
    app.tap(Deck.BLACK, Card.VAMPIRE_BAT, ("tile", ANN), "close", "menu", "back", Who(BO))
    assert app.lines[-1] == "draw vampire-bat Bo"


def test_at_the_cabin_a_seat_in_range_gets_the_hermit_card_and_no_attack(app):
    stage(app, "set Bo area cemetery; go cabin")
    app.tap(Who(BO))
    assert (app.lines[-1], app.asking) == ("go cabin", "Hermit card: what did Bo do?")


@pytest.mark.parametrize(
    ("before", "line"),
    [("go church; attack Bo", "attack Cy"), ("go church; draw blessing Bo", "draw blessing Cy")],
)
def test_the_chosen_target_is_marked_and_changed_in_one_tap(app, before, line):
    stage(app, f"set Bo area woods; set Cy area woods; {before}")
    assert app.ask.marked == (BO,)
    app.tap(Who(CY))
    assert (app.lines[-2:], app.ask.marked) == (["go church", line], (CY,))


@pytest.mark.parametrize("by_camera", [True, False])
def test_catherine_heals_in_a_game_that_was_opened_at_her_turn(app, by_camera):
    stage(app, "set Ann damage 5; reveal Ann catherine", ("Ann", "Bo", "Cy", "Di", "Ed"), "second-edition")
    throw(app, 4, 4) if by_camera else app.tap(Area.WOODS)
    assert app.tile(ANN)[1] == "4"
