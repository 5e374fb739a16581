"""Narrows the alternatives to a past act down to one, a question at a time, and shows what it would do."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from companion.i18n import _, english_name
from companion.rules import Area, Card, Character, HermitOutcome, Roll, Setup, Who, describe, say
from companion.rules.alternatives import Alternative, Omission, Pick, completions
from companion.rules.editing import Past, PastEdit
from companion.table.dice.throw import faces_of, roll_of
from companion.table.present.captions import tell, told
from companion.table.seating import colours, names
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator
from companion.ui.screens.mending.consequences import Consequences, EditingPage

_TALLEST_ROW = 96
_MOST_NAMED = 3
"""More acts than this are only counted."""


def ask_which(shell: Navigator, past: Past, alternatives: Sequence[Alternative], depth: int = 0) -> None:
    """They all share their first `depth` picks. A character is always picked by hand, even from one."""
    first = alternatives[0]
    if depth == len(first.picks):
        propose(shell, past, first.edit)
    elif len(alternatives) == 1 and not isinstance(first.picks[depth], Character | Omission):
        ask_which(shell, past, alternatives, depth + 1)
    else:
        shell.open(Picks(shell, past, alternatives, depth))


def propose(shell: Navigator, past: Past, edit: PastEdit) -> None:
    if missing := completions(past, edit):
        ask_which(shell, past, missing)
        return
    setup, lines = past.states[0].setup, []
    if len(edit.removed) > _MOST_NAMED:
        lines.append(_("{count} acts are taken back").format(count=len(edit.removed)))
    elif edit.removed:
        acts = told([describe(past.history[index]) for index in sorted(edit.removed)], setup)
        lines.append(_("Out: {acts}").format(acts=acts))
    if edit.acts:
        lines.append(_("In: {acts}").format(acts=told([*map(describe, edit.acts)], setup)))
    is_a_roll_corrected = bool(edit.removed and edit.acts) and isinstance(edit.acts[0], Roll)
    keep = partial(shell.table.rewrite, corrected_roll=edit.at if is_a_roll_corrected else None)
    shell.open(Consequences(shell, past.rewrite(edit), keep, lines))


class Picks(EditingPage):
    def __init__(self, shell: Navigator, past: Past, alternatives: Sequence[Alternative], depth: int) -> None:
        super().__init__(shell)
        self._past, self._depth = past, depth
        self._by_pick: dict[Pick, list[Alternative]] = {}
        for alternative in alternatives:
            self._by_pick.setdefault(alternative.picks[depth], []).append(alternative)

    def title(self) -> str:
        match next(iter(self._by_pick)):
            case Omission():
                return _("What was forgotten?")
            case Who():
                return _("Which player?")
            case Area():
                return _("Which area?")
            case Card() | Character():
                return _("Which card?")
            case Roll():
                return _("What did the dice show?")
            case HermitOutcome():
                return _("What happened to them?")
        return _("How much damage?")

    def draw_body(self, body: Rect) -> None:
        picks = list(self._by_pick)
        if rolls := [pick for pick in picks if isinstance(pick, Roll)]:
            self._draw_rolls(body, rolls)
            return
        columns = 2 if len(picks) <= 8 else 3 if len(picks) <= 15 else 4
        rows = -(-len(picks) // columns)
        cells = body.cut_top(min(body.h, rows * _TALLEST_ROW))[0].grid(columns, rows)
        for cell, pick in zip(cells, picks, strict=False):
            self.button(cell, "", partial(self._choose, pick), key=pick)
            self._draw_pick(cell.inset(10, 3), pick, 23 if columns == 2 else 19)

    def _draw_pick(self, room: Rect, pick: Pick, size: float) -> None:
        setup, (mark, words) = self.state.setup, room.cut_left(min(room.h - 12, 44), 8)
        if isinstance(pick, Who | Omission) and pick.seat is not None:
            self.pawn(mark, colours(setup)[pick.seat].word)
        elif isinstance(pick, Area | Card | Character):
            self.icon(mark, pick.word, _hue_of(pick))
            if english := english_name(pick.title):
                below, words = words.centred(words.w, min(words.h, 50)).cut_bottom(16, 0)
                self.text(below, english, theme.SMALLEST, theme.DIM, lines=1, elide=True)
        self.text(words, _label(pick, setup), size, elide=isinstance(pick, Who))

    def _draw_rolls(self, body: Rect, rolls: Sequence[Roll]) -> None:
        """Each has the place of its faces. The roll that is being corrected is greyed."""
        kinds = list(faces_of(rolls[0]))
        cells = body.grid(6, 4) if len(kinds) > 1 else body.centred(body.w, 120).columns(kinds[0].sides)
        every = product(*(range(1, kind.sides + 1) for kind in reversed(kinds)))
        for cell, values in zip(cells, every, strict=True):
            faces = dict(zip(kinds, reversed(values), strict=True))
            roll = roll_of(faces)
            self.button(cell, "", partial(self._choose, roll) if roll in rolls else None, key=roll)
            for place, (kind, value) in zip(cell.inset(8).columns(len(faces), 2), faces.items(), strict=True):
                self.die(place.centred(50), kind, value, theme.INK if roll in rolls else theme.FAINT)

    def _choose(self, pick: Pick) -> None:
        ask_which(self.shell, self._past, self._by_pick[pick], self._depth + 1)


def _hue_of(thing: Area | Card | Character) -> theme.Rgba:
    if isinstance(thing, Area):
        return theme.AREAS[thing.word]
    return theme.DECKS[thing.deck.word] if isinstance(thing, Card) else theme.FACTIONS[thing.faction.word]


def _label(pick: Pick, setup: Setup) -> str:
    match pick:
        case Omission(template, seat):
            return tell(say(template, player=None if seat is None else Who(seat)), setup)
        case Who(seat):
            return names(setup)[seat]
        case Area() | Card() | Character() | HermitOutcome():
            return _(pick.title)
    return str(pick)
