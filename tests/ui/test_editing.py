"""Mending a slip where it shows: an act in History, a seat on its sheet, and the box in a picker."""

import random

from companion.rules import Area, Card, Character, Edition, HermitOutcome, Roll, Who
from companion.rules.alternatives import Omission
from companion.storage.record import parse_record
from companion.table.door import Request
from companion.table.taps import GoHome, TurnCard, Verb
from companion.ui.screens.mending.consequences import Consequences
from companion.ui.screens.mending.history import History
from tests.gallery.staging import resume, stage
from tests.rules.simulation import random_game
from tests.ui.audit import faults

ANN, BO, CY, DI = range(4)
HIT = "set Bo area gate; set Cy area gate; roll 4 1; attack Bo; roll 6 1; end; roll 4 2"


def open_act(app, line):
    app.tap("menu", "history", ("act", app.lines.index(line)))


def damage(app):
    return [player.damage for player in app.table.match.state.players]


def test_a_wrong_target_is_shown_changed_before_it_is_and_is_one_step_to_undo(app):
    stage(app, HIT)
    before = app.lines
    open_act(app, "roll 6 1")
    app.tap("attack")
    assert (app.shows("Bo has 0 damage instead of 5"), app.shows("Cy has 5 damage instead of 0")) == (
        True,
        True,
    )
    assert app.lines == before
    app.tap("yes")
    assert (type(app.screen), damage(app)) == (History, [0, 0, 5, 0])
    app.tap("undo")
    assert app.lines == before


def test_a_forgotten_hermit_card_goes_in_before_the_attack(app):
    stage(app, HIT)
    open_act(app, "attack Bo")
    app.tap("plus", Omission("{player} gave a Hermit card", ANN), Who(DI), HermitOutcome.TAKES_2, "yes")
    assert app.lines[2:5] == ["roll 4 1", "hermit Di takes-2", "attack Bo"]


def test_an_edit_that_ends_the_game_says_who_wins_first(app):
    one_hunter_left = "reveal Bo emi; set Bo damage 5; set Di damage 12; dead Di franklin; "
    stage(app, one_hunter_left + HIT.replace("6 1", "2 1"))
    open_act(app, "roll 2 1")
    app.tap("d6", Roll(6, 1))
    lines = [text for text in app.texts() if "Shadows" in text or "kills" in text or "Everyone" in text]
    assert lines == ["The Shadows win", "Ann kills Bo (Emi)", "Everyone turns their card"]
    app.tap("cancel")
    assert (type(app.screen), app.table.match.state.over) == (History, False)


def test_an_edit_that_may_have_killed_a_hidden_player_says_so(app):
    stage(app, "set Cy damage 6; " + HIT)
    open_act(app, "attack Bo")
    app.tap("attack")
    assert app.shows("Cy may have died of that")


def test_an_edit_is_given_up_if_a_phone_plays_on_meanwhile(app):
    stage(app, HIT)
    open_act(app, "attack Bo")
    app.tap("close")
    app.table.submit(Request(Verb.UNDO))
    app.wait()
    assert (type(app.screen), damage(app)[BO]) == (History, 5)


def test_any_edit_by_taps_gives_an_ordinary_record_and_undo_restores_the_game_exactly(app):
    made = 0
    for seed in range(6):
        game, rng = random_game(seed, habits=True), random.Random(seed)
        resume(app, game.setup, game.acts[: rng.randint(30, 90)])
        match, stored = app.table.match, app.folder.journal.current
        before = match.state, list(stored.entries)
        app.tap("menu", "history")
        for _ in range(4):
            app.screen.page = rng.randrange(5)
            app.screen.refresh()
            app.tap(rng.choice([t.key for t in app.targets() if isinstance(t.key, tuple)]))
            while not isinstance(app.screen, Consequences):
                assert faults(app) == []
                app.tap(rng.choice([t.key for t in app.targets() if t.key != "back"]))
            assert (faults(app), match.state) == ([], before[0])
            app.tap("yes")
            assert parse_record(stored.record).state == match.state
            if stored.entries != before[1]:
                made += 1
                app.tap("undo")
            assert (match.state, stored.entries) == before
    assert made > 18


def test_a_seats_sheet_names_its_equipment_and_mends_it(app):
    stage(app, "set Bo equipment talisman handgun chainsaw; set Cy equipment holy-robe")
    app.tap(("seat", BO))
    assert app.shows("Talisman, Handgun, Chainsaw")
    app.tap("equipment")
    assert app.shows(Card.HANDGUN.text)
    app.tap(Card.HANDGUN, Card.HOLY_ROBE, "back", ("seat", BO), "fix", Area.ALTAR)
    _, bo, cy, _ = app.table.match.state.players
    assert (bo.equipment, cy.equipment) == ((Card.TALISMAN, Card.CHAINSAW, Card.HOLY_ROBE), ())
    assert bo.area is Area.ALTAR


def test_a_card_that_is_not_in_the_picker_changes_the_box_and_keeps_the_game_and_the_question(app):
    stage(app, HIT)
    before = app.lines
    app.tap(("seat", CY), GoHome(CY))
    assert not app.offers(Character.GREGOR)
    app.tap("not-here", ("box", Edition.SECOND_EDITION, False), Character.GREGOR)
    assert app.lines == [*before, "leave Cy gregor"]


def test_a_box_that_would_change_what_was_played_shows_that_first(app):
    stage(app, "set Bo area woods; roll 4 4; draw dynamite; roll 4 2")
    app.tap(TurnCard(CY), "not-here", ("box", Edition.FRENCH, True))
    assert (app.shows("Bo has 3 damage instead of 0"), damage(app)[BO]) == (True, 0)
