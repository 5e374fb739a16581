"""A stored game's lines, played through the rules again."""

from contextlib import suppress

from companion.errors import CompanionError
from companion.rules import Moment, Setup, follow
from companion.storage.game import Entry, StoredGame
from companion.storage.record import parse_act


def play_back(game: StoredGame, setup: Setup, after: Moment[Entry] | None = None) -> list[Moment[Entry]]:
    """The moments from the start, or those that follow `after`.

    They stop short of a line that the rules refuse, and the caller must then say so.
    """
    moments: list[Moment[Entry]] = []
    entries = game.entries[after.state.moment if after else 0 :]
    with suppress(CompanionError):
        for moment in follow(setup, entries, lambda entry, state: parse_act(entry.line, setup, state), after):
            moments.append(moment)
    return moments
