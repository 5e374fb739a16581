"""Dealing other numbers, by choice or by mistake."""

from itertools import product

from companion.rules import Colour, Edition, EndTurn, Faction, Option, Rules
from companion.table.seating import SetupForm
from companion.table.taps import Verb
from tests.gallery.mending import TWO_HUNTERS_DEAD
from tests.gallery.staging import stage
from tests.ui.player import set_counts

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")


def deal_page(app, players):
    stage(app, names=NAMES[:players])
    app.tap("menu", "people", "next", "same-board")


def test_other_numbers_are_dealt_and_kept_for_the_rematch(app):
    deal_page(app, 6)
    set_counts(app, (3, 3, 0))
    assert not app.offers(("plus", Faction.HUNTER))
    app.tap("start")
    assert app.table.match.setup.dealt == (3, 3, 0)
    app.tap("menu", "people", "next", "same-board")
    assert app.screen.form.dealt == (3, 3, 0)
    app.tap("usual", "start")
    assert app.table.match.setup.dealt is None


def test_every_deal_is_reached_by_setting_the_hunters_and_then_the_shadows():
    for edition, count in product((Edition.FIRST_EDITION, Edition.SECOND_EDITION), (4, 8)):
        form = SetupForm({colour: colour.title for colour in list(Colour)[:count]}, rules=Rules(edition))
        deals = form.rules.deals(count)
        for deal in deals:
            form.choose_deal(form.deal_with(Faction.HUNTER, deal[0], deals))
            form.choose_deal(form.deal_with(Faction.SHADOW, deal[1], deals))
            assert tuple(form.role_counts.values()) == deal


def test_numbers_that_no_longer_fit_give_way_to_the_rulebooks(app):
    deal_page(app, 7)
    app.tap("rules", Option.EXPANSION, "done")
    set_counts(app, (4, 3, 0))
    app.tap("rules", Option.EXPANSION, "done")
    assert list(app.screen.form.role_counts.values()) == [2, 2, 3]
    set_counts(app, (3, 3, 1))
    app.tap("back", "back", Colour.RED, "next", "next", "start")
    assert list(app.table.match.setup.role_counts.values()) == [2, 2, 2]


def test_bob_is_left_out_only_while_a_neutral_can_be_spared(app):
    deal_page(app, 7)
    assert app.shows("Leave out Bob.")
    app.tap(("plus", Faction.NEUTRAL))
    assert not app.shows("Leave out")


def test_a_game_that_the_wrong_numbers_ended_goes_on(app):
    stage(app, TWO_HUNTERS_DEAD, NAMES[:6])
    app.tap(Verb.NO, "wrong-deal")
    assert not app.offers(("minus", Faction.HUNTER))  # two lie face up
    set_counts(app, (3, 3, 0))
    app.tap("done")
    assert app.shows("The game goes on")
    app.tap("yes")
    assert (app.table.match.state.over, app.table.match.setup.dealt) == (False, (3, 3, 0))
    app.tap("undo", Verb.NO)
    assert app.shows("Shadows win")


def test_numbers_that_end_the_game_earlier_first_name_what_is_dropped(app):
    stage(app, TWO_HUNTERS_DEAD, NAMES[:6])
    app.tap(Verb.NO, "wrong-deal", ("plus", Faction.HUNTER), "done", "yes")
    app.tap(EndTurn(), "menu", "wrench", "card", ("minus", Faction.HUNTER), "done")
    assert (app.shows("Dropped: End"), app.table.match.state.over) == (True, False)
    app.tap("yes")
    assert (app.shows("Fix"), app.table.match.state.over) == (True, True)


def test_rules_that_lack_a_turned_card_are_refused_with_the_reason(app):
    stage(app, "reveal Bo gregor", rules="expansion")
    app.tap("menu", "wrench", "settings", Option.EXPANSION, "done")
    assert app.shows("Gregor is not in this game")
    assert Option.EXPANSION in app.table.match.setup.rules


def test_rules_that_the_deal_does_not_fit_ask_what_was_dealt(app):
    stage(app, "dealt 3 3 1", NAMES)
    app.tap("menu", "wrench", "settings", Option.SPARE_CARD, Option.SPARE_CARD, "done")
    assert (app.shows("What was really dealt?"), app.table.match.setup.dealt) == (False, (3, 3, 1))
    app.tap("settings", Option.SPARE_CARD, "done")
    assert (app.shows("What was really dealt?"), app.table.match.setup.dealt) == (True, (3, 3, 1))
    set_counts(app, (3, 2, 3))
    app.tap("done", "settings", Option.SPARE_CARD, "done")
    assert (app.shows("What was really dealt?"), app.table.match.setup.dealt) == (True, (3, 2, 3))
    set_counts(app, (3, 3, 1))
    app.tap("done")
    assert (app.table.match.setup.dealt, Option.SPARE_CARD in app.table.match.setup.rules) == (
        (3, 3, 1),
        False,
    )


def test_a_smaller_box_asks_too_and_going_back_changes_nothing(app):
    stage(app, "dealt 4 3 0", NAMES, rules="expansion")
    before = app.table.match.setup
    app.tap("menu", "wrench", "settings", Option.EXPANSION, "done")
    assert app.shows("What was really dealt?")
    app.tap("back")
    assert app.table.match.setup == before
