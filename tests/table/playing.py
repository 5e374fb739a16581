"""Goes through the table's door, as a phone does. A refusal is raised."""

from companion.rules import say
from companion.table.door import Request, Verbatim
from companion.table.taps import Verb

A_PHONE = say("A phone")


def tap(table, *taps):
    for each in taps:
        table.submit(Request(each, by=A_PHONE)).result()


def play(table, *acts):
    tap(table, Verbatim(acts))


def undo(table):
    tap(table, Verb.UNDO)


def redo(table):
    tap(table, Verb.REDO)
