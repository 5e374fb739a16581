"""A folder's `labels.csv`, as people and spreadsheets write it."""

import csv
import io
import os
import re
import unicodedata
from itertools import islice
from pathlib import Path

from companion.errors import CompanionError
from companion.i18n import _
from companion.i18n.system import reason_for
from companion.rules import Card
from companion.storage.record.words import Word, look_up, vocabulary
from companion.storage.text import NotTextError, decode
from vision.dice import Kind
from vision.teaching.labels import LABELS, NO_CARD, Labelled

MOST_BYTES = 16 * 2**20
MOST_TITLE_LINES = 20
DELIMITERS = ",;\t|，；、"
NO_VALUE = ("cocked", "?", "-", "–", "—", "——", "n/a", "na", "none", "null", "无")
CARD = "card"
LABEL_COLUMNS = (*Kind, CARD)

Row = dict[str, str]


class LabelsError(CompanionError):
    pass


def read_labels(folder: Path) -> list[Labelled]:
    path = folder / LABELS
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        words = _("{file} cannot be opened: {reason}")
        raise LabelsError(words.format(file=path, reason=reason_for(error))) from error
    if len(data) > MOST_BYTES:
        words = _("{file} is larger than the limit of {limit} MB")
        raise LabelsError(words.format(file=path, limit=MOST_BYTES // 2**20))
    try:
        text = decode(data)
    except NotTextError as error:
        words = _("{file}, line {line}: {reason}")
        raise LabelsError(words.format(file=path, line=error.line, reason=error)) from error
    return [
        Labelled(
            _picture(folder, row["file"]),
            {kind: _values(row.get(kind, ""), kind, path, line) for kind in Kind},
            row.get("group", ""),
            _card(row.get(CARD, ""), path, line),
        )
        for line, row in _rows(path, text)
        if row.get("file")
    ]


def _picture(folder: Path, name: str) -> Path:
    """Windows writes its own slash, and macOS may store "ü" as a letter and an accent."""
    slashed = name.replace("\\", "/")
    spellings = (name, *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD")))
    return folder / next((spelling for spelling in spellings if os.path.lexists(folder / spelling)), name)


def _plain(text: str) -> str:
    """In lower case, with full-width letters and digits as ordinary ones."""
    return unicodedata.normalize("NFKC", text).strip().lower()


def _rows(path: Path, text: str) -> list[tuple[int, Row]]:
    """Each with its line number. The header settles the delimiter, and a title or `sep=;` may precede it."""
    for delimiter in DELIMITERS:
        table = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        try:
            for cells in islice(table, MOST_TITLE_LINES):
                if columns := _columns(cells):
                    rows = ((table.line_num, cells) for cells in table if "".join(cells).strip())
                    return [(line, _row(cells, columns, path, line)) for line, cells in rows]
        except csv.Error as error:
            raise LabelsError(_("{file} is not a table: {reason}").format(file=path, reason=error)) from error
    words = _("{file} needs a row with the column names file, d6 and d4, or file and card, each once")
    raise LabelsError(words.format(file=path))


def _columns(cells: list[str]) -> list[str]:
    """Empty unless these are the header. A spreadsheet pads it to the width of the widest row."""
    names = [_plain(name).strip("'") for name in _split_further(cells)]
    known = [name for name in names if name in ("file", *LABEL_COLUMNS)]
    if "file" not in known or not 1 < len(known) == len(set(known)):
        return []
    while not names[-1]:
        names.pop()
    return names


def _split_further(cells: list[str]) -> list[str]:
    """Someone who types Chinese gets either comma, even within one line."""
    return [part for cell in cells for part in cell.split("，")]


def _row(cells: list[str], columns: list[str], path: Path, line: int) -> Row:
    cells = [cell.strip() for cell in (cells if len(cells) >= len(columns) else _split_further(cells))]
    row = dict(zip(columns, cells, strict=False))
    if any(cells[len(columns) :]):
        words = _("{file}, line {line}: more cells than the {count} named columns. Write two dice as 5 3")
        raise LabelsError(words.format(file=path, line=line, count=len(columns)))
    if not row.get("file") and any(row.get(name) for name in LABEL_COLUMNS):
        raise LabelsError(
            _("{file}, line {line}: the picture's name is missing").format(file=path, line=line)
        )
    return row


def _values(cell: str, kind: Kind, path: Path, line: int) -> list[int]:
    whole_numbers = re.sub(r"[.,]0+\b", "", _plain(cell))  # a spreadsheet may write 5 as 5.0
    words = [word for word in re.findall(r"[^\s,;、]+", whole_numbers) if word not in NO_VALUE]
    for word in words:
        if word not in [str(value + 1) for value in range(kind.sides)]:
            complaint = _("{file}, line {line}: a {die} cannot show '{value}'")
            raise LabelsError(complaint.format(file=path, line=line, die=_(kind), value=word[:20]))
    return [int(word) for word in words]


def _card(cell: str, path: Path, line: int) -> str:
    """Only a White or Black card has a name here: the others are secret."""
    if _plain(cell) in (NO_CARD, "无"):
        return NO_CARD
    if not cell or _plain(cell) in NO_VALUE:
        return ""
    titles = {Word(card.title).key.replace(" ", "-"): card for card in Card}
    if card := look_up(Word("-".join(cell.split())), titles | vocabulary(Card)):
        return card.word
    complaint = _("{file}, line {line}: {name} is not a White or Black card, such as holy-robe, nor none")
    raise LabelsError(complaint.format(file=path, line=line, name=Word(cell)))
