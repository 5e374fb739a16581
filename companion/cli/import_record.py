"""`import`: makes a record the current game."""

import argparse

from companion.cli.complaints import tell_of_mending
from companion.cli.replay import tell_of_upgrading
from companion.errors import CompanionError
from companion.i18n import N_, _, labelled
from companion.storage.folder import DataFolder
from companion.storage.game import Entry
from companion.storage.notices import DiskFault
from companion.storage.record import RecordError, read_record, write_act, write_header

_NOT_SAVED = {
    DiskFault.FULL: N_("cannot save the game in {folder}: the disk is full"),
    DiskFault.READ_ONLY: N_("cannot save the game in {folder}: the disk is read-only"),
    DiskFault.FAILING: N_("cannot save the game in {folder}: the disk is failing"),
}


def run(args: argparse.Namespace) -> int:
    try:
        record = read_record(args.record)
    except RecordError as error:
        raise CompanionError(labelled(args.record, error)) from error
    tell_of_upgrading(args.record, record)
    header, lines = write_header(record.setup), [write_act(act, record.setup) for act in record.acts]
    with DataFolder(args.data_dir) as folder:
        journal = folder.journal
        before, stored = journal.current, journal.find(header, lines)
        if stored is None:
            journal.new_game(header, map(Entry, lines))
        elif before and stored.number != before.number:
            journal.make_current(stored)
        tell_of_mending(folder.notices)
    if journal.fault:
        raise CompanionError(_(_NOT_SAVED[journal.fault]).format(folder=folder.path))
    if stored:
        words = _("{file} was stored already, as game {number}. It is now the current game.")
    elif before:
        words = _("{file} is now the current game. The one before is archived.")
    else:
        words = _("{file} is now the current game.")
    print(words.format(file=args.record, number=stored and stored.number))
    return 0
