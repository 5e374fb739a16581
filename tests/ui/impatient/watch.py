"""Checks each roll as the app scores it, before anyone can mend it, and what each slip of a finger does."""

from contextlib import contextmanager

from companion.rules import Roll, Rolled, awaited, must_turn_card
from companion.table.ask import Form
from companion.table.cards.card import card_named
from companion.table.dice.throw import faces_of

_ASKS_FOR_A_ROLL = ("rolls both dice", "rolls the d", "throw again", "Now throw")


class Watch:
    def __init__(self, app, tally):
        self._app, self._tally = app, tally
        self.is_being_mended = False
        self._falling = None
        """The throw that the app is just being shown, and whether the screen was asking for a roll."""
        self._thrown, self._laid, self._slipping = [], {}, False
        self.stop = app.table.listen(self._follow)

    def throw(self, thrown, after_s):
        app = self._app
        self._pass(after_s)
        asked = any(words in text for text in app.texts() for words in _ASKS_FOR_A_ROLL)
        self._falling = thrown, asked
        self._thrown.append(thrown)
        app.camera.throw(thrown.roll.d6, thrown.roll.d4)
        app.wait()
        self._falling = None
        self._tally["throws"] += 1
        self._pass(thrown.talk_s)

    def lay(self, card, after_s):
        camera = self._app.camera
        self._pass(after_s)
        known = card is not None and card.word in camera.known_cards
        self._laid[camera.lay(card if known else None)] = card
        self._tally["known cards" if known else "new cards" if card else "secret cards"] += 1
        self._app.wait()

    def _pass(self, seconds):
        self._app.now += seconds
        self._app.wait()

    @contextmanager
    def tapping(self, *, slipped):
        app, self._slipping = self._app, slipped
        before, ask = app.table.match.state, app.ask
        yield
        self._slipping, after = False, app.table.match.state
        self._tally["slips"] += slipped
        if slipped and after.moment > before.moment and ask.form is not Form.CONFIRMATION:
            named = {
                seat
                for seat, player in enumerate(after.players)
                if player.character and before.players[seat].hidden
            }
            assert named <= ({ask.seat} if ask.form is Form.PICKER else set()), "a slip named a hidden role"
            assert after.over <= before.over, "a slip ended the game"
            assert set(must_turn_card(after)) <= set(must_turn_card(before)), (
                "a slip told someone to turn their card"
            )
        for laid, word in app.camera.card_lessons.items():
            assert self._laid[laid] is not None, f"a secret card was learnt as {card_named(word)}"

    def _follow(self, update):
        if update.spoken:
            self._tally["questions"] += 1
        match = self._app.table.match
        for event in update.news:
            if isinstance(event, Rolled):
                at = match.moments[-1].last_roll
                self._check(match.moments[at], (match.before(at).turn_number, awaited(match.before(at))))

    def _check(self, moment, scored_as):
        if not moment.entry.crops:
            return  # it was entered by touch
        assert isinstance(moment.act, Roll)
        faces = faces_of(moment.act).items()
        if any(each.meant == scored_as and faces_of(each.roll).items() == faces for each in self._thrown):
            self._tally["scored as meant, unasked" if self._falling else "scored as meant, by an answer"] += 1
        elif self._slipping:
            self._tally["scored otherwise, by a slipped answer"] += 1
        else:
            assert self._falling, f"{moment.act} was scored as {scored_as} after it had waited"
            assert self._falling[1], f"{moment.act} was scored as {scored_as}, unasked for"
            self._tally["scored otherwise, as the roll that was being asked for"] += 1
