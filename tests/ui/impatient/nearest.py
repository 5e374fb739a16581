"""Whoever sits nearest the screen. They remember what the others did, but know no damage and no queue.

They answer what the screen asks, enter what it lacks, and mend what its history shows wrongly. One tap in ten
is doubled, and one in thirty lands on the control next to the one that was meant.
"""

import math
from collections import Counter

from companion.rules import Attack, DeclareDeath, Draw, EndTurn, Reveal, Roll, Take, UseAbility, Who
from companion.table.ask import Form
from companion.table.dice.throw import faces_of
from companion.table.taps import AbilityTap, Verb
from companion.ui.screens.play.screen import Play
from tests.ui.harness import Touch
from tests.ui.player import confirm, perform

DOUBLED, SLIPPED, STRAY_IGNORED = 0.1, 1 / 30, 0.5
MOST_TRIES = 2
"""To have a throw back. Then they enter it by touch."""


class SlippedError(Exception):
    """The screen has done something else than was meant, so they look again."""


def _shows(dice, roll):
    return faces_of(roll).items() <= {die.kind: die.value for die in dice}.items()


def _gap(one, other):
    across = max(one.x - other.right, other.x - one.right, 0)
    up = max(one.y - other.top, other.y - one.top, 0)
    return math.hypot(across, up)


class Nearest:
    def __init__(self, app, players, watch, rng, tally):
        self._app, self._players, self._watch, self._rng, self._tally = app, players, watch, rng, tally
        self._had_back = Counter()
        app.tap_at = self._tap_at

    def _history(self):
        """Without "Take nothing" at the end, unless something was taken."""
        match, done = self._app.table.match, self._players.done

        def is_unsaid(at, act):
            takes = any(isinstance(deed.act, Take) for deed in done[at:])
            return act == EndTurn() and match.before(at).over and not takes

        return [act for at, act in enumerate(match.acts) if not is_unsaid(at, act)]

    @property
    def entered(self):
        """How many of the deeds the history shows rightly."""
        pairs = list(zip(self._history(), self._players.done, strict=False))
        entered = next((at for at, (act, deed) in enumerate(pairs) if act != deed.act), len(pairs))
        self._watch.is_being_mended = entered < len(self._history())
        return entered

    def attend(self):
        """Does one thing. Returns whether there was any to do."""
        app, entered = self._app, self.entered
        owed = self._players.done[entered:]
        if not owed and not self._watch.is_being_mended:
            return False
        try:
            if not self._back_to_the_table():
                self._mend() if self._watch.is_being_mended else self._enter(owed, entered)
        except SlippedError:
            pass
        app.now += self._rng.uniform(0.2, 1.5)
        app.wait()
        return True

    def _back_to_the_table(self):
        app = self._app
        if not isinstance(app.screen, Play):
            app.tap("back" if app.offers("back") else "yes")
        elif app.keys() == ["dismiss"]:
            app.tap("dismiss")
        elif app.screen.sheet is not None:
            app.tap("close")
        elif app.table.latest.half_made:
            app.tap(next(key for key in (Verb.CANCEL, "undo", Verb.NO) if app.offers(key)))
        else:
            return False
        return True

    def _mend(self):
        app, last = self._app, self._app.table.latest.last
        self._tally["mended"] += 1
        if not app.offers("undo"):
            app.tap(Verb.NO)
        elif isinstance(self._history()[-1], Roll) and last.used and self.entered == len(self._history()) - 1:
            app.tap(Verb.LAST)
            app.tap(*[Verb.NO] if app.offers(Verb.NO) else ["undo", "undo"])
        else:
            app.tap("undo")

    def _enter(self, owed, entered):
        app, ask, act = self._app, self._app.ask, owed[0].act
        if ask.form is Form.CONFIRMATION:
            app.tap(Verb.YES if isinstance(act, Roll | Draw) and self._describes(act) else Verb.NO)
        elif ask.card or (app.asking and "in the tray?" in app.asking):
            self._answer_card(act, entered)
        elif isinstance(act, Reveal | DeclareDeath) or not ask.dice:
            if not app.asking and self._has_lapsed([deed.act for deed in owed if not deed.forced][:2]):
                app.tap(Verb.LAST)
            else:
                self._enter_unasked(act)
        else:
            self._answer_throw([deed.act for deed in owed if not deed.forced])

    def _describes(self, act):
        words = act.card.title if isinstance(act, Draw) else " and ".join(map(str, faces_of(act).values()))
        return words in self._app.asking

    def _enter_unasked(self, act):
        app = self._app
        if app.asking and not isinstance(act, Reveal | DeclareDeath) and self._answer_alive_or_loot(act):
            pass
        else:
            self._tally["rolls entered by touch"] += isinstance(act, Roll)
            perform(app, act)

    def _has_lapsed(self, acts):
        last = self._app.table.latest.last
        rolls = (act for act in acts if isinstance(act, Roll))
        lapsed = bool(last and not last.used and any(_shows(last.dice, roll) for roll in rolls))
        lapsed &= self._had_back[self.entered] < MOST_TRIES
        self._had_back[self.entered] += lapsed
        self._tally["had back"] += lapsed
        return lapsed

    def _answer_alive_or_loot(self, act):
        """It is a step of its own, as another question may follow."""
        app = self._app
        if "alive?" in app.asking:
            app.tap(Verb.YES)
        elif not app.offers(getattr(act, "card", None)):
            app.tap(Verb.NO)
        else:
            return False
        return True

    def _answer_card(self, act, entered):
        app, lying = self._app, self._players.in_the_tray
        if not isinstance(act, Draw) or app.ask.card not in (None, act.card):
            app.tap(Verb.NO)
        elif app.ask.card:
            app.tap(*[Verb.YES] * app.offers(Verb.YES))
            self._aim(act) if app.ask.card else None
        elif lying == (entered, act.card):
            self._tally["cards named"] += 1
            app.tap(*[act.card.deck][: not app.offers(act.card)], act.card)
            self._aim(act)
        else:
            app.tap(Verb.NO)

    def _aim(self, draw):
        app = self._app
        if app.ask.card is draw.card and app.offers(Who(draw.target)):
            app.tap(Who(draw.target))
        elif app.ask.card is draw.card and app.offers(Verb.NO):
            app.tap(Verb.NO)
        confirm(app, draw) if app.table.latest.half_made else None

    def _answer_throw(self, acts):
        app = self._app
        at = next((at for at, act in enumerate(acts) if isinstance(act, Roll)), None)
        is_next = at is not None and _shows(app.ask.dice, acts[at])
        if is_next and (taps := _taps_for(acts[:at])) and self._reach(taps[0]):
            app.tap(taps[0])
            app.tap(*[tap for tap in taps[1:] if app.table.latest.half_made and app.offers(tap)])
            confirm(app, acts[at]) if app.table.latest.half_made else None
        elif at is not None and not is_next and self._has_lapsed(acts[at:]):
            app.tap(Verb.LAST)
        elif acts and acts[0] == EndTurn() and (is_next or self._rng.random() < STRAY_IGNORED):
            app.tap(EndTurn())
        elif is_next and self._reach(Verb.NOT_YET):
            app.tap(Verb.NOT_YET)
        else:
            app.tap(Verb.NO)

    def _reach(self, tap):
        app = self._app
        if not app.offers(tap) and not isinstance(tap, Who) and tap is not Verb.YES and app.offers(Verb.MORE):
            app.tap(Verb.MORE)
            app.tap(*[Verb.CANCEL] * (not app.offers(tap)))
        return app.offers(tap)

    def _tap_at(self, x, y):
        app, rng = self._app, self._rng
        app.now += 0.5
        self._tally["taps"] += 1
        slip = self._beside(x, y) if rng.random() < SLIPPED else None
        x, y = slip or (x, y)
        with self._watch.tapping(slipped=bool(slip)):
            Touch(x, y).down().up()
            if rng.random() < DOUBLED:
                self._tally["taps doubled"] += 1
                app.now += rng.uniform(0.15, 0.35)
                seen = app.lines, app.table.latest.revision
                Touch(x + rng.uniform(-8, 8), y + rng.uniform(-8, 8)).down().up()
                assert (app.lines, app.table.latest.revision) == seen, "a double tap counted twice"
        if slip:
            raise SlippedError

    def _beside(self, x, y):
        """The middle of a control that touches this one, or else of the nearest."""
        rects = [target.rect for target in self._app.targets()]
        meant = next(rect for rect in rects if rect.holds(x, y))
        others = [rect for rect in rects if rect != meant]
        reach = max(min((_gap(meant, rect) for rect in others), default=0), 12)
        return (
            self._rng.choice([rect for rect in others if _gap(meant, rect) <= reach]).centre
            if others
            else None
        )


def _taps_for(lead):
    """The answer for a throw that followed these acts, if one answer can say them all."""
    ends_turn = lead[:1] == [EndTurn()]
    match lead[ends_turn:]:
        case []:
            return [Verb.YES]
        case [Attack(seat)] if not ends_turn:
            return [Who(seat)]
        case [UseAbility(seat, target)]:
            return [AbilityTap(seat), Who(target)]
        case [act] if not isinstance(act, Attack):
            return [act]
    return None
