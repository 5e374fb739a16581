"""The cards in the tray as the game sees them: which becomes which draw, and what that teaches."""

from collections.abc import Callable
from dataclasses import replace

from companion.rules import Card, Draw, destinations
from companion.rules.drawing import draws, move_is_to_come, open_decks
from companion.table.cards.card import TableCard
from companion.table.cards.draws import Drawing, drawings, drawn_since_the_last_move, fresh_draw
from companion.table.cards.lessons import LessonsInPlay
from companion.table.cards.waiting import CardLine, Chance, WaitingCards
from companion.table.dice.camera_handle import CameraHandle
from companion.table.dice.tray import Tray
from companion.table.match import Match
from vision.cards.laid import LaidCard

REMEMBERED_DRAWS = 10
"""Some twenty turns. Undo reaches further, but a lesson that old is no longer fresh."""


class CardTray:
    """One for each match. It says which draw a card is, and the table adds that to the game."""

    def __init__(
        self, match: Match, dice: Tray, camera: CameraHandle | None, clock: Callable[[], float]
    ) -> None:
        self._match, self._dice, self._clock = match, dice, clock
        self._waiting = WaitingCards()
        self._drawn: dict[Drawing, TableCard] = {}
        """The card behind each recent draw, oldest first, whether or not that has been undone."""
        self._turned = match.state.turned
        self.lessons = LessonsInPlay(camera)

    def waiting(self) -> WaitingCards:
        """The cards, brought up to the present moment."""
        state = self._match.state
        chance = Chance(
            state.turn_number, not move_is_to_come(state), self._dice.throws_fell_s, self._can_draw
        )
        self._waiting.advance(self._clock(), chance)
        if state.turned != self._turned:
            self._turned = state.turned
            self._waiting.doubt_the_unknown()
        return self._waiting

    def _can_draw(self, card: Card | None) -> bool:
        state = self._match.state
        return bool(draws(state, card) if card else open_decks(state))

    def snapshot(self) -> CardLine:
        """A game that is over shows no waiting cards. They are kept, in case the end is undone."""
        waiting = self.waiting()
        due, drawn = waiting.due, self._fresh_card()
        taught = self.lessons.latest(self._clock(), aiming=due is not None and due.hold is None)
        line = CardLine(drawn=drawn and _unseen(drawn), taught=taught)
        if self._match.state.over:
            return line
        cards, dropped = tuple(map(_unseen, waiting.cards)), tuple(map(_unseen, reversed(waiting.dropped)))
        return replace(line, cards=cards, due=due and _unseen(due), dropped=dropped)

    def _fresh_card(self) -> TableCard | None:
        fresh = fresh_draw(self._match) if self._drawn else None
        return self._drawn.get(fresh[1]) if fresh else None

    def lay(self, laid: LaidCard, *, in_sight: bool) -> None:
        """A card is expected only once the mover has thrown, with the play screen up and nothing waiting."""
        state = self._match.state
        about_to_draw = bool(open_decks(state) or destinations(state)) and not self._dice.throws_fell_s
        self.waiting().lay(
            laid, expected=in_sight and about_to_draw, just_drawn=drawn_since_the_last_move(self._match)
        )

    @property
    def ready_draw(self) -> Draw | None:
        """What the due card is, if it is known and there is nothing to ask."""
        due = self.waiting().due
        ways = draws(self._match.state, due.card) if due and due.card and not due.hold else ()
        return ways[0] if len(ways) == 1 else None

    def use_for(self, draw: Draw) -> None:
        """Call it just before the draw is played. A card that is not known is never taken to be that one."""
        waiting, drawing = self.waiting(), Drawing(self._match.state.turn_number, draw.card)
        self._drawn.pop(drawing, None)
        if (due := waiting.due) and due.card is draw.card:
            waiting.take(due.number)
            self.lessons.teach(due, self._match)
            self._drawn = dict([*self._drawn.items(), (drawing, due)][-REMEMBERED_DRAWS:])
        elif same := next((card for card in waiting.cards if card.card is draw.card), None):
            waiting.drop(same.number)  # the table gave the draw in its place

    def name(self, number: int, name: Card) -> None:
        self.waiting().accept(number, name)
        if card := self._waiting.numbered(number):
            self.lessons.teach(card, self._match)

    def put_off(self, number: int) -> None:
        self.waiting().put_off(number)
        if card := self._waiting.numbered(number):
            self.lessons.take_back(card)

    def follow(self, before: set[Drawing]) -> None:
        """A card whose draw has left the game waits again."""
        waiting, now = self.waiting(), drawings(self._match)
        for drawing, card in self._drawn.items():
            if drawing in before - now:
                waiting.put_back(card)
        for drawing, card in self._drawn.items():
            if drawing in now - before:
                waiting.take(card.number)


def _unseen(card: TableCard) -> TableCard:
    return replace(card, laid=None)
