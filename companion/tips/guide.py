"""Gives a new table its tips, one at a time and once each. The game never waits for it."""

from collections.abc import Callable
from dataclasses import replace

from companion.devices.recordings import Recording
from companion.devices.speaker import Call, Speaker
from companion.i18n import _, spoken
from companion.rules import State
from companion.storage.folder import DataFolder
from companion.tips.due import tips_due
from companion.tips.words import Tip, tip_text, tips_album

GLIMPSE_S = 3
"""A tip that had to go sooner than this was not taken in, and comes again when it is next due."""
_LOOK_UP_S, _LETTERS_A_SECOND = 2, 16
"""Of the English text: a little slower than it is spoken."""


def reading_s(text: str) -> float:
    return _LOOK_UP_S + len(text) / _LETTERS_A_SECOND


class Guide:
    """Which tips are left is a setting, so it outlasts a restart, and a game that never needed some."""

    def __init__(self, folder: DataFolder, speaker: Speaker, clock: Callable[[], float]) -> None:
        self._folder, self._speaker, self._clock = folder, speaker, clock
        self.tip: Tip | None = None
        """The one that is up."""
        self._since_s = 0.0
        self._call: Call | None = None
        """Its recording, once that has been begun."""
        self._state: State | None = None
        self._due: list[Tip] = []
        self._overdue: list[Tip] = []
        """They were due earlier in this turn, but the table was quicker. Late is better than never."""

    def follow(self, state: State, *, has_room: bool) -> None:
        """Call it many times a second. Without room on the screen, no tip is up."""
        if not self._folder.settings.tips_left:
            self._take_down()
            return
        self._note_what_is_due(state)
        if tip := self.tip:
            up_s = self._clock() - self._since_s
            is_done = up_s >= reading_s(tip_text(tip, state.setup)) and not self._is_speaking
            gives_way = tip not in self._due and any(map(self._is_left, self._due))
            if is_done or gives_way or not has_room:
                if up_s >= GLIMPSE_S:
                    self.skip()
                self._take_down()
        if has_room and not self.tip:
            self.tip = next(filter(self._is_left, (*self._due, *self._overdue)), None)
            self._since_s = self._clock()

    def speak(self) -> None:
        """The game's own calls come first: a tip waits for them, and is cut off by them."""
        settings, tip, state = self._folder.settings, self.tip, self._state
        if tip and state and not self._call and settings.voice and not (settings.mute or self._speaker.busy):
            self._call = Call(clauses=(Recording(tips_album(spoken()), _(tip_text(tip, state.setup))),))
            self._speaker.say(self._call)

    def skip(self) -> None:
        skipped, settings = self.tip and self.tip.word, self._folder.settings
        left = tuple(word for word in settings.tips_left if word != skipped)
        self._folder.change_settings(replace(settings, tips_left=left))
        self._take_down()

    def stop(self) -> None:
        self._folder.change_settings(replace(self._folder.settings, tips_left=()))
        self._take_down()

    def _note_what_is_due(self, state: State) -> None:
        if state is not self._state:
            same_turn = self._state is not None and self._state.turn_number == state.turn_number
            self._overdue = list(dict.fromkeys([*self._overdue, *self._due])) if same_turn else []
            self._state, self._due = state, tips_due(state)

    def _is_left(self, tip: Tip) -> bool:
        return tip.word in self._folder.settings.tips_left

    @property
    def _is_speaking(self) -> bool:
        return self._call is not None and self._speaker.is_saying(self._call)

    def _take_down(self) -> None:
        if self._is_speaking:
            self._speaker.hush()
        self.tip = self._call = None
