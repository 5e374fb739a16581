"""The one way into the game and the one way out.

Taps, keys, buttons, throws and cards come in here and go through the rules to the journal. Only then do the
listeners hear of it, each with the same `Update`.
"""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.devices.buttons import Button, Buttons
from companion.devices.lights import Lights
from companion.devices.speaker import Speaker
from companion.errors import CompanionError
from companion.rules import (
    N_,
    Act,
    Card,
    Draw,
    EndTurn,
    Event,
    Go,
    RefusalError,
    Reveal,
    Rewrite,
    Roll,
    awaited,
    say,
)
from companion.rules.pace import with_forced_acts
from companion.storage.folder import DataFolder
from companion.storage.game import StoredGame
from companion.storage.record import write_header
from companion.storage.settings import Settings
from companion.table.cards.draws import drawings, fresh_draw
from companion.table.cards.tray import CardTray
from companion.table.cards.waiting import CardLine
from companion.table.command import Command
from companion.table.controls import DeviceControls
from companion.table.dice.camera_handle import CameraHandle
from companion.table.dice.second_thoughts import SecondThought
from companion.table.dice.tray import Tray
from companion.table.dice.waiting import Waiting
from companion.table.match import Match
from companion.table.present import notices
from companion.table.seating import SetupForm
from companion.table.stopwatch import Stopwatch
from companion.table.update import Listener, Update, Why
from vision.cards.laid import LaidCard, LessonReport
from vision.dice import Kind, Throw

NAMES_REMEMBERED = 40
RETRY_S = 3
"""Between attempts to save, while the disk will not."""
LATE_END_TURN_S = 1.5
"""End turn this soon after a throw began the turn was meant for the turn before."""

_COMMANDS = {
    Button.END_TURN: Command.END_TURN,
    Button.UNDO: Command.UNDO,
    Button.SHUTDOWN: Command.SWITCH_OFF,
}


class Table:
    def __init__(
        self,
        folder: DataFolder,
        lights: Lights,
        buttons: Buttons,
        camera: CameraHandle | None = None,
        clock: Callable[[], float] = time.monotonic,
        speaker: Speaker | None = None,
    ) -> None:
        self.folder = folder
        """For `stats` to read. Screens pass it on unopened."""
        self.devices = DeviceControls(folder, lights, buttons, camera, speaker or Speaker(None))
        self.clock, self.stopwatch = clock, Stopwatch(clock)
        self._buttons, self._camera = buttons, camera
        self._match: Match | None = None
        self._notices: list[Callable[[], str]] = []
        self._listeners: list[Listener] = [
            self.devices.light_up,
            self.devices.call_out,
            self.stopwatch.follow,
        ]
        self._borrower: Callable[[Throw], None] | None = None
        self._card_borrower: Callable[[LaidCard | LessonReport], None] | None = None
        self._retry_at_s = self._turn_thrown_s = -math.inf
        self.latest = Update(Why.RESUME, None, (), Waiting())
        self.resume()

    # What there is to see

    @property
    def has_match(self) -> bool:
        return self._match is not None

    @property
    def match(self) -> Match:
        """To be read. Every change goes through the table."""
        assert self._match is not None
        return self._match

    @property
    def settings(self) -> Settings:
        return self.folder.settings

    @property
    def throw_would_start_turn(self) -> bool:
        coming = self._tray.next_roll
        return coming is not None and coming.ends_turn

    def stored_game(self, number: int | None) -> StoredGame | None:
        """An archived game, or the current one for None."""
        journal = self.folder.journal
        return journal.current if number is None else journal.load(number)

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Returns what ends the listening. A listener is called on the table's thread, and must not block."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def take_notices(self) -> list[str]:
        """What the table should know about its stored data. Each is given once."""
        words = [notice() for notice in self._notices]
        self._notices.clear()
        while self.folder.notices:
            words.append(notices.recovered(self.folder.notices.pop(0)))
        return words

    def _publish(self, why: Why, events: Sequence[Event] = ()) -> None:
        state = self._match.state if self._match else None
        if self._match and state is not self.latest.state:
            self._turn_thrown_s = -math.inf
            self._tray.game_changed()
            self._cards.lessons.follow(self._match)
        waiting = self._tray.snapshot() if self._match else Waiting()
        cards = self._cards.snapshot() if self._match else CardLine()
        self.latest = update = Update(why, state, tuple(events), waiting, cards)
        faults = []
        for listener in tuple(self._listeners):
            try:
                listener(update)
            except Exception as fault:  # the others must not be left showing an older game
                faults.append(fault)
        if faults:
            raise faults[0]

    # Games

    def resume(self) -> None:
        """Goes back to what the journal holds."""
        stored = self.folder.journal.current
        try:
            self._match = Match(self.folder.journal, stored) if stored else None
        except CompanionError:
            self._match = None
            self._notices.append(notices.unreadable_game)
        if self._match:
            self._tray = Tray(self._match, self.folder, self._camera, self.clock)
            self._cards = CardTray(self._match, self._tray, self._camera, self.clock)
            if self._match.lines_lost:
                self._notices.append(partial(notices.refused_acts, self._match.lines_lost))
        self._publish(Why.RESUME)

    def begin(self, form: SetupForm) -> None:
        setup = form.setup()
        self.folder.journal.new_game(write_header(setup), top_left=form.top_left(setup))
        self._remember(form)
        self.resume()

    def reopen(self, game: StoredGame) -> None:
        """Makes an archived game the current one, with its Undo. It still counts as one game."""
        self.folder.journal.make_current(game)
        self.resume()

    def change_settings(self, settings: Settings) -> None:
        self.devices.change_settings(settings)

    def _remember(self, form: SetupForm) -> None:
        typed = [name for colour, name in form.players.items() if name != colour.title]
        names = tuple(dict.fromkeys([*typed, *self.settings.names]))[:NAMES_REMEMBERED]
        self.change_settings(replace(self.settings, players=form.remembered, names=names))

    # Play

    def play(self, *acts: Act) -> None:
        """One step for Undo, with the acts that it forces and the waiting throw that it calls for.

        If the rules refuse an act, they raise `RefusalError` and nothing changes.
        """
        if acts == (EndTurn(),) and self.clock() - self._turn_thrown_s < LATE_END_TURN_S:
            self._turn_thrown_s = -math.inf
            raise RefusalError(say(N_("The throw has already ended the last turn")))
        before = self.match.state
        played, after = with_forced_acts(before, acts)
        entries = [self.match.entry(act) for act in played]
        if isinstance(acts[0], Draw):
            self._cards.use_for(acts[0])
        if isinstance(acts[-1], Roll | Go) and awaited(before):
            self._tray.drop_oldest()  # the table gave the roll in its place
        elif awaited(after) != awaited(before):
            entries += self._tray.answer_call(after)
        self._publish(Why.PLAY, self.match.add(*entries))

    def think_again(self, thought: SecondThought) -> None:
        """Hands the throw that was just taken as a move to what it was meant for."""
        played, after = with_forced_acts(self.match.before(thought.rewind_to), thought.acts)
        self._tray.take_back(self.match.moments[thought.roll_at])
        if thought.meant_for is None:
            self._tray.drop_oldest()
        entries = [*map(self.match.entry, played), *self._tray.answer_call(after)]
        self._publish(Why.PLAY, self.match.replace_from(thought.rewind_to, entries))

    # Throws and cards

    def poll(self, *, use_throws: bool = True) -> list[Command]:
        """Call it many times a second. Returns what the case's buttons ask, which depends on the screen.

        Without `use_throws` they only wait, as cards do: none may slip in unseen, or under a choice.
        """
        if self.clock() >= self._retry_at_s:
            self._retry_at_s = self.clock() + RETRY_S
            self.folder.retry()
        self.devices.remember_focus()
        if camera := self._camera:
            arrivals: list[Throw | LaidCard] = [*camera.throws(), *camera.cards()]
            for seen in (*camera.lesson_reports(), *sorted(arrivals, key=lambda seen: seen.t)):
                self._see(seen, in_sight=use_throws)
        if self._match:
            self._settle(use_throws=use_throws)
        return [_COMMANDS[button] for button in self._buttons.presses()]

    def _see(self, seen: Throw | LaidCard | LessonReport, *, in_sight: bool) -> None:
        if self._borrower and isinstance(seen, Throw):
            self._borrower(seen)
        elif self._card_borrower and not isinstance(seen, Throw):
            self._card_borrower(seen)
        elif self._match:
            match seen:
                case Throw():
                    self._tray.land(seen)
                case LaidCard():
                    self._cards.lay(seen, in_sight=in_sight)
                case LessonReport():
                    self._cards.lessons.hear(seen, self.clock())
            self._settle(use_throws=in_sight)

    def lend_dice(self, borrower: Callable[[Throw], None] | None) -> None:
        """Until this is called with None, throws go to `borrower` and are no part of the game."""
        self._borrower = borrower

    def lend_cards(self, borrower: Callable[[LaidCard | LessonReport], None] | None) -> None:
        """Likewise for cards, and for what comes of the lessons on them."""
        self._card_borrower = borrower

    def _settle(self, *, use_throws: bool = True) -> None:
        if use_throws and (draw := self._cards.ready_draw):
            self.play(draw)
        elif use_throws and self._tray.has_ready_throw:
            self.accept_throw()
        elif (self._tray.snapshot(), self._cards.snapshot()) != (self.latest.waiting, self.latest.cards):
            self._publish(Why.PLAY)

    def accept_throw(self) -> None:
        """Uses the oldest throw as it is shown, if the game has a use for it."""
        starts_turn = self.throw_would_start_turn
        if entries := self._tray.use_oldest():
            self._publish(Why.PLAY, self.match.add(*entries))
            if starts_turn:
                self._turn_thrown_s = self.clock()

    def set_die(self, number: int, kind: Kind, value: int) -> None:
        """Corrects a die of a waiting throw, or gives one that the camera missed."""
        self._tray.waiting().set_die(number, kind, value)
        self._settle()

    def drop_throw(self, number: int) -> None:
        self._tray.waiting().drop(number)
        self._settle(use_throws=False)

    def have_throw_back(self) -> None:
        self._tray.waiting().have_back()
        self._settle(use_throws=False)

    def accept_card(self, number: int) -> None:
        self._cards.waiting().accept(number)
        self._settle()

    def name_card(self, number: int, name: Card) -> None:
        """Names a card that waits, or mends the name of the one just drawn. Either teaches the camera."""
        drawn, fresh = self.latest.cards.drawn, fresh_draw(self.match)
        if drawn and fresh and drawn.number == number:
            if name is drawn.card:
                return
            self._take_draw_back(fresh[0])
        self._cards.name(number, name)
        self._settle()

    def _take_draw_back(self, at: int) -> None:
        """Whoever has revealed since has been seen to, whatever the card was."""
        before = drawings(self.match)
        reveals = [moment.entry for moment in self.match.moments[at:] if isinstance(moment.act, Reveal)]
        self.match.replace_from(at, reveals)
        assert self.match.next_undo
        self._tray.follow(self.match.next_undo, forwards=True)
        self._cards.follow(before)
        self._publish(Why.CORRECTION)

    def put_card_off(self, number: int) -> None:
        """The table has cancelled its naming or its aiming. It waits for a tap, and teaches nothing."""
        self._cards.put_off(number)
        self._settle(use_throws=False)

    def drop_card(self, number: int) -> None:
        self._cards.waiting().drop(number)
        self._settle(use_throws=False)

    def have_card_back(self) -> None:
        self._cards.waiting().have_back()
        self._settle(use_throws=False)

    # Putting things right

    def overrule(self, act: Act) -> None:
        """The table's word on a public value. It is a correction, so it is not announced."""
        self._publish(Why.CORRECTION, self.match.add(self.match.entry(act)))

    def amend(self, form: SetupForm, rewrite: Rewrite | None = None) -> None:
        """Corrects the names, board, rules or deal of the game that is being played."""
        if (setup := form.setup()) != self.match.setup:
            self.match.amend(setup, rewrite)
            self._remember(form)
            self._publish(Why.CORRECTION)

    def rewrite(self, rewrite: Rewrite, corrected_roll: int | None = None) -> None:
        """Changes the past. `corrected_roll` is the place of a roll whose dice the rewrite puts right."""
        fresh = {}
        if corrected_roll is not None:
            roll = rewrite.acts[rewrite.origins.index(corrected_roll)]
            assert isinstance(roll, Roll)
            old = self.match.moments[corrected_roll].entry
            fresh[corrected_roll] = self._tray.recorder.corrected_entry(self.match, old, roll)
        self.match.rewrite(rewrite, fresh)
        self._publish(Why.CORRECTION)

    def undo(self) -> None:
        if revision := self.match.next_undo:
            before = drawings(self.match)
            self.match.undo()
            self._tray.follow(revision, forwards=False)
            self._cards.follow(before)
            self._publish(Why.UNDO)

    def redo(self) -> None:
        if revision := self.match.next_redo:
            before = drawings(self.match)
            self.match.redo()
            self._tray.follow(revision, forwards=True)
            self._cards.follow(before)
            self._publish(Why.REDO)
