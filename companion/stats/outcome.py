"""How a game came out, in words."""

from collections.abc import Collection
from typing import NamedTuple

from companion.i18n import _, listed, ngettext
from companion.rules import Faction, Seat, winners, winning_factions
from companion.stats.review import Review
from companion.table.seating import names


class Fate(NamedTuple):
    icon: str
    lines: tuple[str, ...]


def verdict(review: Review) -> str:
    won = winners(review.state)
    if won is None:
        return _("Not finished")
    if (sides := winning_factions(review.state)) or not won:
        return verdict_of_sides(sides)
    who = listed([names(review.setup)[seat] for seat in won])
    return ngettext("{names} wins", "{names} win", len(won)).format(names=who)


def verdict_of_sides(sides: Collection[Faction]) -> str:
    if len(sides) > 1:
        return _("Hunters and Shadows both win")
    if sides:
        return _("The Hunters win") if Faction.HUNTER in sides else _("The Shadows win")
    return _("No turned card wins")


def length(review: Review, minutes: int | None) -> str:
    if review.lines_lost:
        return _("Cut short: the rules refuse the last {count} of its lines").format(count=review.lines_lost)
    told = [
        ngettext("{n} minute", "{n} minutes", minutes).format(n=minutes) if minutes else "",
        ngettext("{n} round", "{n} rounds", review.rounds).format(n=review.rounds),
        ngettext("{n} turn", "{n} turns", review.turns).format(n=review.turns),
    ]
    return " · ".join(filter(None, told))


def fate(review: Review, seat: Seat) -> Fate:
    if seat in review.leavers:
        return Fate("door", (_("Left the game"),))
    death = review.deaths.get(seat)
    if death is None:
        damage = review.state.players[seat].damage
        return Fate("heart", (_("Alive"), _("with {damage} damage").format(damage=damage)))
    killer, by = death.blow.source, _(death.blow.cause.title)
    if killer is not None and killer != seat:
        by = _("by {name}").format(name=names(review.setup)[killer])
    return Fate("skull", (_("Died in turn {turn}").format(turn=death.turn), by))
