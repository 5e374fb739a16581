"""What an evening brings: a player goes home, two change places, or other cards were dealt."""

from companion.rules import EndTurn, Faction, Status, Who
from companion.rules.alternatives import Omission
from companion.table.taps import GoHome, TurnCard, Verb
from tests.gallery import scene
from tests.gallery.staging import ALL_EQUIPMENT, LONG_NAMES, crowded, stage

TWO_HUNTERS_DEAD = "set {1} damage 12; dead {1} franklin; set {2} damage 10; go woods; dead {2} emi"


@scene
def seat_about_to_leave(app):
    crowded(app, "set {1} equipment " + ALL_EQUIPMENT)
    app.tap(("seat", 1))


@scene
def leaving(app):
    crowded(app)
    app.tap(("seat", 1), GoHome(1))


@scene
def leaver(app):
    crowded(app, "leave {3} werewolf")
    app.tap(("seat", 3))


@scene
def fix_leaver(app):
    leaver(app)
    app.tap("fix")


@scene
def fix_swap(app):
    crowded(app)
    app.tap("menu", "wrench", "shuffle", ("swap", 0))


@scene
def over_by_a_wrong_deal(app):
    stage(app, TWO_HUNTERS_DEAD, LONG_NAMES[:6])
    app.tap(Verb.NO)


@scene
def fix_deal(app):
    over_by_a_wrong_deal(app)
    app.tap("wrong-deal", ("plus", Faction.HUNTER))


@scene
def fix_deal_drops_acts(app):
    over_by_a_wrong_deal(app)
    app.tap("wrong-deal", ("plus", Faction.HUNTER), "done", "yes", EndTurn())
    app.tap("menu", "wrench", "card", ("minus", Faction.HUNTER), "done")


@scene
def replay_leaver(app):
    stage(app, "leave {1} emi", LONG_NAMES)
    app.tap("menu", "crown", "history", "step-next")


PLAYED = "roll 3 2; draw vampire-bat {3}; attack {5}; roll 6 2; end; roll 4 2"


def act_opened(app, from_the_end):
    crowded(app, PLAYED)
    app.tap("menu", "history", ("act", len(app.lines) - from_the_end))


@scene
def edit_act(app):
    act_opened(app, 3)


@scene
def edit_card(app):
    act_opened(app, 5)
    app.tap("card")


@scene
def edit_target(app):
    act_opened(app, 5)
    app.tap("attack")


@scene
def edit_dice(app):
    edit_act(app)
    app.tap("d6")


@scene
def edit_consequences(app):
    edit_act(app)
    app.tap("attack", Who(3))


@scene
def edit_undo_to_there(app):
    act_opened(app, 5)
    app.tap("undo")


@scene
def edit_insert(app):
    crowded(app, "roll 3 2; end; roll 4 2")
    app.tap("menu", "history", ("act", len(app.lines) - 1), "plus")


@scene
def edit_insert_reveal(app):
    edit_insert(app)
    app.tap(Omission("Someone revealed"), Who(0))


@scene
def fix_equipment(app):
    crowded(app)
    app.tap(("seat", 3), "equipment")


@scene
def fix_seat(app):
    crowded(app)
    app.tap(("seat", 3), "fix", Status.SPENT)


@scene
def fix_turn(app):
    crowded(app)
    app.tap("menu", "wrench", "again")


@scene
def fix_card_not_here(app):
    stage(app, "", LONG_NAMES)
    app.tap(TurnCard(0))


@scene
def fix_box(app):
    fix_card_not_here(app)
    app.tap("not-here")
