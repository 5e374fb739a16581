"""The last page of the set-up: what to deal, and who goes first."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.i18n import _, listed
from companion.rules import Deal, Faction, Option
from companion.table.seating import SetupForm, shown_name
from companion.tips.words import Tip
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.screens.setup.form_page import FormPage
from companion.ui.screens.setup.house_rules import HouseRules

COUNTS_H = 138


def draw_counts(pane: Pane, row: Rect, form: SetupForm, possible: Sequence[Deal]) -> None:
    """One more of a faction is one fewer of another, so the cards always add up."""
    for cell, (faction, count) in zip(row.columns(len(Faction)), form.role_counts.items(), strict=True):
        hue = theme.FACTIONS[faction.word] if count else theme.FAINT
        pane.panel(cell, theme.mixed(theme.PANEL, hue, 0.12), theme.faded(hue, 0.5))
        steps, cell = cell.inset(6).cut_right(theme.TOUCH + 4, 0)
        upper, word = cell.centred(170, 112).cut_top(76)
        emblem, figure = upper.columns(2)
        pane.icon(emblem.centred(68), faction.word, hue)
        pane.text(figure, str(count), 72, hue, serif=True, align="centre")
        pane.text(word, _(faction.title), 24, serif=True, align="centre")
        for rect, (icon, step) in zip(steps.rows(2), (("plus", 1), ("minus", -1)), strict=True):
            deal = form.deal_with(faction, count + step, possible)
            choose = partial(form.choose_deal, deal) if deal else None
            pane.button(rect, "", choose, icon=icon, style=theme.QUIET, key=(icon, faction))


class Dealing(FormPage):
    def title(self) -> str:
        return _("Shuffle and deal")

    def draw_body(self, body: Rect) -> None:
        rules, count = self.form.rules, len(self.form.players)
        self.draw_main_button(_("Start"), "start", self._start)
        if self.form.dealt:
            usual = partial(self.form.choose_deal, None)
            self.button(self.corner(210), _("Usual numbers"), usual, icon="undo", key="usual")
        cards, body = body.cut_top(COUNTS_H)
        draw_counts(self, cards, self.form, rules.deals(count))

        note, body = body.cut_top(56)
        notes = [_("Shuffle these cards and deal one each, face down.")]
        if left_out := rules.left_out(count, self.form.dealt):
            notes.insert(0, _("Leave out {names}.").format(names=listed([_(who.title) for who in left_out])))
        if Option.SPARE_CARD in rules:
            notes.append(_("Set the spare aside unseen."))
        self.text(note, " ".join(notes), 21, theme.GOLD, align="centre")

        choice, first = body.cut_bottom(64, 10)
        chosen = [rules.edition, *(option for option in Option if option in rules)]
        summary = _("Rules: {rules}").format(rules=listed([_(part.title) for part in chosen]))
        self.button(choice, summary, partial(self.go_to, HouseRules), icon="settings", key="rules")
        self._draw_first(first)

    def _draw_first(self, rect: Rect) -> None:
        caption, row = rect.cut_top(28, 2)
        self.text(caption, _("Who goes first?"), theme.BODY, theme.DIM)
        players = self.form.players
        for cell, colour in zip(row.columns(len(players) + 1), (None, *players), strict=True):
            style = theme.SELECTED if colour is self.form.first else theme.PLAIN
            self.button(
                cell,
                "",
                partial(self.form.choose_first, colour),
                style=style,
                key=("first", colour),
            )
            word, mark = cell.inset(4, 8).cut_bottom(24)
            if colour:
                self.pawn(mark.centred(40), colour.word)
            else:
                self.icon(mark.centred(36), "shuffle")
            name = shown_name(players[colour], colour) if colour else _("Random")
            self.text(word, name, 17, align="centre", lines=1, elide=True)

    def _start(self) -> None:
        if self.form.newcomers:
            self.table.change_settings(replace(self.table.settings, tips_left=tuple(tip.word for tip in Tip)))
        self.table.begin(self.form)
        self.shell.go_home()
