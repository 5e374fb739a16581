"""Each question that takes the console, and each confirmation."""

from companion.rules import Character, Counter, EndTurn, Who
from companion.table.line import THROW_LAPSES_S
from companion.table.taps import TurnCard, Verb
from tests.gallery import scene
from tests.gallery.play import after_a_hit, at_the_gate
from tests.gallery.staging import ALL_EQUIPMENT, LONG_NAMES, crowded, stage, throw
from vision.dice import Kind, Problem

HIT = "set {1} damage 7; go woods; attack {1}; roll 6 1"


@scene
def ask_throw(app):
    at_the_gate(app)
    throw(app, 6, 1)


@scene
def ask_throws_ahead(app):
    ask_throw(app)
    throw(app, 4, 3)
    throw(app, 3, 3)


@scene
def ask_after_end_turn(app):
    ask_throw(app)
    app.tap(EndTurn())


@scene
def ask_lapsed(app):
    ask_throw(app)
    app.wait(THROW_LAPSES_S + 1)


@scene
def ask_unsure(app):
    crowded(app, "set turn {0}")
    throw(app, 5, 4, sure=False)


@scene
def ask_cocked(app):
    crowded(app)
    throw(app, 5, 4, problem=Problem.COCKED, cocked=Kind.D4)


@scene
def ask_extra_die(app):
    crowded(app)
    throw(app, 5, 4, problem=Problem.EXTRA)


@scene
def ask_hidden_die(app):
    crowded(app)
    throw(app, 5, None, problem=Problem.HIDDEN)


@scene
def ask_lone_die(app):
    crowded(app, "set turn {6}")
    throw(app, 5, None)


@scene
def ask_last_throw(app):
    after_a_hit(app)
    app.tap(Verb.LAST)


@scene
def ask_alive(app):
    crowded(app, "set {0} damage 5; set turn {5}; go cabin; set {0} area cemetery; attack {0}; roll 6 1")


@scene
def ask_all_alive(app):
    crowded(app, "set {0} damage 8; set {7} damage 9; set turn {2}; go church; draw flare-of-judgment")


@scene
def ask_which_character(app):
    ask_alive(app)
    app.tap(("seat", 0), ("damage", 11), Verb.NO)


@scene
def ask_killer(app):
    ask_which_character(app)
    app.tap(Character.EMI)


@scene
def ask_loot(app):
    gear = "set {2} equipment chainsaw; set {1} equipment spear-of-longinus rusted-broad-axe"
    crowded(app, f"{gear}; {HIT}; dead {{1}} emi")


@scene
def ask_much_loot(app):
    crowded(app, f"set {{1}} equipment {ALL_EQUIPMENT.replace('holy-robe', '')}; {HIT}; dead {{1}} emi")


@scene
def confirm_counter(app):
    stage(app, "set {0} area church; set turn {3}; go woods; attack {0}; roll 3 1", LONG_NAMES)
    throw(app, 6, 1)
    app.tap(Verb.LAST, Counter(0))


@scene
def confirm_the_end(app):
    stage(app, "set {0} damage 11; set turn {3}; go woods; woods {0} hurt", LONG_NAMES)
    app.tap(Verb.NO, Character.DANIEL)


@scene
def confirm_fourteen(app):
    crowded(app, "set {1} damage 12; set turn {2}; go woods")
    app.tap(Who(1))


@scene
def confirm_late_death(app):
    crowded(app, "go woods; woods {1} hurt; end; set turn {1}; go gate; attack {0}; roll 6 1; end")
    app.tap(TurnCard(1), Character.EMI)
