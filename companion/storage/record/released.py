"""Rewrites what release 1.0.0 wrote, so that today's rules read it as it was meant. Two things differ:

- Commas and single quotes were letters of a name, so it wrote such names without double quotes.
- It did not check the range of Charles's repeat.

What a later release wrote comes through unchanged, so this may be given lines of an unknown age.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from companion.errors import CompanionError
from companion.rules import Act, Character, Setup, State, UseAbility, allows, follow
from companion.storage.record.parse import parse_act
from companion.storage.record.words import COMMAS, OPENING_QUOTES, quote
from companion.storage.record.write import write_act

_WORD = re.compile(r'"(?:[^"\\\n]|\\.)*"|[“”＂][^"“”＂\n]*["“”＂]|[#＃].*|(?P<bare>[^\s"“”＂:：#＃]+)')
_MISREAD_NOW = re.compile(rf"^[{OPENING_QUOTES}]|[{COMMAS}]")


def requote(text: str) -> str:
    """Puts double quotes round the names that need them now."""
    return _WORD.sub(
        lambda word: quote(word[0]) if _MISREAD_NOW.search(word["bare"] or "") else word[0], text
    )


def repeats_out_of_range(setup: Setup, lines: Sequence[str]) -> dict[int, str]:
    """Today's line for each such repeat, by its place. It looks no further than a line that is refused."""
    rewritten = {}

    def read(place: int, state: State) -> Act:
        act = parse_act(lines[place], setup, state)
        by_charles = isinstance(act, UseAbility) and state.players[act.seat].character is Character.CHARLES
        if isinstance(act, UseAbility) and by_charles and not allows(state, act):
            act = replace(act, any_range=True)
            rewritten[place] = write_act(act, setup)
        return act

    with suppress(CompanionError):
        list(follow(setup, range(len(lines)), read))
    return rewritten
