"""One stored game: a list of operations that only grows, and the record lines that they fold into.

Undo and redo are operations too. So saving is always appending, and any prefix of the operations is a game as
it once stood on the screen.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Any

from companion.storage.errors import DamageError

Operation = dict[str, Any]
"""As stored; docs/formats.md lists the kinds."""


class Origin(StrEnum):
    """Where a roll's values came from."""

    CAMERA = "camera"
    CONFIRMED = "confirmed"
    """The camera was unsure, and the table accepted its guess."""
    CORRECTED = "corrected"
    """The table changed what the camera read."""
    TOUCH = "touch"


@dataclass(frozen=True)
class Entry:
    """One act."""

    line: str
    origin: Origin | None = None
    crops: tuple[str, ...] = ()
    """Names that `Crops.keep` gave."""


@dataclass(frozen=True)
class _Edit:
    at: int
    entry: Entry
    inserts: bool


@dataclass(frozen=True)
class Revision:
    """What one undo takes back."""

    edits: tuple[_Edit, ...]
    header_before: str
    header_after: str

    @property
    def added(self) -> tuple[Entry, ...]:
        return tuple(edit.entry for edit in self.edits if edit.inserts)

    @property
    def removed(self) -> tuple[Entry, ...]:
        return tuple(edit.entry for edit in self.edits if not edit.inserts)


class StoredGame:
    """Read it freely; change it through the `Journal`, which saves."""

    def __init__(self, operations: Sequence[Operation], number: int) -> None:
        """Raises `DamageError` unless the operations fit together."""
        self.number = number
        """Its place among the stored games, from 1."""
        self.header = ""
        """The record's lines before its first act."""
        self.started = ""
        """ISO 8601, by the device's clock. For display only: nothing is ordered by it."""
        self.top_left: int | None = None
        """The seat that the screen had at its top left when the game began, if that was stored."""
        self.replaces: int | None = None
        """The number under which this same game was stored before it was made current again."""
        self.entries: list[Entry] = []
        self.operations: list[Operation] = []
        self._done: list[Revision] = []
        self._undone: list[Revision] = []
        try:
            self.apply(operations)
        except (LookupError, TypeError, ValueError) as error:
            raise DamageError(f"game {number} does not fit together: {error!r}") from error

    @property
    def lines(self) -> list[str]:
        return [entry.line for entry in self.entries]

    @property
    def record(self) -> str:
        return "".join(f"{line}\n" for line in (self.header.rstrip("\n"), *self.lines))

    @property
    def request_ids(self) -> list[str]:
        """Of all that phones have done to it, undone or not."""
        return [operation["id"] for operation in self.operations if "id" in operation]

    @property
    def next_undo(self) -> Revision | None:
        return self._done[-1] if self._done else None

    @property
    def next_redo(self) -> Revision | None:
        return self._undone[-1] if self._undone else None

    def apply(self, operations: Iterable[Operation]) -> None:
        edits: list[_Edit] = []
        header_before = self.header
        for operation in operations:
            self.operations.append(operation)
            if operation["do"] in ("insert", "remove", "header"):
                edits += self._edit(operation)
                if operation.get("more"):
                    continue
                self._done.append(Revision(tuple(edits), header_before, self.header))
                self._undone.clear()
            else:
                self._move(operation)
            edits, header_before = [], self.header

    def _edit(self, operation: Operation) -> list[_Edit]:
        if operation["do"] == "header":
            self.header = operation["header"]
            return []
        at = operation["at"]
        if operation["do"] == "remove":
            return [_Edit(at, self.entries.pop(at), inserts=False)]
        origin = Origin(operation["origin"]) if "origin" in operation else None
        self.entries.insert(at, Entry(operation["line"], origin, tuple(operation.get("crops", ()))))
        return [_Edit(at, self.entries[at], inserts=True)]

    def _move(self, operation: Operation) -> None:
        match operation["do"]:
            case "start":
                self.header, self.started = operation["header"], operation["time"]
                self.top_left, self.replaces = operation.get("top_left"), operation.get("replaces")
            case "undo":
                self._undone.append(self._done.pop())
                self._replay(self._undone[-1], forwards=False)
            case "redo":
                self._done.append(self._undone.pop())
                self._replay(self._done[-1], forwards=True)
            case unknown:
                raise ValueError(unknown)

    def _replay(self, step: Revision, *, forwards: bool) -> None:
        self.header = step.header_after if forwards else step.header_before
        for edit in step.edits if forwards else reversed(step.edits):
            if edit.inserts == forwards:
                self.entries.insert(edit.at, edit.entry)
            else:
                del self.entries[edit.at]


def insertions(at: int, entries: Iterable[Entry]) -> list[Operation]:
    return [
        {"do": "insert", "at": place, "line": entry.line}
        | ({"origin": entry.origin.value} if entry.origin else {})
        | ({"crops": list(entry.crops)} if entry.crops else {})
        for place, entry in enumerate(entries, at)
    ]


def differences(old: Sequence[Entry], new: Sequence[Entry]) -> list[Operation]:
    """The few edits that turn `old` into `new`, so that a correction does not store the game again."""
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    operations: list[Operation] = []
    for verdict, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        if verdict != "equal":
            operations += [{"do": "remove", "at": head + start} for _ in range(old_start, old_end)]
            operations += insertions(head + start, new[start:end])
    return operations


def as_one_step(operations: Sequence[Operation]) -> list[Operation]:
    return [*(operation | {"more": True} for operation in operations[:-1]), *operations[-1:]]
