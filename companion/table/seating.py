"""Who sits where, and the next game while it is being set up."""

import operator
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.i18n import _
from companion.rules import (
    Area,
    Colour,
    Deal,
    Edition,
    Faction,
    Option,
    RefusalError,
    Rules,
    Seat,
    SetSeats,
    Setup,
    check_name,
    comparable,
)
from companion.rules.setup import FEWEST_PLAYERS, LARGE_TABLE
from companion.storage.settings import RememberedPlayer
from companion.table.match import Match

LONGEST_TYPED_NAME = 12
"""A record may hold longer ones, but the tiles have no room for them."""

Ring = tuple[Seat, ...]
"""The seats as the screen lays them out: clockwise from its top left."""


def colours(setup: Setup) -> tuple[Colour, ...]:
    """A record may leave colours out; those players get the ones that are left."""
    spare = (colour for colour in Colour if colour not in setup.colours)
    return tuple(colour or next(spare) for colour in setup.colours)


def shown_name(name: str, colour: Colour | None) -> str:
    """A player with no name goes by their colour, in the screen's language."""
    return _(name) if colour and name == colour.title else name


def names(setup: Setup) -> tuple[str, ...]:
    return tuple(map(shown_name, setup.names, setup.colours))


def ring(match: Match, remembered: Sequence[RememberedPlayer]) -> Ring:
    """As people sit now. It follows from the acts, so Undo and a restart need nothing more."""
    seats = _opening_ring(match, remembered)
    if match.state.reseated:
        for act in match.acts:
            if isinstance(act, SetSeats):
                seats = _moving_fewest(seats, act.order)
    return seats


def swap(seats: Ring, one: Seat, other: Seat) -> SetSeats:
    return SetSeats(tuple({one: other, other: one}.get(seat, seat) for seat in seats))


def _rotations(seats: Sequence[Seat]) -> list[Ring]:
    return [(*seats[start:], *seats[:start]) for start in range(len(seats))]


def _opening_ring(match: Match, remembered: Sequence[RememberedPlayer]) -> Ring:
    """A game with no stored layout, such as an imported one, has only the last set-up's chairs to go by."""
    rings, pawns = _rotations(match.setup.seats), colours(match.setup)
    if match.top_left is not None:
        return rings[match.top_left]
    chairs = [player.colour for player in remembered]
    return next((seats for seats in rings if [pawns[seat].word for seat in seats] == chairs), rings[0])


def _moving_fewest(before: Ring, clockwise: Sequence[Seat]) -> Ring:
    """A record may start the order anywhere. In a tie it counts as written, which is how `swap` means it."""
    return min(_rotations(clockwise), key=lambda after: sum(map(operator.ne, before, after)))


def _named(setup: Setup, seats: Iterable[Seat]) -> dict[Colour, str]:
    return {colours(setup)[seat]: setup.names[seat] for seat in seats}


@dataclass
class SetupForm:
    players: dict[Colour, str] = field(default_factory=dict)
    """Clockwise, each with a name."""
    board: list[Area] = field(default_factory=list)
    rules: Rules = field(default_factory=Rules)
    first: Colour | None = None
    """None leaves it to chance."""
    chosen_deal: Deal | None = None
    last_board: tuple[Area, ...] = ()
    """The game before's, which can be kept."""
    newcomers: bool = False
    """Whether this game is to be taught."""

    @classmethod
    def after(cls, last: Match, remembered: Sequence[RememberedPlayer]) -> Self:
        """Those who stayed, in the chairs where they ended, playing by the same rules."""
        setup, players = last.setup, last.state.players
        stayed = (seat for seat in ring(last, remembered) if not players[seat].left)
        form = cls(_named(setup, stayed), rules=setup.rules, chosen_deal=setup.dealt, last_board=setup.board)
        form._fit_players()
        return form

    @classmethod
    def of(cls, match: Match, remembered: Sequence[RememberedPlayer]) -> Self:
        """A game as it began, to be amended. Its acts tell who has since moved or left."""
        setup = match.setup
        players = _named(setup, _opening_ring(match, remembered))
        return cls(players, list(setup.board), setup.rules, colours(setup)[0], setup.dealt)

    @property
    def dealt(self) -> Deal | None:
        """None for the rulebook's numbers, which also hold while the chosen ones do not fit."""
        return self.chosen_deal if self.chosen_deal in self.rules.deals(len(self.players)) else None

    @property
    def role_counts(self) -> dict[Faction, int]:
        return self.rules.role_counts(len(self.players), self.dealt)

    @property
    def has_enough_players(self) -> bool:
        return len(self.players) >= FEWEST_PLAYERS

    @property
    def remembered(self) -> tuple[RememberedPlayer, ...]:
        return tuple(RememberedPlayer(name, colour.word) for colour, name in self.players.items())

    def toggle_player(self, colour: Colour) -> None:
        if self.players.pop(colour, None) is None:
            # Someone who took this colour's word as a name gives it back.
            self.players = {
                c: c.title if comparable(n) == comparable(colour.title) else n
                for c, n in self.players.items()
            }
            self.players[colour] = colour.title
        self._fit_players()

    def move_player(self, colour: Colour, place: int) -> None:
        """Those between shift along by one chair."""
        order = [other for other in self.players if other is not colour]
        order.insert(place, colour)
        self.players = {other: self.players[other] for other in order}

    def clear_players(self) -> None:
        self.players.clear()
        self._fit_players()

    def _fit_players(self) -> None:
        if self.first not in self.players:
            self.first = None
        self.rules = replace(self.rules, options=frozenset(filter(self.allows, self.rules.options)))

    def typed_name(self, colour: Colour) -> str:
        return "" if self.players[colour] == colour.title else self.players[colour]

    def rename(self, colour: Colour, name: str) -> str:
        """Returns why not, if the name cannot be used. A blank name is the colour's."""
        name = name or colour.title
        try:
            check_name(name)
        except RefusalError as refusal:
            return refusal.message.render(translate=_)
        others = {
            comparable(n)
            for c, taken in self.players.items()
            if c is not colour
            for n in (taken, shown_name(taken, c))
        }
        if comparable(name) in others:
            return _("Two players are called {name}").format(name=name)
        self.players[colour] = name
        return ""

    def lay(self, area: Area) -> None:
        """The last card has only one place to go."""
        self.board.append(area)
        if len(self.board) == len(Area) - 1:
            self.board += [last for last in Area if last not in self.board]

    def allows(self, option: Option) -> bool:
        return option is not Option.SPARE_CARD or len(self.players) >= LARGE_TABLE

    def toggle_option(self, option: Option) -> None:
        self.rules = replace(self.rules, options=self.rules.options ^ {option})

    def choose_first(self, colour: Colour | None) -> None:
        self.first = colour

    def choose_edition(self, edition: Edition) -> None:
        self.rules = replace(self.rules, edition=edition)

    def choose_deal(self, deal: Deal | None) -> None:
        usual = tuple(self.rules.role_counts(len(self.players)).values())
        self.chosen_deal = None if deal == usual else deal

    def deal_with(self, faction: Faction, count: int, among: Iterable[Deal]) -> Deal | None:
        """Of those with this count, the one that changes the sides least and leaves them most even."""
        now = self.role_counts

        def upset(deal: Deal) -> tuple[int, int]:
            hunters, shadows, _neutrals = deal
            return abs(hunters - now[Faction.HUNTER]) + abs(shadows - now[Faction.SHADOW]), abs(
                hunters - shadows
            )

        place = list(Faction).index(faction)
        return min((deal for deal in among if deal[place] == count), key=upset, default=None)

    def top_left(self, setup: Setup) -> Seat:
        """A game counts its seats from the first player, but the chairs stay put."""
        return setup.colours.index(next(iter(self.players)))

    def setup(self) -> Setup:
        order = list(self.players)
        first = order.index(self.first or random.choice(order))
        order = order[first:] + order[:first]
        return Setup(
            tuple(self.players[c] for c in order), tuple(self.board), tuple(order), self.rules, self.dealt
        )
