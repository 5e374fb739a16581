"""Ties a lesson that play has taught to the act that taught it, so that it can go when that act does.

A source is stored with its lesson. It names the game, and then a roll or a draw.
"""

from collections import Counter
from typing import NamedTuple

from companion.rules import Card
from companion.storage.game import Entry, StoredGame


class Sources(NamedTuple):
    """Those that stand in one game."""

    prefix: str
    standing: frozenset[str]

    def has_lost(self, source: str) -> bool:
        """Never for a lesson from another game, or from outside any."""
        return source.startswith(self.prefix) and source not in self.standing


def sources_in(game: StoredGame) -> Sources:
    rolls = (roll_source(game, entry) for entry in game.entries if entry.crops)
    draws = (
        _draw_source(game, word, nth) for word, count in _draws(game).items() for nth in range(1, count + 1)
    )
    return Sources(_prefix(game), frozenset((*rolls, *draws)))


def roll_source(game: StoredGame, roll: Entry) -> str:
    """Its pictures tell it from other rolls, and its line from what it is corrected to."""
    return _prefix(game) + " ".join((roll.line, *roll.crops))


def next_draw_source(game: StoredGame, card: Card) -> str:
    return _draw_source(game, card.word, _draws(game)[card.word] + 1)


def _draw_source(game: StoredGame, word: str, nth: int) -> str:
    """Counted among the draws of that card, since a correction may renumber the turns."""
    return f"{_prefix(game)}draw {word} {nth}"


def _draws(game: StoredGame) -> Counter[str]:
    return Counter(line.split(" ")[1] for line in game.lines if line.startswith("draw "))


def _prefix(game: StoredGame) -> str:
    """A new journal counts its games from 1 again, and a Pi's clock may repeat itself."""
    return f"{game.number} {game.started} "
