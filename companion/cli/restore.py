"""`restore`: replaces the data folder's contents with a backup's."""

import argparse

from companion.cli.complaints import complain, showing_progress, tell_of_mending
from companion.errors import CompanionError
from companion.i18n import _, labelled
from companion.i18n.system import reason_for
from companion.storage import backup, numbered, pending
from companion.storage.folder import DataFolder
from companion.storage.names import REPLACED
from companion.storage.restoring import restore
from companion.table.present.backups import what_it_holds, what_it_lacks


def run(args: argparse.Namespace) -> int:
    try:
        with showing_progress() as progress:
            backup.check(args.file, backup.part_of(progress, 0, 0.2))  # before the data folder is touched
            with DataFolder(args.data_dir) as folder:
                tell_of_mending(folder.notices)
                holdings = restore(
                    args.file, folder.path, folder.hand_over(), backup.part_of(progress, 0.2, 1)
                )
    except backup.BackupError as error:
        raise _unchanged(labelled(args.file, error)) from error
    except OSError as error:
        words = _("{folder} cannot take it: {reason}.")
        raise _unchanged(words.format(folder=args.data_dir, reason=reason_for(error))) from error
    print(_("Restored {file}.").format(file=args.file), what_it_holds(holdings))
    if kept := numbered.series_in(args.data_dir / REPLACED, pending.REPLACED_STEM):
        print(_("What it replaced is kept as {file}.").format(file=kept[0]))
    if holdings.lacks:
        complain(what_it_lacks(holdings))
    return 0


def _unchanged(trouble: str) -> CompanionError:
    return CompanionError(_("{trouble} Nothing was changed.").format(trouble=trouble))
