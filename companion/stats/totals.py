"""Figures across all stored games. They are counted a few games at a time, so that no tap waits for them."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from companion.errors import CompanionError
from companion.rules import Character, Colour, Faction, Rolled, comparable, winners, winning_factions
from companion.stats.fairness import Fairness
from companion.stats.review import Review
from companion.storage.folder import DataFolder
from companion.storage.game import Origin, StoredGame
from companion.table import seating

SIDES = {"d6": 6, "d4": 4}
SEEN_BY_CAMERA = (Origin.CAMERA, Origin.CONFIRMED, Origin.CORRECTED)
_CACHE = "summaries-4"  # count it up when a summary would come out differently
GAMES_A_CACHE_FILE = 20
"""So that the newest games cost the same to show, however many there are."""


class Chair(NamedTuple):
    name: str
    colour: str
    faction: str | None
    """None if the card was never turned."""
    won: bool
    character: str | None
    died: bool


class Summary(NamedTuple):
    """Plain values, so that it can be cached as JSON. Replaying a game costs many times more."""

    chairs: list[Chair]
    finished: bool
    turns: int
    faces: dict[str, int]
    """Counts by keys such as "d6 3 camera"."""
    sides: list[str]
    """Those that won, even if none of their cards was turned."""

    @classmethod
    def of(cls, game: StoredGame) -> Self:
        review = Review(game)
        setup, won = review.setup, winners(review.state)
        chairs = [
            Chair(
                name=setup.names[seat],
                colour=seating.colours(setup)[seat].word,
                faction=player.character.faction.word if player.character else None,
                won=seat in (won or ()),
                character=player.character.word if player.character else None,
                died=player.death is not None,
            )
            for seat, player in enumerate(review.state.players)
        ]
        faces = Counter(
            _face_key(kind, value, camera=moment.entry.origin in SEEN_BY_CAMERA)
            for moment in review.moments
            for event in moment.events
            if isinstance(event, Rolled)
            for kind, value in (("d6", event.roll.d6), ("d4", event.roll.d4))
            if value
        )
        sides = [] if won is None else [side.word for side in winning_factions(review.state)]
        return cls(chairs, won is not None, review.turns, faces, sides)

    def won_by(self, faction: Faction) -> bool:
        return faction.word in self.sides or any(c.won and c.faction == faction.word for c in self.chairs)


def _face_key(kind: str, value: int, *, camera: bool) -> str:
    return f"{kind} {value} {'camera' if camera else 'other'}"


class PastGame(NamedTuple):
    number: int | None
    """None is the current game."""
    started: str
    summary: Summary


@dataclass
class Standing:
    """One player's finished games. They are known by their name, and shown as they last played."""

    name: str
    colour: Colour
    games: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)
    """By the faction played."""


class CharacterRecord(NamedTuple):
    """Of the finished games in which its card was turned."""

    games: int
    wins: int
    deaths: int


class Totals:
    def __init__(self, folder: DataFolder) -> None:
        self.games: list[PastGame] = []
        """Newest first."""
        self.left = len(folder.journal.archived()) + (folder.journal.current is not None)
        self._folder = folder
        self._cache_name, self._cached, self._unsaved = "", dict[str, Any](), False
        self._replaced: set[int | None] = set()
        self._records: defaultdict[str, list[str]] = defaultdict(list)
        self._counting = self._count()

    def count_more(self, replays: int = 1, most_games: int = 25) -> None:
        for _ in range(min(most_games, self.left)):
            replays -= next(self._counting)
            self.left -= 1
            if not replays:
                break

    def save(self) -> None:
        """So that the next count replays only the games that are new."""
        if self._unsaved:
            self._folder.cache.save(self._cache_name, self._cached)
            self._unsaved = False

    @property
    def finished(self) -> list[Summary]:
        return [game.summary for game in self.games if game.summary.finished]

    def standings(self) -> list[Standing]:
        """Most wins first, then fewest games. A card that was never turned has neither won nor lost."""
        players: dict[str, Standing] = {}
        for summary in self.finished:
            for chair in (chair for chair in summary.chairs if chair.character):
                player = players.setdefault(
                    comparable(chair.name), Standing(chair.name, Colour[chair.colour.upper()])
                )
                player.games += 1
                player.wins[chair.faction] += chair.won
        return sorted(players.values(), key=lambda player: (-player.wins.total(), player.games))

    def faction_wins(self, faction: Faction) -> int:
        """Several factions can win one game."""
        return sum(game.won_by(faction) for game in self.finished)

    def character_record(self, character: Character) -> CharacterRecord:
        chairs = [
            chair for game in self.finished for chair in game.chairs if chair.character == character.word
        ]
        return CharacterRecord(len(chairs), sum(c.won for c in chairs), sum(c.died for c in chairs))

    def fairness(self, kind: str, *, camera_only: bool) -> Fairness:
        sources = (True,) if camera_only else (True, False)
        faces = [
            [_face_key(kind, value + 1, camera=seen) for seen in sources] for value in range(SIDES[kind])
        ]
        return Fairness(
            tuple(
                sum(game.summary.faces.get(key, 0) for game in self.games for key in keys) for keys in faces
            )
        )

    def _count(self) -> Iterator[bool]:
        """Yields once a game: whether it had to be replayed."""
        journal = self._folder.journal
        if journal.current:
            yield self._add(None, journal.current)
        for number in journal.archived():
            yield self._add(number, journal.load(number))

    def _add(self, number: int | None, game: StoredGame | None) -> bool:
        if game is None:
            return False
        self._replaced.add(game.replaces)
        if not game.entries or game.number in self._replaced:
            return False
        try:
            summary, replayed = self._summary_of(game)
        except CompanionError:
            return False
        # Releases up to 1.1.0 reopened a game as a copy, which would count its rolls twice.
        later, record = self._records[game.header], game.record
        if summary.finished or not any(other.startswith(record) for other in later):
            self.games.append(PastGame(number, game.started, summary))
        later.append(record)
        return replayed

    def _summary_of(self, game: StoredGame) -> tuple[Summary, bool]:
        """And whether it had to be replayed."""
        if (name := f"{_CACHE}-{game.number // GAMES_A_CACHE_FILE}") != self._cache_name:
            self.save()
            self._cache_name, self._cached = name, self._folder.cache.load(name)
        played = json.dumps([game.record, [entry.origin for entry in game.entries]])
        stamp = hashlib.sha256(played.encode()).hexdigest()[:16]
        match self._cached.get(str(game.number)):
            case [found, [chairs, *rest]] if found == stamp:
                return Summary([Chair(*chair) for chair in chairs], *rest), False
        summary = Summary.of(game)
        self._cached[str(game.number)], self._unsaved = [stamp, summary], True
        return summary, True
