"""`export`: gives stored games as records. It only reads the data folder, so it works while the app runs."""

import argparse
import io
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from companion.cli.complaints import complain
from companion.cli.replay import won_by
from companion.errors import CompanionError
from companion.i18n import _, labelled, listed
from companion.i18n.system import reason_for
from companion.stats.review import Review
from companion.storage import numbered
from companion.storage.game import StoredGame
from companion.storage.inspection import Archive


def run(args: argparse.Namespace) -> int:
    archive = Archive(args.data_dir)
    if not archive.numbers:
        damaged = _("the journal in {folder} is damaged, and no game in it is whole")
        words = damaged if archive.damaged else _("the journal in {folder} holds no game yet")
        raise CompanionError(words.format(folder=args.data_dir))
    if args.list:
        for game in _each_once(archive):
            print(_listing(game))
    elif args.all is not None:
        _save_all(_each_once(archive), args.all)
    else:
        _print_record(archive, archive.numbers[-1] if args.game is None else args.game)
    if archive.damaged:
        complain(_("the journal is damaged; this is the part that is whole"))
    return 0


def _each_once(archive: Archive) -> Iterator[StoredGame]:
    replaced = archive.replaced()
    return (game for game in archive.games() if game.number not in replaced)


def _print_record(archive: Archive, number: int) -> None:
    if number not in archive.numbers:
        words = _("there is no game {number}: they count from 1 to {count}")
        raise CompanionError(words.format(number=number, count=archive.numbers[-1]))
    game = archive.game(number)
    if game is None:
        raise CompanionError(_("game {number} was lost when the journal was damaged").format(number=number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a record is UTF-8 whatever the locale
    sys.stdout.write(game.record)


def _listing(game: StoredGame) -> str:
    start = f"{game.number}  {datetime.fromisoformat(game.started).astimezone():%Y-%m-%d %H:%M}"
    try:
        review = Review(game)
    except CompanionError as error:
        return f"{start}  " + _("cannot be read: {reason}").format(reason=error)
    if review.lines_lost:
        standing = _("the rules refuse act {number}").format(number=len(review.moments) + 1)
    elif review.state.over:
        standing = won_by(review.state)
    else:
        standing = _("not finished, in turn {turn}").format(turn=review.turns)
    return f"{start}  {labelled(listed(list(review.setup.names)), standing)}"


def _save_all(games: Iterable[StoredGame], folder: Path) -> None:
    for game in games:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = _save(game.record.encode(), folder, f"game-{game.number:04}")
        except OSError as error:
            words = _("cannot save the games in {folder}: {reason}")
            raise CompanionError(words.format(folder=folder, reason=reason_for(error))) from error
        print(path)


def _save(record: bytes, folder: Path, name: str) -> Path:
    """Overwrites nothing: a file that holds something else is kept, and the record goes beside it."""
    paths = numbered.copies_of(folder / f"{name}.txt")
    path = next(path for path in paths if not path.exists() or _holds(path, record))
    if not path.exists():
        file = path.open("xb")
        try:
            with file:
                file.write(record)
        except OSError:
            path.unlink()  # half a record would pass for a game that was broken off
            raise
        if path.stem != name:
            words = _("{file} holds something else and is kept; see {copy}")
            complain(words.format(file=f"{name}.txt", copy=path))
    return path


def _holds(path: Path, record: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(record) and path.read_bytes() == record
