"""What the Play tab draws: the table's one ask, in words, with a key for each thing that can be tapped."""

from companion.i18n import _, english_name
from companion.rules import Card, Character, Counter, Deck, Roll, Seat, State, prompt
from companion.rules.by_touch import roll_result
from companion.rules.pace import coming_movers
from companion.table.ask import Ask, Button, Form, ShownDie
from companion.table.asking.buttons import end_turn_button, seat_buttons
from companion.table.present import captions
from companion.table.seating import LONGEST_TYPED_NAME, colours, names, shown_name
from companion.table.snapshot import Shared, Snapshot
from companion.table.taps import StrikeBack, Tap, TurnCard, Verb
from companion.web.offers import damages, faces, key_of, rolls
from companion.web.seats import damages_dealt
from companion.web.things import Json, hue_of, pictured, player, thrown

_HUES = {"attack": "blood", "wound": "blood", "heart": "heal", "spark": "gold", "hermit": "hermit-deck"}


def play_of(shared: Shared) -> Json:
    chairs = shared.chairs and [
        {
            "colour": colour.word,
            "name": shown_name(name, colour),
            "known_as": name,
            "typed": name != colour.title,
        }
        for colour, name in shared.chairs
    ]
    return {
        "chairs": chairs,
        "longest_name": LONGEST_TYPED_NAME,
        "warning": shared.warning and _(shared.warning),
        "console": shared.snapshot and _console(shared.snapshot),
    }


def _console(snapshot: Snapshot) -> Json:
    update, state, setup = snapshot.update, snapshot.state, snapshot.setup
    assert update.ask
    end_turn, (mover,) = end_turn_button(state), coming_movers(state, 1) if not state.over else (None,)
    end_turn = end_turn._replace(on_offer=end_turn.on_offer and not update.half_made)
    can_undo = update.half_made or snapshot.next_undo is not None
    return {
        "ask": _ask(update.ask, state),
        "notes": captions.told([*filter(None, [update.remark]), *update.reminders], setup),
        "half_made": update.half_made,
        "behind": update.behind,
        "skip_tip": {"tap": key_of(Verb.SKIP_TIP), "label": _("Skip"), "on_offer": True},
        "last": update.last
        and {
            "tap": key_of(Verb.LAST),
            "label": _("Change") if update.last.used else _("Not used"),
            "dice": list(map(_die, update.last.dice)),
            "card": update.last.card and pictured(update.last.card),
        },
        "undo": {"tap": key_of(Verb.UNDO), "label": _("Undo"), "icon": "undo", "on_offer": can_undo},
        "end_turn": None
        if mover is None
        else _button(end_turn, state, None) | {"next": player(setup, mover)},
        "sheets": [_sheet(state, seat) for seat in snapshot.ring],
    }


def _ask(ask: Ask, state: State) -> Json:
    def button(one: Button | None) -> Json | None:
        return one and _button(one, state, ask.seat)

    colour, name = captions.heading(state, ask.seat)
    return {
        "form": ask.form.name.lower(),
        "put_to": _put_to(ask, state),
        "heading": {"colour": colour and colour.word, "name": name} if ask.form is Form.STEP else None,
        "words": captions.asked(ask, state.setup),
        "details": [captions.tell(detail, state.setup) for detail in ask.details],
        "dice": list(map(_die, ask.dice)),
        "card": ask.card and pictured(ask.card),
        "answer": button(ask.answer),
        "faces": [_faces(die) for die in ask.dice if ask.faces],
        "seats": [_lit_seat(ask, state, seat) for seat in ask.seats],
        "areas": [
            pictured(area) | {"tap": key_of(area), "totals": area.totals}
            for area in state.setup.board
            if area in ask.areas
        ],
        "pad": [_roll(ask, roll) for roll in rolls(ask.pad.dice)] if ask.pad else [],
        "buttons": list(map(button, ask.buttons)),
        "way_out": button(ask.way_out),
    }


def _put_to(ask: Ask, state: State) -> list[Seat]:
    """Whose phones come forward."""
    if state.over:
        return [] if ask.seat is None else [ask.seat]
    if ask.seat is not None:
        return [ask.seat]
    return list(ask.marked) if ask.marked and not ask.dice else [prompt(state).seat]


def _button(button: Button, state: State, about: Seat | None) -> Json:
    tap = button.tap
    told = {
        "tap": key_of(tap),
        "label": captions.tell(button.words, state.setup),
        "icon": button.icon,
        "hue": hue_of(tap) if isinstance(tap, Card | Character | Deck) else _HUES.get(button.icon),
        "colour": None if button.seat is None else colours(state.setup)[button.seat].word,
        "english": english_name(tap.title) if isinstance(tap, Card | Character) else "",
        "on_offer": button.on_offer,
        "confirm": _confirmation(tap, state, about),
    }
    return {name: value for name, value in told.items() if value}


def _confirmation(tap: Tap, state: State, about: Seat | None) -> str:
    """The phone asks this by itself before it sends a tap that names a secret card. At the end none is."""
    if isinstance(tap, StrikeBack | Counter) and state.players[tap.seat].hidden:
        about, tap = tap.seat, Character.WEREWOLF
    if not isinstance(tap, Character) or about is None or state.over:
        return ""
    words = _("Tell everyone that {name} is {character}?")
    return words.format(name=names(state.setup)[about], character=_(tap.title))


def _lit_seat(ask: Ask, state: State, seat: Seat) -> Json:
    button = ask.seats[seat]
    label, who = captions.tell(button.words, state.setup), player(state.setup, seat)
    if ask.form is Form.STEP and button.icon == "attack":
        label = _("Takes up to {amount}").format(amount=max(damages_dealt(state, state.turn, seat)))
    told = {"label": "" if label == who["name"] else label, "damage": state.players[seat].damage}
    return _button(button, state, seat) | who | told


def _die(die: ShownDie) -> Json:
    return {"kind": die.kind.value, "value": die.value, "sure": die.sure}


def _faces(die: ShownDie) -> list[Json]:
    return [
        _die(die._replace(value=face.value, sure=True))
        | {"tap": key_of(face), "shown": face.value == die.value}
        for face in faces(die)
    ]


def _roll(ask: Ask, roll: Roll) -> Json:
    assert ask.pad
    result = roll_result(ask.pad, roll) if roll.d6 and roll.d4 else None
    return {"tap": key_of(roll), "dice": thrown(roll), "result": result}


def _sheet(state: State, seat: Seat) -> Json:
    """What this player may do at any time."""
    buttons = {button.tap: _button(button, state, seat) for button in seat_buttons(state, seat)}
    return {
        "seat": seat,
        "reveal": buttons.get(TurnCard(seat)),
        "buttons": list(buttons.values()),
        "damages": [key_of(act) for act in damages(state, seat)],
    }
