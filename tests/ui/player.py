"""Plays a game's acts through the real screens, the shortest way that a person could."""

from companion import rules
from companion.rules import (
    Counter,
    DeclareDeath,
    Draw,
    EndTurn,
    Faction,
    Leave,
    Overrule,
    Reveal,
    Roll,
    SetDamage,
    SetEquipment,
    SetSeats,
    Take,
    UseAbility,
    Who,
)
from companion.rules.pace import with_forced_acts
from companion.table.ask import Form
from companion.table.asking.offers import path_to, turn_offers
from companion.table.seating import ring
from companion.table.taps import Face, GoHome, StrikeBack, TurnCard, Verb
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
    app.tap("menu", "wrench", "shuffle")
    for place, seat in enumerate(order):
        sitting = ring(app.table.match, app.table.settings.players)[place]
        if sitting != seat:
            app.tap(("swap", seat), ("swap", sitting))
    app.tap("back", "back", "back")


def _roll(app, roll, throw):
    if wanted := rules.awaited(app.table.match.state):  # or else it is a move that starts the next turn
        roll = Roll(roll.d6 if wanted.dice.has_d6 else None, roll.d4 if wanted.dice.has_d4 else None)
    throw(roll.d6, roll.d4) if throw else app.tap(roll)


def _turn_card(app, act):
    if not (app.offers(act.character) and app.ask.seat == act.seat):
        app.tap(TurnCard(act.seat))
    app.tap(act.character)


def _choose(app, act):
    """Leaves out the taps that the screen does not ask for."""
    state = app.table.match.state
    if isinstance(act, UseAbility) and act.seat != state.turn:
        app.tap(("seat", act.seat))
        path = path_to(act, state)
    else:
        path = next((offer.path for offer in turn_offers(state) if offer.acts == (act,)), None)
    assert path, f"{act} is not on offer"
    app.tap(*[Verb.MORE] * (not app.offers(path[0])), path[0])
    for tap in path[1:]:
        if app.table.match.state is state and app.ask.offers(tap):
            app.tap(tap)


def _is_asked(app, start):
    return app.ask.form is not Form.STEP and app.ask.words.template.startswith(start)


def _clear_questions(app, act):
    """Gives the answers that a record leaves unsaid: nobody has died, and nothing is taken."""
    if app.screen.spectacles.showing and app.table.match.state.over:
        app.wait(10)
    while not (isinstance(act, Reveal | DeclareDeath | Leave | Overrule)):
        if _is_asked(app, ("Is {players} still alive", "Are they all")) and not (
            act == EndTurn() and app.offers(act) and not app.table.match.state.spoils
        ):
            app.tap(Verb.YES)
        elif _is_asked(app, "What does {player} take") and not (
            isinstance(act, Take) and app.offers(act.card)
        ):
            app.tap(Verb.NO)
        else:
            return


def confirm(app, act):
    """The record has each act at its true place, so nothing is put back into the past."""
    while app.table.latest.half_made or app.ask.form is Form.CONFIRMATION:
        if _is_asked(app, "Who killed"):
            app.tap(Verb.NO if getattr(act, "by", None) is None else Who(act.by))
        else:
            assert app.ask.form is Form.CONFIRMATION, app.asking
            app.tap(Verb.NO if app.ask.way_out else Verb.YES)
    if app.screen.spectacles.showing and app.table.match.state.over:
        app.wait(10)


def perform(app, act, throw=None, lay=None):  # noqa: C901 (one case for each kind of act)
    """`throw(d6, d4)` and `lay(card)` put dice and a known card before the camera. The rest is by touch."""
    _clear_questions(app, act)
    state = app.table.match.state
    match act:
        case Roll() if rules.destinations(state):
            pass  # a second Compass roll after a 7, which the screen does not ask for
        case Counter(seat) if state.players[seat].hidden:
            app.tap(("seat", seat), StrikeBack(seat))
        case Roll():
            _roll(app, act, throw)
        case Reveal(seat) | DeclareDeath(seat) if state.players[seat].hidden:
            _turn_card(app, act)
        case Reveal() | DeclareDeath() if act not in rules.choices(state):
            pass  # the app saw to it: that card was face up already
        case Draw() if lay:
            lay(act.card)
            app.tap(*[Who(act.target)] * (app.table.match.state is state and bool(app.ask.seats)))
        case Take(_, card) if _is_asked(app, "What does {player} take"):
            app.tap(card)
        case Leave(seat, character):
            app.tap(("seat", seat), GoHome(seat), *[character] * state.players[seat].hidden)
        case SetSeats(order):
            _reseat(app, order)
        case SetDamage(seat, damage):
            app.tap(("seat", seat), ("damage", damage))
        case SetEquipment(seat, cards):
            app.tap(("seat", seat), "equipment", *(set(cards) ^ set(state.players[seat].equipment)), "back")
        case EndTurn():
            app.tap(*[act] * (not state.over))
        case _:
            _choose(app, act)
    confirm(app, act)


def changes_something(act, state):
    """A record may have an unhurt Catherine heal, which no screen offers."""
    if not isinstance(act, rules.UseAbility):
        return True
    player = state.players[act.seat]
    return player.character is not rules.Character.CATHERINE or player.damage > 0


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
    if not app.ask.call or rules.awaited(app.table.match.state):
        return False
    _, *forced = with_forced_acts(app.table.match.state, [EndTurn()])[0]
    return list(following[: len(forced)]) == forced and any(
        isinstance(act, Roll) for act in following[len(forced) :][:1]
    )


def answer_doubts(app, d6, d4):
    """Gives the true value of each die that the screen asks about. A sure reading is left as it is."""
    for kind, value in ((Kind.D6, d6), (Kind.D4, d4)):
        if value and any(die.kind is kind and not die.sure for die in app.ask.dice):
            app.tap(Face(kind, value))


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
