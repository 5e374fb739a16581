"""What the command line prints on standard error."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path

from companion.cli.arguments import PROGRAM
from companion.i18n import N_, _
from companion.i18n.system import error_text, translated_reason
from companion.storage.notices import Recovered, StoredFile
from vision.errors import ModelError, PictureError, PictureFault

PICTURE_FAULTS = {
    PictureFault.UNOPENED: N_("{file} cannot be opened: {reason}"),
    PictureFault.EMPTY: N_("{file} is empty"),
    PictureFault.TOO_MANY_PIXELS: N_("{file} is too large; the limit is {limit} megapixels"),
    PictureFault.UNKNOWN_FORMAT: N_(
        "{file} is not a picture that can be read; if it is a phone's HEIC, export it as a JPEG"
    ),
    PictureFault.DAMAGED: N_("{file} is damaged or cut short"),
}
_MENDED = {
    StoredFile.JOURNAL: N_("mended the damaged journal; the bad file is {file}"),
    StoredFile.SETTINGS: N_("mended the damaged settings; the bad file is {file}"),
    StoredFile.LESSONS: N_("mended the damaged lessons; the bad file is {file}"),
    StoredFile.CARDS: N_("mended the damaged cards; the bad file is {file}"),
}


def complain(words: str) -> None:
    print(f"{PROGRAM}: {words}", file=sys.stderr)


def complain_of_picture(file: object, error: PictureError) -> None:
    facts = dict(error.facts)
    if "reason" in facts:
        facts["reason"] = translated_reason(str(facts["reason"]))
    complain(_(PICTURE_FAULTS[error.fault]).format(file=file, **facts))


def complain_of(error: Exception) -> None:
    if isinstance(error, ModelError):
        words = _("the dice model {file} is missing or damaged; install the app again")
        complain(words.format(file=error.path))
    else:
        complain(error_text(error))


def tell_of_mending(notices: Iterable[Recovered]) -> None:
    for notice in notices:
        complain(_(_MENDED[notice.part]).format(file=notice.kept_as))


@contextmanager
def showing_progress() -> Iterator[Callable[[float], None]]:
    """As a percentage, on a terminal only."""
    shown, on_a_terminal = "", sys.stderr.isatty()

    def show(text: str) -> None:
        nonlocal shown
        if on_a_terminal and text != shown:
            print(f"{text:4}", end="\r", file=sys.stderr, flush=True)
            shown = text

    try:
        yield lambda done: show(f"{done:.0%}")
    finally:
        show("")


@contextmanager
def ours_alone() -> Iterator[None]:
    """Drops what C libraries write there: with some webcams, libjpeg has a warning for every frame."""
    with (
        Path(os.devnull).open("wb") as nowhere,  # first, so that it stands in for one that is closed
        os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace") as ours,
        redirect_stderr(ours),
    ):
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(ours.fileno(), 2)
