"""Whole records, refereed line by line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from companion.i18n import N_, _
from companion.i18n.system import reason_for
from companion.rules import Act, Edition, Leave, RefusalError, SetSeats, Setup, State, follow, start
from companion.storage.record.errors import RecordError, refused_at
from companion.storage.record.header import HEADER_VERBS, Header
from companion.storage.record.parse import VERBS, parse_act
from companion.storage.record.released import repeats_out_of_range, requote
from companion.storage.record.words import COMMAS, Words, quote, unknown, vocabulary
from companion.storage.text import NotTextError, decode

LARGEST_RECORD_BYTES = 4 * 1024 * 1024

_LINE_BREAK = re.compile(r"\r*\n|\r")  # not str.splitlines: an editor counts no form feed as a line


@dataclass(frozen=True, slots=True)
class Record:
    setup: Setup
    acts: tuple[Act, ...]
    state: State
    upgraded: bool = False
    """Whether it was read as release 1.0.0 meant it, which differs from today's reading."""


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        raise RecordError(error.reason, error.line or line) from None
    except RefusalError as refusal:
        raise refused_at(line, refusal) from None


class _NumberedLine(NamedTuple):
    number: int
    text: str
    verb: str


def _lines(text: str) -> Iterator[_NumberedLine]:
    """Those that say something."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip()[:1] not in ("", "#"):  # most that do not are not worth splitting
            with _blaming(number):
                words = Words(line)
                if words and words.peek().key not in VERBS:
                    raise unknown(words.peek(), N_("a verb"), VERBS)
            if words:
                yield _NumberedLine(number, line, words.peek().key)


def _split_off_header(lines: Iterator[_NumberedLine]) -> tuple[Setup, Iterator[_NumberedLine]]:
    header, line = Header(), None
    for line in lines:
        if line.verb not in HEADER_VERBS:
            lines = chain([line], lines)
            break
        with _blaming(line.number):
            header.read(line.text, line.number)
    if line is None:
        raise RecordError(_("The record is empty"), 1)
    with _blaming(line.number):
        return header.setup(), lines


def parse_record(text: str) -> Record:
    """An export of release 1.0.0 is known by its words alone, never by their layout."""
    text = _LINE_BREAK.sub("\n", text)
    try:
        record = _referee(text)
    except RecordError:
        if old := _as_old_export(text):
            return old
        raise
    players = next(line for line in _lines(text) if line.verb == "players")
    if requote(players.text) == players.text or not (old := _as_old_export(text)):
        return record
    # Both readings are legal. The app gave each player a colour, and spelt their name alike in every line.
    if len(record.setup.names) == len(old.setup.names):
        acts = (line.text for line in _lines(text) if line.verb not in HEADER_VERBS)
        if not all(old.setup.colours) and all(requote(act) == act for act in acts):
            return record
        if record.setup.names == tuple(name.strip(COMMAS) for name in old.setup.names):
            return old  # nobody types a comma before a colour, or after a name in an act
    words = _("The players are {typed}, or {old} if release 1.0.0 wrote this. Put each in double quotes")
    raise RecordError(words.format(typed=_quoted_names(record), old=_quoted_names(old)), players.number)


def _quoted_names(record: Record) -> str:
    return " ".join(quote(name, always=True) for name in record.setup.names)


def _begins_as_an_export(text: str) -> bool:
    header = list(islice(_lines(text), 3))
    if [line.verb for line in header] != ["rules", "players", "board"]:
        return False
    return any(word.key in vocabulary(Edition) for word in Words(header[0].text))


def _as_old_export(text: str) -> Record | None:
    with suppress(RecordError):
        text = requote(text)
        if _begins_as_an_export(text):
            setup, acts = _split_off_header(_lines(text))
            lines, numbered = text.split("\n"), list(acts)
            for place, line in repeats_out_of_range(setup, [act.text for act in numbered]).items():
                lines[numbered[place].number - 1] = line
            record = _referee("\n".join(lines))
            if not any(isinstance(act, Leave | SetSeats) for act in record.acts):  # these came later
                return replace(record, upgraded=True)
    return None


def _referee(text: str) -> Record:
    setup, lines = _split_off_header(_lines(text))
    acts, state, number = [], start(setup), 0

    def read(line: _NumberedLine, before: State) -> Act:
        nonlocal number
        number = line.number
        with _blaming(number):
            return parse_act(line.text, setup, before)

    try:
        for moment in follow(setup, lines, read):
            acts.append(moment.act)
            state = moment.state
    except RefusalError as refusal:
        raise refused_at(number, refusal) from None
    return Record(setup, tuple(acts), state)


def parse_header(text: str) -> Setup:
    return _referee(text).setup


def read_record(path: str | Path) -> Record:
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_RECORD_BYTES + 1)  # a pipe or a device has no size to ask for
    except OSError as error:
        raise RecordError(_("The file cannot be read: {reason}").format(reason=reason_for(error))) from None
    if len(data) > LARGEST_RECORD_BYTES:
        raise RecordError(
            _("A record can be at most {limit} MiB").format(limit=LARGEST_RECORD_BYTES // 2**20)
        )
    return parse_record(record_text(data))


def record_text(data: bytes) -> str:
    try:
        return decode(data)
    except NotTextError as error:
        raise RecordError(str(error), error.line) from None
