"""What the appliance has to say as it starts: of an update, and of its card."""

from contextlib import suppress
from pathlib import Path

from companion.appliance.releases import FAILED, ON_TRIAL, TRIAL_MINUTES, Releases
from companion.appliance.update_jobs import UpdateJobs, running_version
from companion.i18n import N_, _
from companion.table.command import Command
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screen import Navigator, Question, Screen

CARD_NEWS = Path("/run/shadow-companion-card")
"""The image's first process writes one of these words there."""
_OF_THE_CARD = {
    "repaired": N_(
        "The memory card was damaged, and has been repaired. If a game is missing, restore a backup."
    ),
    "spare": N_(
        "The part of the memory card that holds your games is damaged beyond repair. It is set aside, "
        "not erased. New games are saved in a small spare part: back them up, and write a new card."
    ),
    "memory": N_(
        "The memory card is damaged beyond repair. Nothing on it was erased. You can play, but all is "
        "forgotten when you switch off: back up to a USB stick first, and write a new card."
    ),
}


def tell_of_start(shell: Navigator, then: Action) -> None:
    """While an update is on trial, `then` waits until it is kept."""
    assert isinstance(shell.stick_jobs, UpdateJobs)
    releases = shell.stick_jobs.releases
    with suppress(FileNotFoundError):
        shell.open(
            Question(shell, _("About your saved data"), _(_OF_THE_CARD[CARD_NEWS.read_text().strip()]))
        )
    if shell.stick_jobs.games_are_too_new:
        detail = _(
            "Your games need a newer version, whose update is missing or damaged. They are untouched: "
            "install it again from a USB stick. What you play until then is kept apart from them."
        )
        shell.open(Question(shell, _("About your saved data"), detail))
    if releases.has(FAILED):
        detail = _(
            "It did not start, or was not kept. Version {version} is back, with the games as they were."
        )
        detail = detail.format(version=running_version())
        shell.open(Question(shell, _("The update was undone"), detail))
        releases.forget_failure()
    if releases.has(ON_TRIAL):
        shell.open(KeepOrUndo(shell, releases, then))
    else:
        then()


class KeepOrUndo(Screen):
    """A tap shows that the update draws and can be touched. Until then nothing can be played, or lost."""

    def __init__(self, shell: Navigator, releases: Releases, then: Action) -> None:
        super().__init__(shell)
        self._releases, self._then = releases, then

    def draw(self, area: Rect) -> None:
        buttons, rest = area.centred(640, 280).cut_bottom(64, 24)
        heading, detail = rest.cut_top(80, 12)
        started = _("Version {version} has started").format(version=running_version())
        self.text(heading, started, 40, theme.GOLD, align="centre", serif=True)
        words = _("Unless you keep it within {n} minutes, the version before it comes back.")
        self.text(detail, words.format(n=TRIAL_MINUTES), 22, align="centre")
        undo, keep = buttons.columns(2, 12)
        self.button(undo, _("Undo the update"), self.shell.quit, size=22, key="undo-update")
        self.button(keep, _("Keep this version"), self._keep, style=theme.PRIMARY, size=22, key="keep")

    def obey(self, command: Command) -> None:
        pass

    def leave(self) -> None:
        if self._releases.has(ON_TRIAL):  # a fault has closed it
            self.shell.quit()

    def _keep(self) -> None:
        self._releases.keep()
        self.shell.back()
        self._then()
