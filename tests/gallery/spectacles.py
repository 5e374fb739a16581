"""The play screen's great moments, and the rest of what is meant to be seen from afar."""

from companion.rules import Card, Character, Deck, HermitOutcome, Roll, Who
from companion.table.taps import TurnCard, Verb
from tests.gallery import scene
from tests.gallery.play import at_the_gate
from tests.gallery.staging import ALL_EQUIPMENT, crowded, stage, throw

SIX = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
HERMIT_CARDS = "; ".join(
    f"set turn {{{giver}}}; set {{{giver}}} area gate; go cabin; hermit {{{receiver}}} {outcome}"
    for giver, receiver, outcome in [(0, 2, "nothing"), (2, 7, "shows"), (5, 2, "nothing")] * 3
)


@scene
def moment_reveal(app):
    at_the_gate(app)
    app.tap(TurnCard(2), Character.VAMPIRE)


@scene
def moment_reveal_before_the_move(app):
    crowded(app)
    app.tap(TurnCard(2), Character.GEORGE)


@scene
def moment_kill(app):
    crowded(app, "go woods; attack {1}; roll 6 1")
    app.tap(TurnCard(1, dying=True), Character.VALKYRIE)


@scene
def moment_card(app):
    at_the_gate(app)
    app.tap(Deck.WHITE, Card.FLARE_OF_JUDGMENT)


@scene
def moment_card_with_a_roll(app):
    at_the_gate(app)
    app.tap(Deck.BLACK, Card.DYNAMITE)


@scene
def moment_hermit(app):
    at_the_gate(app)
    app.tap(Who(0), HermitOutcome.NOTHING)


@scene
def moment_miss(app):
    at_the_gate(app)
    app.tap(Verb.ATTACK, Who(5))
    throw(app, 3, 3)


@scene
def moment_block(app):
    stage(app, "set Bo area church; set Bo equipment holy-robe; go woods; attack Bo")
    app.tap(Roll(2, 1))


@scene
def moment_win(app):
    stage(
        app, "reveal Bo vampire; reveal Cy werewolf; set Bo damage 13; set Cy damage 12; set Cy area church"
    )
    throw(app, 6, 3)
    app.tap(Verb.ATTACK, Roll(6, 1), Verb.YES)
    app.wait(3)


@scene
def play_advent(app):
    crowded(app, "go gate; draw advent")


@scene
def play_armed(app):
    struck = "set {3} damage 10; set turn {6}; ability {6} {3}; roll 2 1"
    crowded(app, f"set {{3}} equipment {ALL_EQUIPMENT}; {struck}")


@scene
def play_six_players(app):
    gear = "set Bo equipment handgun chainsaw talisman; set Cy equipment masamune; set Cy damage 10"
    stage(app, f"{gear}; reveal Bo valkyrie; set Bo area church; roll 6 3", SIX, "second-edition")
    app.tap(Verb.ATTACK, Roll(6, 1))


@scene
def play_hermit_cards(app):
    crowded(app, HERMIT_CARDS)
    app.tap(("seat", 2))


@scene
def hermit_cards(app):
    play_hermit_cards(app)
    app.tap("hermit-cards")


@scene
def play_seat_with_everything(app):
    crowded(app, f"{HERMIT_CARDS}; set {{2}} equipment {ALL_EQUIPMENT}")
    app.tap(("seat", 2))


@scene
def play_first_game(app):
    stage(app, names=SIX[:5])


@scene
def settings(app):
    stage(app)
    app.tap("menu", "gear")


@scene
def menu_across_the_table(app):
    app.set(table_flat=True)
    stage(app)
    app.tap("menu")
