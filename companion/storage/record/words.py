"""A line as words, and words as what they name."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from companion.i18n import _, listed, translations
from companion.rules import Named, Seat, comparable
from companion.storage.record.errors import RecordError

T = TypeVar("T")
N = TypeVar("N", bound=Named)

LONGEST_LINE = 10_000
_LONGEST_ECHO = 40

# Word processors and Chinese keyboards type their own quotes, colons, hashes and commas.
_QUOTES = '"“”＂'
_SINGLE_QUOTES = "'‘’‚＇"
OPENING_QUOTES = f"{_SINGLE_QUOTES}「『｢«„"
_CLOSING_BRACKETS = "」』｣»"
COMMAS = ",，、､"
_COLONS = ":："
_HASHES = "#＃"
_SPACES = rf"\s\ufeff\u200b{COMMAS}"
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_APOSTROPHES = re.compile(f"[{_SINGLE_QUOTES}ʼ`´′]")
_SPECIAL = f"{_SPACES}{_QUOTES}{_COLONS}{_HASHES}"
# A single quote is an apostrophe too, so it quotes only from the start of a word to the end of one.
_WORD = re.compile(
    rf"""[{_SPACES}]*+(?:
        "(?P<quoted>(?:[^"\\]|\\.)*)"
      | [“”＂„](?P<typeset>[^{_QUOTES}]*)[{_QUOTES}]
      | [「『｢«](?P<bracketed>[^{_CLOSING_BRACKETS}]*)[{_CLOSING_BRACKETS}]
      | [{_SINGLE_QUOTES}](?P<single>.+?)[{_SINGLE_QUOTES}](?![^{_SPECIAL}‘])
      | (?![「『｢«„])(?P<bare>[{_COLONS}]|[^{_SPECIAL}]+)
      | [{_HASHES}].* | \Z
    )""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    quoted: bool = False

    @property
    def key(self) -> str:
        """As a keyword."""
        return _DASHES.sub("-", comparable(self.text))

    def __str__(self) -> str:
        """As an error shows it: short, and without anything that a terminal would act on."""
        text = self.text if len(self.text) <= _LONGEST_ECHO else self.text[:_LONGEST_ECHO] + "…"
        return "'" + "".join(c if c.isprintable() else repr(c)[1:-1] for c in text) + "'"


def _split(line: str) -> Iterable[Word]:
    position = 0
    while found := _WORD.match(line, position):
        position = found.end()
        if found["bare"]:
            yield Word(found["bare"])
        elif found["quoted"] is not None:
            yield Word(re.sub(r'\\(["\\])', r"\1", found["quoted"]), quoted=True)
        elif found.lastgroup:
            yield Word(found[found.lastgroup], quoted=True)
        else:
            return
    raise RecordError(_("A quotation mark is not closed"))


def quote(name: str, *, always: bool = False) -> str:
    if always or re.search(rf"^[{OPENING_QUOTES}]|[{_SPECIAL}\\]", name + comparable(name)):
        return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return name


def vocabulary(things: Iterable[N]) -> dict[str, N]:
    return {thing.word: thing for thing in things}


def look_up(word: Word, known: Mapping[str, T]) -> T | None:
    """By its record word, or by the name that the Chinese screen gives it."""
    if word.key in known:
        return known[word.key]
    chinese = translations("zh").gettext
    named = (thing for thing in known.values() if isinstance(thing, Named))
    return next((thing for thing in named if comparable(chinese(thing.title)) == word.key), None)


def seat_called(word: Word, names: Sequence[str]) -> Seat | None:
    """Any apostrophe stands for any other, unless that is all that tells two players apart."""
    for form in (comparable, _with_plain_apostrophes):
        wanted = form(word.text)
        for seat, name in enumerate(names):
            if form(name) == wanted:
                return seat
    return None


def _with_plain_apostrophes(name: str) -> str:
    return comparable(_APOSTROPHES.sub("'", name))


def unknown(word: Word, what: str, known: Iterable[str]) -> RecordError:
    spellings = {comparable(spelling): spelling for spelling in known}
    near = difflib.get_close_matches(word.key, spellings, n=1)
    # A part of a long name, such as "spear", is too short to count as close.
    near = near or [key for key in spellings if set(word.key.split("-")) & set(key.split("-")) - {"of", ""}]
    if near:
        words = _("{word} is not {what}. Did you mean '{near}'?")
        return RecordError(words.format(word=word, what=_(what), near=spellings[near[0]]))
    if len(spellings) <= 8:
        words = _("{word} is not {what}. Use one of: {known}")
        return RecordError(words.format(word=word, what=_(what), known=listed(list(spellings.values()))))
    return _is_not(word, what)


def _is_not(word: Word, what: str) -> RecordError:
    return RecordError(_("{word} is not {what}").format(word=word, what=_(what)))


class Words:
    """The words of one line, read from the left. A `what` is English, and is translated for an error."""

    def __init__(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise RecordError(_("A line can have at most {limit:,} characters").format(limit=LONGEST_LINE))
        self._words = list(_split(line))[::-1]

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[Word]:
        """Those that are left, without taking them."""
        return reversed(self._words)

    def peek(self) -> Word:
        return self._words[-1]

    def skip(self, keyword: str) -> bool:
        """Takes the keyword if it comes next. In quotes it is a name instead."""
        found = bool(self._words) and not self.peek().quoted and self.peek().key == keyword
        if found:
            self._words.pop()
        return found

    def take(self, what: str) -> Word:
        if not self._words:
            raise RecordError(_("The line ends too early: {what} is missing").format(what=_(what)))
        return self._words.pop()

    def one_of(self, known: Mapping[str, T], what: str) -> T:
        word = self.take(what)
        found = look_up(word, known)
        if found is None:
            raise unknown(word, what, known)
        return found

    def number(self, what: str) -> int:
        word = self.take(what)
        if not re.fullmatch(r"-?[0-9]{1,9}", word.key):
            raise _is_not(word, what)
        return int(word.key)

    def finish(self) -> None:
        if self._words:
            raise RecordError(_("{word} is one word too many").format(word=self.peek()))
