"""What a backup holds, and what it lacks, in words."""

from companion.i18n import N_, _, listed, ngettext
from companion.storage.backup import Holdings
from companion.storage.names import CARDS, JOURNAL, LESSONS, SETTINGS

_FILES = {SETTINGS: N_("the settings"), LESSONS: N_("the taught dice"), CARDS: N_("the taught cards")}


def _parts(names: list[str]) -> list[str]:
    parts = [_(words) for name, words in _FILES.items() if name in names]
    if pictures := sum("/" in name for name in names):
        parts.append(ngettext("{n} picture", "{n} pictures", pictures).format(n=pictures))
    return parts


def _all_of(parts: list[str]) -> str:
    *others, last = parts
    return _("{others} and {last}").format(others=listed(others), last=last) if others else last


def what_it_holds(holdings: Holdings) -> str:
    games = ngettext("{n} game", "{n} games", holdings.games).format(n=holdings.games)
    whole = [name for name in holdings.files if name not in holdings.lacks]
    return _("It holds {things}.").format(things=_all_of([games, *_parts(whole)]))


def what_it_lacks(holdings: Holdings) -> str:
    """Empty for one that is whole."""
    parts = [_("any acts that the journal has lost")] * (JOURNAL in holdings.lacks) + _parts(holdings.lacks)
    return _("It lacks what could not be read: {things}.").format(things=_all_of(parts)) if parts else ""
