"""Plays a game's acts through the real screens, the shortest way that a person could."""

from companion import rules
from companion.rules import (
    Counter,
    DeclareDeath,
    Draw,
    EndTurn,
    Faction,
    Leave,
    Reveal,
    Roll,
    SetDamage,
    SetEquipment,
    SetSeats,
    Step,
    Who,
)
from companion.rules.pace import with_forced_acts
from companion.table.present.tap_paths import AbilityTap
from companion.table.seating import ring
from tests.gallery.staging import FIRST_QUESTIONS
from vision.dice import Kind


def set_up(app, setup):
    """From the welcome screen. Players keep their colours' names."""
    app.shell.go_home()
    app.tap(
        "people",
        *setup.colours,
        "next",
        *FIRST_QUESTIONS,
        *setup.board[:5],
        "next",
        ("first", setup.colours[0]),
    )
    if setup.rules != rules.Rules():
        app.tap("rules", setup.rules.edition, *setup.rules.options, "done")
    if setup.dealt:
        set_counts(app, setup.dealt)
    app.tap("start")


def set_counts(app, dealt):
    """The Neutrals make up the rest."""
    for faction, count in zip((Faction.HUNTER, Faction.SHADOW), dealt, strict=False):
        more = count - app.screen.form.role_counts[faction]
        app.tap(*[("plus" if more > 0 else "minus", faction)] * abs(more))


def _reseat(app, order):
    """By one swap after another."""
    app.tap("menu", "wrench")
    for place, seat in enumerate(order):
        sitting = ring(app.table.match, app.table.settings.players)[place]
        if sitting != seat:
            app.tap(("seat", seat), "swap", ("swap", sitting))
    app.tap("back", "back")


def _go_home(app, act):
    app.tap(("seat", act.seat), "go-home")
    if app.table.match.state.players[act.seat].hidden:
        app.tap(act.character)


def _roll(app, roll, throw):
    if wanted := rules.awaited(app.table.match.state):  # or else it is a move that starts the next turn
        roll = Roll(roll.d6 if wanted.dice.has_d6 else None, roll.d4 if wanted.dice.has_d4 else None)
    if throw:
        throw(roll.d6, roll.d4)
    else:
        app.tap(*["enter-dice"][: not app.offers(roll)], roll)


def _turn_card(app, act):
    state = app.table.match.state
    if rules.prompt(state).step is Step.TURN_CARD and rules.must_turn_card(state)[0] == act.seat:
        app.tap("turn-card")
    elif isinstance(act, DeclareDeath) and app.offers(("died", act.seat)):
        app.tap(("died", act.seat))
    else:
        app.tap(("seat", act.seat))
        if not app.offers(act.character):
            app.tap("died" if isinstance(act, DeclareDeath) else "reveal")
    app.tap(act.character)
    if app.offers("yes"):  # was it earlier? A record has each card at its true place
        app.tap("cancel")


def tap_offer(app, offer):
    """Leaves out the taps that the screen does not ask for."""
    first = offer.path[0]
    if not app.offers(first):
        out_of_turn = isinstance(first, AbilityTap) and first.seat != app.table.match.state.turn
        app.tap(("seat", first.seat) if out_of_turn else "more")
    app.tap(first)
    while (path := app.screen.choosing.path) and path[0] == first:  # or else a card in the tray is asking
        app.tap(offer.path[len(path)])


def _choose(app, act):
    offer = next((offer for offer in app.screen.choosing.offers if offer.choice == act), None)
    assert offer, f"{act} is not on offer"
    tap_offer(app, offer)


def _draw(app, draw, lay):
    before = len(app.lines)
    lay(draw.card)
    if len(app.lines) == before:
        app.tap(Who(draw.target))
    assert app.table.match.acts[before] == draw


def perform(app, act, throw=None, lay=None):
    """`throw(d6, d4)` and `lay(card)` put dice and a known card before the camera. The rest is by touch."""
    state = app.table.match.state
    match act:
        case Roll() if rules.destinations(state):
            pass  # a second Compass roll after a 7, which the screen does not ask for
        case Counter(seat) if state.players[seat].hidden:
            app.tap(("seat", seat), "reveal-and-counter")
        case Roll():
            _roll(app, act, throw)
        case Reveal(seat) | DeclareDeath(seat) if state.players[seat].hidden:
            _turn_card(app, act)
        case Reveal() | DeclareDeath() if act not in rules.choices(state):
            pass  # the app saw to it: that card was face up already
        case Draw() if lay:
            _draw(app, act, lay)
        case Leave():
            _go_home(app, act)
        case SetSeats(order):
            _reseat(app, order)
        case SetDamage(seat, damage):
            app.tap(("seat", seat), ("damage", damage))
        case SetEquipment(seat, cards):
            app.tap(("seat", seat), "fix", *(set(cards) ^ set(state.players[seat].equipment)), "back")
        case _:
            _choose(app, act)


def follow_record(app, acts, throw=None, lay=None):
    """Yields after each act. It taps nothing that the app has done, and no End turn that can be left."""
    ahead, spared = [], []
    for index, act in enumerate(acts):
        if act in ahead:
            ahead.remove(act)
        elif throw and act == EndTurn() and _next_throw_ends_turn(app, acts[index + 1 :]):
            spared = [act]
        elif spared and not isinstance(act, Roll):
            spared.append(act)
        else:
            before = len(app.lines)
            perform(app, act, throw, lay)
            played = app.table.match.acts[before:]
            ahead += [later for later in played[len(spared) + 1 :] if not isinstance(later, SetSeats)]
            spared = []
        yield


def _next_throw_ends_turn(app, following):
    if not app.table.throw_would_start_turn:
        return False
    _, *forced = with_forced_acts(app.table.match.state, [EndTurn()])[0]
    return list(following[: len(forced)]) == forced and any(
        isinstance(act, Roll) for act in following[len(forced) :][:1]
    )


def answer_doubts(app, d6, d4):
    """Gives the true value of each die that the screen asks about. A sure reading is left as it is."""
    for kind, value in ((Kind.D6, d6), (Kind.D4, d4)):
        if value and app.offers(("waiting", kind)):
            die = app.table.latest.waiting.throws[0].dice.get(kind)
            if not (die and die.sure):
                app.tap(("waiting", kind), (kind, value))


def with_fake_camera(app):
    def throw(d6, d4):
        app.now += 5
        app.camera.throw(d6, d4)
        app.wait()
        app.now += 2

    return throw


def with_known_cards(app):
    def lay(card):
        app.now += 3
        app.camera.lay(card)
        app.wait()

    return lay
