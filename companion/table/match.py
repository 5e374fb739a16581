"""The current game: the journal's lines, folded through the rules and kept in step with it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from companion import rules
from companion.rules import Act, Event, Rewrite, Roll, Setup, State, follow, play, start
from companion.storage.game import Entry, Origin, Revision, StoredGame
from companion.storage.journal import Journal
from companion.storage.playback import play_back
from companion.storage.record import parse_act, parse_header, write_act, write_header

Moment = rules.Moment[Entry]


class GameSoFar(Protocol):
    """What is read to show a game: of the match itself, or of a snapshot of it on another thread."""

    @property
    def setup(self) -> Setup: ...
    @property
    def state(self) -> State: ...
    @property
    def moments(self) -> Sequence[Moment]: ...
    @property
    def next_undo(self) -> Revision | None: ...


class Match:
    def __init__(self, journal: Journal, game: StoredGame) -> None:
        """Raises `CompanionError` if the header cannot be read."""
        self._journal, self._game = journal, game
        self._opening = start(parse_header(game.header))
        self.moments: list[Moment] = []
        self.lines_lost = 0
        """How many stored lines the rules refused. The game that held them is archived whole."""
        self._follow(0)

    @property
    def setup(self) -> Setup:
        return self._opening.setup

    @property
    def state(self) -> State:
        return self.before(len(self.moments))

    @property
    def stored(self) -> StoredGame:
        return self._game

    @property
    def top_left(self) -> int | None:
        return self._game.top_left

    @property
    def acts(self) -> list[Act]:
        return [moment.act for moment in self.moments]

    @property
    def next_undo(self) -> Revision | None:
        return self._game.next_undo

    @property
    def next_redo(self) -> Revision | None:
        return self._game.next_redo

    def before(self, index: int) -> State:
        return self.moments[index - 1].state if index else self._opening

    def entry(self, act: Act, origin: Origin | None = None, crops: tuple[str, ...] = ()) -> Entry:
        return Entry(
            write_act(act, self.setup), origin or (Origin.TOUCH if isinstance(act, Roll) else None), crops
        )

    def act_of(self, entry: Entry) -> Act:
        return parse_act(entry.line, self.setup)

    def replace_from(self, index: int, entries: Sequence[Entry]) -> tuple[Event, ...]:
        """One step for Undo. If the rules refuse an act, they raise and nothing changes."""
        after = self.moments[index - 1] if index else None
        added = list(follow(self.setup, entries, lambda entry, _: self.act_of(entry), after))
        if index == len(self.moments):
            self._journal.append(*entries)
        else:
            self._journal.rewrite([*self._game.entries[:index], *entries])
        self.moments[index:] = added
        return tuple(event for moment in added for event in moment.events)

    def add(self, *entries: Entry) -> tuple[Event, ...]:
        return self.replace_from(len(self.moments), entries)

    def rewrite(self, rewrite: Rewrite, fresh: dict[int, Entry] | None = None) -> None:
        """Acts that stay keep their dice pictures. `fresh` replaces entries, by their old places."""
        entries = []
        for act, old in zip(rewrite.acts, rewrite.origins, strict=True):
            if fresh and old in fresh:
                entries.append(fresh[old])
            elif old is not None and self.moments[old].act == act:
                entries.append(self.moments[old].entry)
            else:
                entries.append(self.entry(act))
        self.replace_from(0, entries)

    def amend(self, setup: Setup, rewrite: Rewrite | None = None) -> None:
        """Other names, board, rules or deal for the same acts. If the rules refuse one, nothing changes.

        To leave out the acts that no longer fit, show the table `correct_setup`'s rewrite, and give it here.
        """
        kept: list[tuple[Act, int | None]] = [(act, at) for at, act in enumerate(self.acts)]
        if rewrite:
            kept = list(zip(rewrite.acts, rewrite.origins, strict=True))
        play(setup, (act for act, _ in kept))
        entries = [
            replace(Entry("") if old is None else self.moments[old].entry, line=write_act(act, setup))
            for act, old in kept
        ]
        self._journal.rewrite(entries, write_header(setup))
        self._opening = start(setup)
        self._follow(0)

    def undo(self) -> None:
        if step := self.next_undo:
            self._journal.undo()
            self._follow_step(step)

    def redo(self) -> None:
        if step := self.next_redo:
            self._journal.redo()
            self._follow_step(step)

    def _follow_step(self, step: Revision) -> None:
        if step.header_before == step.header_after:
            self._follow(min((edit.at for edit in step.edits), default=0))
        else:
            self._opening = start(parse_header(self._game.header))
            self._follow(0)

    def _follow(self, index: int) -> None:
        self.moments[index:] = play_back(self._game, self.setup, self.moments[index - 1] if index else None)
        if lost := len(self._game.entries) - len(self.moments):
            self.lines_lost = lost
            kept = self._game.entries[: len(self.moments)]
            self._game = self._journal.new_game(self._game.header, kept, self.top_left)
