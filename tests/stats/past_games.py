"""Stores whole random games, as evenings of play would have."""

from companion.rules import Roll
from companion.stats.totals import Totals
from companion.storage.game import Entry, Origin
from companion.storage.record import write_act, write_header
from tests.rules.simulation import random_game


def store(folder, seed, setup=None, acts=None, *, habits=False):
    """`acts` cuts the game short."""
    game = random_game(seed, setup, habits=habits)
    entries = [
        Entry(write_act(act, game.setup), Origin.CAMERA if isinstance(act, Roll) else None)
        for act in game.acts[:acts]
    ]
    return folder.journal.new_game(write_header(game.setup), entries)


def counted(folder):
    totals = Totals(folder)
    while totals.left:
        totals.count_more()
    totals.save()
    return totals
