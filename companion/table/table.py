"""The one way into the game and the one way out.

Taps, keys, buttons and phones come in by `submit`, and throws and cards by `poll`. They go through the rules
to the journal. Only then do the listeners hear of it, each with the same `Update`.
"""

import logging
import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import count
from queue import SimpleQueue

from companion.devices.buttons import Buttons, CaseButton
from companion.devices.lights import Lights
from companion.devices.speaker import Speaker
from companion.errors import CompanionError
from companion.rules import N_, EndTurn, RefusalError, Rewrite, Roll, TurnBegan, say
from companion.storage.folder import DataFolder
from companion.storage.game import StoredGame
from companion.storage.record import write_header
from companion.storage.settings import Settings
from companion.table.ask import Form
from companion.table.asking.conversation import Conversation
from companion.table.asking.dialogue import Done
from companion.table.command import Command
from companion.table.controls import DeviceControls
from companion.table.dice.camera_handle import CameraHandle
from companion.table.door import Guard, Request, SlipError, StaleError, Verbatim
from companion.table.match import Match
from companion.table.present import notices
from companion.table.seating import SetupForm
from companion.table.stopwatch import Stopwatch
from companion.table.taps import Tap, Verb
from companion.table.tray import Tray
from companion.table.update import Listener, Update, Why
from companion.tips.guide import Guide
from vision.cards.laid import LaidCard, LessonReport
from vision.dice import Throw

NAMES_REMEMBERED = 40
RETRY_S = 3
"""Between attempts to save, while the disk will not."""

_COMMANDS = {
    CaseButton.END_TURN: Command.END_TURN,
    CaseButton.UNDO: Command.UNDO,
    CaseButton.SHUTDOWN: Command.SWITCH_OFF,
}

log = logging.getLogger(__name__)


class Table:
    """It belongs to the thread that made it. Only `submit` and `latest` are for others."""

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
        speaker = speaker or Speaker(None)
        self.devices = DeviceControls(folder, lights, buttons, camera, speaker)
        self._guide = Guide(folder, speaker, clock)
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
        self._thread, self._guard = threading.current_thread(), Guard(clock)
        self._requests = SimpleQueue[tuple[Request, Future[int]]]()
        # From a random start, so that none repeats after a restart. It stays exact as a JavaScript number.
        self._revisions = count(int.from_bytes(os.urandom(6)))
        self._retry_at_s = -math.inf
        self._in_sight = True
        self._published: object = None
        self.latest = Update(next(self._revisions), Why.RESUME)
        try:
            self.resume()
        except Exception:  # the app must start, so that such a game can be undone or left
            log.exception("The stored game cannot be shown")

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

    # The door

    def submit(self, request: Request) -> Future[int]:
        """From any thread. The result is the new revision, once the change is stored, or a `RefusalError`."""
        future = Future[int]()
        self._requests.put((request, future))
        if threading.current_thread() is self._thread:
            self.take_requests()
        return future

    @property
    def has_requests(self) -> bool:
        return not self._requests.empty()

    def take_requests(self) -> None:
        while self.has_requests:
            request, future = self._requests.get()
            if not future.set_running_or_notify_cancel():
                continue
            try:
                self._carry_out(request)
            except Exception as fault:
                future.set_exception(fault)
                if not isinstance(fault, RefusalError):
                    raise
            else:
                future.set_result(self.latest.revision)

    def _carry_out(self, request: Request) -> None:
        """A refusal at the device is shown there. A phone's is for its sender alone."""
        if request.revision not in (None, self.latest.revision):
            raise StaleError
        if self._match is None:
            raise RefusalError(say(N_("No game has begun")))
        taps, at_the_device = self._talk.taps, request.by is None
        try:
            self._guard.check(request)
            with self.folder.journal.signed(request.id):
                done = self._do(request.what)
        except RefusalError as refusal:
            self._talk.taps = taps
            if at_the_device and not isinstance(refusal, SlipError):
                self._publish(Done(remark=refusal.message))
            raise
        self._tray.line.attend()
        self._publish(done, request)
        if at_the_device:
            self._guard.done(request.what)

    def _do(self, what: Tap | Verbatim) -> Done:
        talk, match = self._talk, self.match
        if isinstance(what, Verbatim):
            return Done(Why.PLAY, self._tray.store(len(match.moments), [*map(match.entry, what.acts)]))
        if what in (Verb.SKIP_TIP, Verb.STOP_TIPS):
            (self._guide.skip if what is Verb.SKIP_TIP else self._guide.stop)()
            return Done()
        if what is Verb.CANCEL or (what is Verb.UNDO and talk.taps) or talk.taps == (what,) == (Verb.LAST,):
            talk.taps = ()
            return Done()
        if talk.taps and what in (Verb.REDO, EndTurn()):
            raise RefusalError(say(N_("First finish this choice, or cancel it")))
        if what in (Verb.UNDO, Verb.REDO):
            if not self._tray.step(forwards=what is Verb.REDO):
                raise RefusalError(
                    say(
                        N_("There is nothing to redo")
                        if what is Verb.REDO
                        else N_("There is nothing to undo")
                    )
                )
            return Done(Why.REDO if what is Verb.REDO else Why.UNDO)
        talk.add(what)
        return done if isinstance(done := talk.go_on(), Done) else Done()

    def _publish(self, done: Done, request: Request | None = None) -> None:
        if self._match is None:
            self.latest = Update(next(self._revisions), done.why)
        else:
            try:
                self.latest = self._update(done, request)
            finally:  # or a game that cannot be asked about would fail at every poll, out of Undo's reach
                self._published = self._stamp()
        faults = []
        for listener in tuple(self._listeners):
            try:
                listener(self.latest)
            except Exception as fault:  # the others must not be left showing an older game
                faults.append(fault)
        if faults:
            raise faults[0]

    def _update(self, done: Done, request: Request | None) -> Update:
        """First does whatever needs no tap."""
        before, talk = self.latest, self._talk
        why, events, remark = done
        step, unasked = talk.settle()
        for each in unasked:
            events, remark = (*events, *each.events), each.remark or remark
        state = self.match.state
        self._guide.follow(state, has_room=self._in_sight and step.leaves_the_board)
        changed = state is not before.state
        if (request.by if request else why is Why.PLAY) and step != before.ask:
            began_a_turn = request is None and any(isinstance(event, TurnBegan) for event in events)
            self._guard.changed_unasked(began_a_turn=began_a_turn)
        return Update(
            next(self._revisions),
            why,
            state,
            events,
            step,
            half_made=bool(talk.taps),
            behind=sum(each != talk.about for each in self._tray.line.waiting),
            last=talk.last,
            reminders=talk.reminders,
            remark=remark or self._tray.lessons.note(self.clock()),
            spoken=talk.unspoken(step) if self._in_sight else (),
            by=(request.by if request else None) if changed else before.by,
            tip=self._guide.tip,
        )

    def _stamp(self) -> object:
        """All that can change what is shown, without a request."""
        tray = self._tray
        return tray.line.waiting, tray.watched, tray.throws_start_turns, tray.lessons.note(self.clock())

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
            self._talk = Conversation(self._match, self._tray)
            if self._match.lines_lost:
                self._notices.append(partial(notices.refused_acts, self._match.lines_lost))
        self._publish(Done(Why.RESUME))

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

    def amend(self, form: SetupForm, rewrite: Rewrite | None = None) -> None:
        """Corrects the names, board, rules or deal of the game that is being played."""
        if (setup := form.setup()) != self.match.setup:
            self.match.amend(setup, rewrite)
            self._remember(form)
            if self.latest.ask and self.latest.ask.form is Form.PICKER:  # their card may be in it now
                self._talk.ask_again()
            self._publish(Done(Why.CORRECTION))

    def rewrite(self, rewrite: Rewrite, corrected_roll: int | None = None) -> None:
        """Changes the past. `corrected_roll` is the place of a roll whose dice the rewrite puts right."""
        fresh = {}
        if corrected_roll is not None:
            roll = rewrite.acts[rewrite.origins.index(corrected_roll)]
            assert isinstance(roll, Roll)
            old = self.match.moments[corrected_roll].entry
            fresh[corrected_roll] = self._tray.recorder.corrected_entry(self.match, old, roll)
        self.match.rewrite(rewrite, fresh)
        self._publish(Done(Why.CORRECTION))

    # Throws and cards

    def poll(self, *, in_sight: bool = True) -> list[Command]:
        """Call it many times a second. Returns what the case's buttons ask, which depends on the screen.

        While the game is not `in_sight`, no roll is being asked for, so nothing is scored unasked.
        """
        self._in_sight = in_sight
        if self.clock() >= self._retry_at_s:
            self._retry_at_s = self.clock() + RETRY_S
            self.folder.retry()
        self.devices.remember_focus()
        self._keep_up()
        self.take_requests()
        if camera := self._camera:
            arrivals: list[Throw | LaidCard] = [*camera.throws(), *camera.cards()]
            for seen in (*camera.lesson_reports(), *sorted(arrivals, key=lambda seen: seen.t)):
                self._see(seen)
                self._keep_up()
        return [_COMMANDS[button] for button in self._buttons.presses()]

    def _keep_up(self) -> None:
        if self._match and (ask := self.latest.ask):
            self._tray.line.lapse()
            self._guide.follow(self._match.state, has_room=self._in_sight and ask.leaves_the_board)
            self._guide.speak()
            if self._stamp() != self._published or self._guide.tip is not self.latest.tip:
                self._publish(Done())

    def _see(self, seen: Throw | LaidCard | LessonReport) -> None:
        if self._borrower and isinstance(seen, Throw):
            self._borrower(seen)
        elif self._card_borrower and not isinstance(seen, Throw):
            self._card_borrower(seen)
        elif isinstance(seen, LessonReport):
            if self._match:
                self._tray.lessons.hear(seen, self.clock())
        elif self.latest.ask and not self.match.state.over:
            self._talk.see(seen, self.latest.ask, in_sight=self._in_sight)

    def lend_dice(self, borrower: Callable[[Throw], None] | None) -> None:
        """Until this is called with None, throws go to `borrower` and are no part of the game."""
        self._borrower = borrower

    def lend_cards(self, borrower: Callable[[LaidCard | LessonReport], None] | None) -> None:
        """Likewise for cards, and for what comes of the lessons on them."""
        self._card_borrower = borrower
