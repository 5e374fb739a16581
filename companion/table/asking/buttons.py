"""What each tap's button says."""

from companion.rules import (
    N_,
    CallOver,
    Card,
    Character,
    Counter,
    Deck,
    DeclareDeath,
    EndTurn,
    HermitOutcome,
    State,
    Take,
    UseCompass,
    Who,
    allows,
    may_have_died,
    may_reveal_and_counter,
    say,
)
from companion.rules.legal import leaving_as
from companion.rules.setup import Seat
from companion.table.ask import Button
from companion.table.asking.offers import any_time_offers
from companion.table.taps import AbilityTap, GoHome, StrikeBack, Tap, TurnCard, Verb

_FIXED: dict[Tap, tuple[str, str]] = {
    Verb.ATTACK: (N_("Attack"), "attack"),
    Verb.HEAL: (N_("Heal 1"), "heart"),
    Verb.ENTER_DICE: (N_("Enter the dice"), "d6"),
    Verb.MORE: (N_("More"), "more"),
    Verb.WRONG_CARD: (N_("Wrong card"), "pencil"),
    Verb.CANCEL: (N_("Cancel"), "close"),
    UseCompass(): (N_("Use the Compass"), "mystic-compass"),
    CallOver(): (N_("Judge: game over"), "neutral"),
    Deck.WHITE: (N_("White card"), "white"),
    Deck.BLACK: (N_("Black card"), "black"),
    Deck.HERMIT: (N_("Hermit card"), "hermit"),
}
_OUTCOME_ICONS = dict(zip(HermitOutcome, ("close", "wound", "wound", "heart", "hand", "hermit"), strict=True))


def worded(tap: Tap, template: str, icon: str = "") -> Button:
    return Button(tap, say(template), icon)


def button_for(tap: Tap, state: State, *, on_offer: bool = True) -> Button:
    if tap in _FIXED:
        return worded(tap, *_FIXED[tap])
    match tap:
        case Card():
            return Button(tap, say(tap.title), tap.word, None if on_offer else state.holder(tap), on_offer)
        case Character():
            return Button(tap, say(tap.title), tap.word, None, on_offer)
        case HermitOutcome():
            return Button(tap, say(tap.title), _OUTCOME_ICONS[tap], None, on_offer)
        case AbilityTap(seat) if character := state.players[seat].character:
            return Button(tap, say(character.ability), "spark")
        case Take(seat, card):
            return Button(tap, say(card.title), card.word, seat)
        case Counter(seat):
            return Button(tap, say(N_("{player} counters"), player=Who(seat)), "", seat)
        case DeclareDeath(seat):
            return Button(tap, say(N_("Let them die")), "skull", seat)
        case TurnCard(seat, dying):
            return Button(tap, say(N_("Turn the card") if dying else N_("Reveal")), "card", seat)
    raise ValueError(f"{tap} is not a button")


def end_turn_button(state: State) -> Button:
    words = N_("Extra turn") if state.extra_turns and state.current.alive else N_("End turn")
    return Button(EndTurn(), say(words), on_offer=not state.over and allows(state, EndTurn()))


def seat_buttons(state: State, seat: Seat) -> list[Button]:
    """What this player may do at any time. Hidden seats that look alike to the table get the same."""
    buttons = []
    if state.players[seat].hidden:
        buttons.append(worded(TurnCard(seat), N_("Reveal"), "card"))
    elif any_time_offers(state, seat):
        buttons.append(button_for(AbilityTap(seat), state))
    if seat in may_have_died(state):
        buttons.append(worded(TurnCard(seat, dying=True), N_("Has died"), "skull"))
    if seat in may_reveal_and_counter(state):
        buttons.append(worded(StrikeBack(seat), N_("Reveal and counter"), "attack"))
    if leaving_as(state, seat):
        buttons.append(worded(GoHome(seat), N_("Goes home"), "door"))
    return buttons
