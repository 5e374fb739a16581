"""`backup`: saves everything as one file. It only reads the data folder, so it works while the app runs."""

import argparse

from companion.cli.complaints import complain, showing_progress
from companion.errors import CompanionError
from companion.i18n import _
from companion.i18n.system import reason_for
from companion.storage import backup, numbered
from companion.storage.backing_up import back_up
from companion.table.present.backups import what_it_holds, what_it_lacks


def run(args: argparse.Namespace) -> int:
    if not args.data_dir.is_dir():
        raise CompanionError(_("there is no data folder at {folder}").format(folder=args.data_dir))
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
        path = numbered.next_in(args.folder, backup.STEM)
        with showing_progress() as progress:
            holdings = back_up(args.data_dir, path, progress)
    except OSError as error:
        words = _("cannot save a backup in {folder}: {reason}")
        raise CompanionError(words.format(folder=args.folder, reason=reason_for(error))) from error
    saved = _("Saved only in part, as {file}.") if holdings.lacks else _("Saved as {file}.")
    print(saved.format(file=path), what_it_holds(holdings))
    if holdings.lacks:
        complain(what_it_lacks(holdings))
    return int(bool(holdings.lacks))
