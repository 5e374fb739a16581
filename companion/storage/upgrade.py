"""Brings a stored game up to journal format 3. It changes nothing in one that is there already."""

from contextlib import suppress

from companion.errors import CompanionError
from companion.rules import Character
from companion.storage.game import Entry, Operation, StoredGame
from companion.storage.record import parse_header
from companion.storage.record.released import repeats_out_of_range, requote

SIGNS = ('"header":', f' {Character.CHARLES.word}"')
"""In a sealed row. They let SQLite pick out the few rows that are worth giving to `may_need_it`."""


def may_need_it(operation: Operation) -> bool:
    return _needs_quotes(operation) or _turns_charles(operation)


def _needs_quotes(operation: Operation) -> bool:
    return "header" in operation and requote(operation["header"]) != operation["header"]


def _turns_charles(operation: Operation) -> bool:
    return bool(operation.get("line", "").endswith(f" {Character.CHARLES.word}"))


def upgraded(game: StoredGame) -> StoredGame:
    """Every operation keeps its place, so undo and redo do too."""
    operations = game.operations
    if any(map(_needs_quotes, operations)):
        operations = [
            each | {key: requote(each[key]) for key in ("header", "line") if key in each}
            for each in operations
        ]
    # "reveal Ann charles" gives "ability Ann". Refereeing is slow, and few games have both.
    names = [" ".join(each["line"].split(" ")[1:-1]) for each in operations if _turns_charles(each)]
    repeats = tuple(f"ability {name}" for name in names)
    if any(each.get("line", "").startswith(repeats) for each in operations):
        operations = _with_repeats_spelt_out(operations)
    return game if operations == game.operations else StoredGame(operations, game.number)


def _with_repeats_spelt_out(operations: list[Operation]) -> list[Operation]:
    """A line that was undone or corrected can come back, so the game is refereed before each such change."""
    rewritten, game, step = list(operations), StoredGame([], 0), []
    inserted_by: dict[int, int] = {}  # an operation's place, by the identity of its entry
    entries: list[Entry] = []  # keeps those identities in use

    def referee() -> None:
        with suppress(CompanionError):
            for at, line in repeats_out_of_range(parse_header(game.header), game.lines).items():
                place = inserted_by[id(game.entries[at])]
                rewritten[place] = rewritten[place] | {"line": line}

    for place, operation in enumerate(operations):
        step.append(place)
        if operation.get("more"):
            continue
        inserts = [each for each in step if operations[each]["do"] == "insert"]
        if inserts != step or operations[step[0]]["at"] < len(game.entries):
            referee()
        game.apply(operations[each] for each in step)
        if inserts and game.next_undo:
            entries += game.next_undo.added
            inserted_by |= zip(map(id, game.next_undo.added), inserts, strict=True)
        step = []
    referee()
    return rewritten
