"""`state.json`: the keys of `replay --json`, and what the page draws, in the words of the device's screen."""

from collections.abc import Iterator
from itertools import islice

from companion.i18n import _
from companion.rules import Colour, State, settled, start
from companion.stats.standing import standing_of
from companion.storage.game import StoredGame
from companion.table.ask import Form
from companion.table.present import captions, headlines
from companion.table.present.spectacles import LENGTH_S, Spectacle, spectacles
from companion.table.snapshot import Shared, Snapshot
from companion.web.recap import recap_of
from companion.web.reference import reference_tag
from companion.web.seats import seats_of
from companion.web.things import TRACK, Json, hue_of, pictured, thrown, tip_shown

RECENT_ROWS = 30
"""Of the history. The whole state is sent after each act, so more is sent only to a viewer who asks."""


def state_of(shared: Shared, *, whole_history: bool = False) -> Json:
    snapshot = shared.snapshot
    standing = (
        standing_of(settled(snapshot.state)) if snapshot else {"turn": None, "winners": None, "players": []}
    )
    return standing | {
        "revision": shared.revision,
        "reference": reference_tag(snapshot.setup if snapshot else None),
        "game": snapshot and _game(snapshot, whole_history),
    }


def _game(snapshot: Snapshot, whole_history: bool) -> Json:
    state = snapshot.state
    rows = _history(snapshot)
    history = list(islice(rows, None if whole_history else RECENT_ROWS))
    stored = StoredGame(snapshot.operations, snapshot.number) if state.over else None
    return {
        "number": snapshot.number,
        "started": snapshot.started,
        "reopened": "replaces" in snapshot.operations[0],
        "acts": len(snapshot.moments),
        "why": snapshot.why.name.lower(),
        "prompt": _prompt(snapshot),
        "tip": None if snapshot.update.tip is None else tip_shown(snapshot.update.tip, snapshot.setup),
        "latest": _latest(snapshot),
        "face_down": [pictured(side) | {"count": count} for side, count in state.unaccounted_for.items()],
        "track": TRACK,
        "ring": snapshot.ring,
        "seats": seats_of(snapshot),
        "board": _board(state),
        "history": history,
        "has_earlier": next(rows, None) is not None,
        "spectacles": [
            _spectacle(spectacle) | {"news": news.number}
            for news in snapshot.news
            for spectacle in spectacles(news.events, news.before, news.after)
        ],
        "news": snapshot.news_count,
        "recap": recap_of(stored, snapshot.moments, snapshot.minutes) if stored else None,
    }


def _prompt(snapshot: Snapshot) -> Json:
    state, ask, setup = snapshot.state, snapshot.update.ask, snapshot.setup
    assert ask
    colour, name = captions.heading(state, ask.seat)
    instruction = captions.asked(ask, setup)
    if ask.form is Form.CONFIRMATION:  # its words may name a card that is then not turned after all
        instruction = _("The table is confirming something")
    elif state.over and ask.form is Form.STEP and any(player.hidden for player in state.players):
        instruction = _("Everyone turns their card")  # the device's own words ask for a tap
    return {
        "colour": colour.word if colour else None,
        "name": name,
        "instruction": instruction,
        "notes": captions.told(snapshot.update.reminders, setup),
    }


def _latest(snapshot: Snapshot) -> Json:
    headline, rolled = headlines.latest(snapshot)
    dice = [] if rolled is None else thrown(snapshot.moments[rolled].act)
    by = snapshot.update.by and captions.tell(snapshot.update.by, snapshot.setup)
    return {"text": headline.text, "detail": headline.detail, "dice": dice, "by": by}


def _board(state: State) -> list[Json]:
    """Round the ring, a pair at a time."""
    return [
        pictured(area)
        | {
            "totals": area.totals,
            "seats": [seat for seat in state.living if state.players[seat].area is area],
        }
        for area in state.setup.board
    ]


def _history(snapshot: Snapshot) -> Iterator[Json]:
    """Latest first."""
    moments = snapshot.moments
    for place in reversed(range(len(moments))):
        if headlines.is_worth_telling(moment := moments[place]):
            before = moments[place - 1].state if place else start(snapshot.setup)
            text, detail = headlines.in_full(moment, snapshot.setup)
            yield {
                "place": place,
                "turn": before.turn_number,
                "seat": before.turn,
                "text": text,
                "detail": detail,
                "dice": thrown(moment.act),
            }


def _spectacle(spectacle: Spectacle) -> Json:
    subject = spectacle.subject
    return {
        "occasion": spectacle.occasion.name.lower(),
        "seconds": LENGTH_S[spectacle.occasion],
        "caption": spectacle.caption,
        "title": spectacle.title,
        "pawn": spectacle.pawn.word if spectacle.pawn else None,
        "subject": subject.word if subject else None,
        "hue": "mist" if isinstance(subject, Colour) else hue_of(subject) if subject else "gold",
    }
