"""The questions about a card in the tray. One that is not known is only ever "a card"."""

from dataclasses import replace

from companion.rules import N_, Card, Deck, RefusalError, State, Who, say
from companion.rules.drawing import FACE_UP_DECKS, draws, open_decks, why_not_drawn
from companion.table.ask import Ask, Form
from companion.table.asking.buttons import button_for, worded
from companion.table.asking.dialogue import Dialogue, Done, follow_up
from companion.table.asking.offers import Offer, path_to
from companion.table.asking.storing import Rewind, rewind_to, store
from companion.table.cards.card import TableCard
from companion.table.present import clauses
from companion.table.taps import Tap, Verb


def ask_about_card(talk: Dialogue, laid: TableCard) -> Done:
    return _known(talk, laid, laid.card) if laid.card else _unknown(talk, laid)


def _unknown(talk: Dialogue, laid: TableCard) -> Done:
    state = talk.state
    decks = open_decks(state)
    name = _name(talk, state, decks, vouched=laid.expected) if decks else None
    if name:
        return _draw(talk, laid, name)
    talk.tray.line.remove([laid])
    return Done(remark=say(N_("Nothing of the card in the tray is kept")))


def _name(talk: Dialogue, state: State, decks: tuple[Deck, ...], *, vouched: bool) -> Card | None:
    """Saying the deck is also the table's word that this is no Hermit or character card."""
    deck: Tap = decks[0]
    spoken = (say(clauses.WHICH_CARD),)
    if len(decks) > 1 or not vouched:
        buttons = [button_for(each, state) if each in decks else None for each in FACE_UP_DECKS]
        buttons.append(worded(Verb.NO, N_("Neither"), "close"))
        details = (say(N_("Nothing of a Hermit card is kept")),)
        words = say(N_("What lies in the tray?"))
        deck = talk.pick(Ask(Form.QUESTION, words, None, details, tuple(buttons), spoken=spoken))
    if deck is Verb.NO:
        return None
    cards = (button_for(card, state, on_offer=bool(draws(state, card))) for card in Card if card.deck is deck)
    ask = Ask(
        Form.PICKER,
        say(N_("Which card lies in the tray?")),
        details=(say(N_("Name it once, and it is known from then on")),),
        buttons=tuple(cards),
        way_out=worded(Verb.NO, N_("None of these")),
        spoken=spoken,
    )
    return name if isinstance(name := talk.pick(ask), Card) else None


def _known(talk: Dialogue, laid: TableCard, card: Card) -> Done:
    state = talk.state
    offers, reason = _offers(state, card), why_not_drawn(state, card)
    if laid.expected and len(offers) == 1:
        return store(talk, offers[0].acts, laid)
    if reason and not laid.passed:
        talk.tray.line.set_aside([laid])
        return Done(remark=reason)
    buttons = (
        button_for(Verb.WRONG_CARD, state) if open_decks(state) else None,
        None,
        worded(Verb.NO, N_("Not drawn"), "close"),
    )
    if laid.expected and offers:
        ask = replace(follow_up(offers, (card.deck, card), state), buttons=buttons)
    else:
        words = say(N_("Did {player} draw the {card}?"), player=Who(state.turn), card=card)
        answer = None if reason else worded(Verb.YES, N_("Yes"), "check")
        details, spoken = (
            (reason,) if reason else (),
            (say(clauses.CARD, card=card), say(clauses.IS_THAT_RIGHT)),
        )
        ask = Ask(Form.QUESTION, words, None, details, buttons, answer, card=card, spoken=spoken)
    tap = talk.pick(ask)
    if tap is Verb.WRONG_CARD:
        name = _name(talk, state, open_decks(state), vouched=True)
        return _draw(talk, laid, name) if name else Done()
    if tap is Verb.NO:
        talk.tray.line.remove([laid])
        return Done()
    aim = (tap,) if isinstance(tap, Who) else ()
    return store(talk, talk.complete(offers, card.deck, card, *aim).acts, laid)


def rename_drawn_card(talk: Dialogue, at: int, laid: TableCard) -> Done:
    rewind = rewind_to(talk.match, at)
    state = rewind.state(talk.match)
    if not (decks := open_decks(state)):
        raise RefusalError(say(N_("That is not on offer now")))
    name = _name(talk, state, decks, vouched=True)
    return _draw(talk, laid, name, rewind) if name and name is not laid.card else Done()


def _offers(state: State, card: Card) -> list[Offer]:
    return [Offer(path_to(act, state), (act,)) for act in draws(state, card)]


def _draw(talk: Dialogue, laid: TableCard, name: Card, rewind: Rewind | None = None) -> Done:
    offers = _offers(rewind.state(talk.match) if rewind else talk.state, name)
    return store(talk, talk.complete(offers, name.deck, name).acts, replace(laid, card=name), rewind)
