"""Which screen leads to which. Each is imported when it is first opened, which keeps it out of start-up."""

from companion.rules import Area, Card, Character, Seat
from companion.ui.screen import Navigator, Screen


class Routes:
    def __init__(self, shell: Navigator) -> None:
        self._shell = shell

    def home(self) -> Screen:
        from companion.ui.screens.play.screen import Play

        return Play(self._shell) if self._shell.table.has_match else self.front_page()

    def opening(self) -> Screen:
        """A device that has a game was set up before it had these steps."""
        table = self._shell.table
        if table.settings.welcomed or table.stored_game(None):
            return self.home()
        from companion.ui.screens.devices.first_start import FirstStart

        return FirstStart(self._shell)

    def front_page(self) -> Screen:
        from companion.ui.screens.setup.front_page import FrontPage

        return FrontPage(self._shell)

    def to_menu(self) -> None:
        from companion.ui.screens.menu import Menu

        self._shell.open(Menu(self._shell))

    def to_devices(self) -> None:
        from companion.ui.screens.devices.index import DevicesIndex

        self._shell.open(DevicesIndex(self._shell))

    def to_stick(self) -> None:
        from companion.ui.screens.devices.stick import StickScreen

        self._shell.open(StickScreen(self._shell))

    def to_wifi(self) -> None:
        from companion.ui.screens.wifi.networks import WifiScreen

        self._shell.open(WifiScreen(self._shell))

    def to_help(self, subject: Area | Card | Character) -> None:
        from companion.ui.screens.help import HelpPage

        self._shell.open(HelpPage(self._shell, subject))

    def to_fix(self, seat: Seat) -> None:
        from companion.ui.screens.mending.seat import MendSeat

        self._shell.open(MendSeat(self._shell, seat))

    def to_equipment(self, seat: Seat) -> None:
        from companion.ui.screens.mending.seat import MendEquipment

        self._shell.open(MendEquipment(self._shell, seat))

    def to_fix_box(self) -> None:
        from companion.ui.screens.mending.fix_setup import FixBox

        self._shell.open(FixBox(self._shell))

    def to_fix_deal(self) -> None:
        from companion.ui.screens.mending.fix_setup import FixDeal

        self._shell.open(FixDeal(self._shell))

    def to_results(self) -> None:
        from companion.ui.screens.afterwards.results import Results

        self._shell.open(Results(self._shell))

    def to_rematch(self) -> None:
        from companion.ui.screens.setup.players import Players

        self._shell.open(Players(self._shell))
