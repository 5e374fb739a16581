from companion.rules import Card, Deck, Roll, Who
from companion.storage.notices import DiskFault, Recovered, StoredFile
from companion.table.taps import AbilityTap, TurnCard, Verb
from companion.ui.dock import DemoDock
from tests.gallery import scene
from tests.gallery.staging import ALL_EQUIPMENT, CROWDED, LONG_NAMES, crowded, stage, throw
from vision.dice import CameraState, Hindrance
from vision.errors import CameraFault


def at_the_gate(app):
    crowded(app)
    throw(app, 3, 2)


def after_a_hit(app):
    at_the_gate(app)
    app.tap(Verb.ATTACK, Who(5))
    throw(app, 5, 2)


@scene
def play(app):
    crowded(app, "set turn {0}; roll 6 4; attack {5}; roll 4 1; end; set turn {2}")
    throw(app, 3, 2)


@scene
def play_hit(app):
    after_a_hit(app)


@scene
def play_move(app):
    crowded(app)


@scene
def play_four_players(app):
    stage(app, "roll 4 2; draw holy-robe; end; roll 4 3")


@scene
def play_five_players(app):
    stage(app, "roll 6 3", ("Red", "Orange", "Yellow", "Green", "Blue"))


@scene
def play_flat(app):
    app.set(table_flat=True)
    after_a_hit(app)


@scene
def play_target(app):
    at_the_gate(app)
    app.tap(Verb.ATTACK, Who(5))


@scene
def play_roll_pad(app):
    play_target(app)
    app.tap(Verb.ENTER_DICE)


@scene
def play_cabin(app):
    crowded(app, "set turn {0}; go cabin")


@scene
def play_woods(app):
    crowded(app, "go woods")


@scene
def play_one_die(app):
    crowded(app, "set turn {6}")
    app.tap(AbilityTap(6), Who(0), Verb.ENTER_DICE)


@scene
def play_nothing_left(app):
    at_the_gate(app)
    app.tap(Deck.WHITE, Card.HOLY_WATER, Who(5))
    throw(app, 2, 1)


@scene
def play_too_dark(app):
    crowded(app)
    app.camera.hindrance = Hindrance.DARK
    app.wait()


@scene
def play_cards(app):
    at_the_gate(app)
    app.tap(Deck.WHITE)


@scene
def play_black_cards(app):
    stage(app, "go cemetery")
    app.tap(Deck.BLACK)


@scene
def play_aim(app):
    at_the_gate(app)
    app.tap(Deck.BLACK, Card.SPIRITUAL_DOLL)


@scene
def play_hermit(app):
    at_the_gate(app)
    app.tap(Who(0))


@scene
def play_hermit_round(app):
    stage(app, "", LONG_NAMES, "french hermit-round")


@scene
def play_altar(app):
    crowded(app, f"set {{0}} equipment {ALL_EQUIPMENT}; go altar")
    app.tap(Who(0))


@scene
def play_masamune(app):
    crowded(app, "set turn {7}; go gate")


@scene
def play_protected(app):
    crowded(app, "set turn {1}; go gate; draw guardian-angel; end")
    app.tap(("seat", 1))


@scene
def play_turn_card(app):
    crowded(app, "go woods; attack {1}; roll 6 1")


@scene
def play_seat(app):
    after_a_hit(app)
    app.tap(("seat", 5))


@scene
def play_reveal(app):
    stage(app, "", LONG_NAMES, "second-edition")
    app.tap(TurnCard(0))


@scene
def play_not_saving(app):
    play_target(app)
    app.folder.journal.fault, app.camera.state = DiskFault.READ_ONLY, CameraState.UNPLUGGED
    app.wait()


@scene
def play_won(app):
    deaths = "; ".join(
        f"set {{{n}}} damage 14; dead {{{n}}} {who}" for n, who in ((0, "vampire"), (1, "wight"))
    )
    stage(app, f"{CROWDED}{deaths}; set {{3}} damage 14", LONG_NAMES, "second-edition")


@scene
def play_over(app):
    play_won(app)
    app.tap(Verb.NO)


@scene
def misfit(app):
    after_a_hit(app)
    app.tap("menu", "history")
    app.tap(("act", len(app.table.match.moments) - 3), "d6", Roll(6, 2))


@scene
def menu(app):
    after_a_hit(app)
    app.tap("undo", "menu")


@scene
def devices(app):
    after_a_hit(app)
    app.tap("devices")


@scene
def devices_unplugged(app):
    after_a_hit(app)
    app.camera.state = CameraState.UNPLUGGED
    app.camera.fault = CameraFault.WEBCAM_ABSENT
    app.tap("devices")


@scene
def results_go_on(app):
    after_a_hit(app)
    stage(app)
    app.tap("menu", "chart", ("game", 1), "redo")


@scene
def history(app):
    app.camera.renders = True
    crowded(app, "set turn {0}; go altar; take {2} silver-rosary; end; set turn {2}")
    throw(app, 3, 2)
    app.tap(Deck.BLACK, Card.VAMPIRE_BAT, Who(3), Who(5))
    throw(app, 6, 2)
    app.tap("menu", "history")


@scene
def fix(app):
    crowded(app)
    app.tap("menu", "wrench")


@scene
def back_to_wood(app):
    crowded(app, f"set {{0}} equipment {ALL_EQUIPMENT}")
    app.tap("menu", "wrench", "hand")


@scene
def recovered(app):
    crowded(app)
    app.folder.notices += [Recovered(part, app.folder.path / f"{part}.damaged-1") for part in StoredFile]
    app.wait()


@scene
def demo(app):
    at_the_gate(app)
    app.wait(3)
    app.shell.dock(DemoDock(app.shell, app.board.leds, app.camera, lambda: None))
