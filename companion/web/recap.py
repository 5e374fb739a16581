"""A game looked back on: who won, who everyone was, the damage over its turns, and the awards."""

from collections.abc import Sequence
from datetime import datetime

from companion.i18n import _
from companion.rules import Seat, winners
from companion.stats import outcome
from companion.stats.awards import awards
from companion.stats.review import Review
from companion.storage.game import StoredGame
from companion.table.match import Moment
from companion.web.things import TRACK, Json, pictured, player


def recap_of(game: StoredGame, played: Sequence[Moment] = (), minutes: int | None = None) -> Json:
    """Raises `CompanionError` for a header that cannot be read."""
    review = Review(game, played)
    return {
        "number": game.number,
        "day": str(datetime.fromisoformat(game.started).astimezone().date()),
        "verdict": outcome.verdict(review),
        "length": outcome.length(review, minutes),
        "turns": review.turns,
        "track": TRACK,
        "seats": [_seat(review, seat) for seat in review.setup.seats],
        "provisional": any(one.hidden for one in review.state.players),
        "awards": [
            {
                "word": honour.word,
                "title": _(honour.title),
                "measure": _(honour.measure).format(count=score),
                "seats": seats,
            }
            for honour, seats, score in awards(review)
        ],
    }


def _seat(review: Review, seat: Seat) -> Json:
    character = review.state.players[seat].character
    return player(review.setup, seat) | {
        "character": pictured(character) if character else None,
        "won": seat in (winners(review.state) or ()),
        "died": seat in review.deaths,
        "fate": outcome.fate(review, seat)._asdict(),
        "damage_by_turn": review.damage_by_turn(seat),
    }
