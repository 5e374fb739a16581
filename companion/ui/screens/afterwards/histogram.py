"""One die's rolls, and what they do and do not show."""

from companion.i18n import _, ngettext
from companion.stats.fairness import Fairness, Verdict
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect


def draw_die(pane: Pane, panel: Rect, kind: str, fairness: Fairness) -> None:
    pane.panel(panel, theme.PANEL, theme.EDGE)
    top, rest = panel.inset(16, 10).cut_top(28, 4)
    words, chart = rest.cut_bottom(88, 8)
    pane.text(top, _("d6") if kind == "d6" else _("d4"), theme.LARGE, serif=True)
    rolls = ngettext("{n} roll", "{n} rolls", fairness.rolls).format(n=fairness.rolls)
    pane.text(top, rolls, 16, theme.DIM, align="right")
    _draw_bars(pane, chart, kind, fairness)
    heading, detail = words.cut_top(24, 4)
    verdict, colour, explanation = _finding(fairness)
    pane.text(heading, verdict, 19, colour)
    pane.text(detail, explanation, 15, theme.DIM, top=True)


def has_band(fairness: Fairness) -> bool:
    return fairness.verdict is not Verdict.TOO_FEW


def draw_legend(pane: Pane, rect: Rect) -> None:
    swatch, words = rect.cut_left(34, 10)
    pane.box(swatch.centred(34, 20), theme.faded(theme.GOLD, 0.2))
    pane.box(swatch.centred(34, 1), theme.GOLD)
    pane.text(words, _("A fair die keeps a bar in this band 19 times in 20."), 14, theme.DIM)


def _draw_bars(pane: Pane, chart: Rect, kind: str, fairness: Fairness) -> None:
    """From zero, since a cut axis makes any die look loaded."""
    faces, chart = chart.cut_bottom(30, 4)
    counts, chart = chart.cut_top(20, 2)
    low, high = fairness.usual_range
    scale = chart.h / max(*fairness.counts, high, 1)
    columns = zip(*(rect.columns(len(fairness.counts), 0) for rect in (faces, chart, counts)), strict=True)
    for value, (face, column, label) in enumerate(columns, 1):
        count = fairness.counts[value - 1]
        pane.die(face, kind, value)
        pane.box(
            column.centred(34, column.h)._replace(h=max(count * scale, 1)),
            theme.mixed(theme.PANEL, theme.MIST, 0.6),
        )
        pane.text(label, str(count), 15, align="centre")
    if has_band(fairness):
        pane.box(
            Rect(chart.x, chart.y + low * scale, chart.w, (high - low) * scale), theme.faded(theme.GOLD, 0.16)
        )
        pane.box(Rect(chart.x, chart.y + fairness.expected * scale, chart.w, 1), theme.GOLD)


def _finding(fairness: Fairness) -> tuple[str, theme.Rgba, str]:
    if fairness.verdict is Verdict.TOO_FEW:
        return (
            _("Too few rolls to judge"),
            theme.DIM,
            _("The test needs {count}.").format(count=fairness.rolls_needed),
        )
    if fairness.verdict is Verdict.SUSPICIOUS:
        doubt = _(
            "A fair die is this uneven less than 1 time in 100. "
            "It may be the die, misread rolls, or rare luck."
        )
        return _("Unusually uneven"), theme.BLOOD, doubt
    limits = _(
        "A fair die is at least this uneven {chance} of the time. "
        "This many rolls could still hide a face that comes up {bias} too often."
    )
    return (
        _("No sign of bias"),
        theme.HEAL,
        limits.format(chance=f"{fairness.chance:.0%}", bias=f"{fairness.hidden_bias:.0%}"),
    )
