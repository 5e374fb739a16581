import pytest

from companion.ui.kit.theme import TOUCH
from companion.ui.screens.menu import Menu
from companion.ui.screens.switches import Switches
from tests.gallery.staging import stage


def test_the_menu_has_eight_tiles(app):
    stage(app)
    app.open(Menu)
    assert len([target for target in app.targets() if target.rect.h > TOUCH]) == 8


@pytest.mark.parametrize(
    ("key", "label", "setting"),
    [
        ("flat", "Screen lies flat", "table_flat"),
        ("spark", "Less motion", "less_motion"),
        ("d6", "A throw starts the next turn", "throw_starts_turn"),
        ("tips", "Tips for new players", "tips_left"),
    ],
)
def test_a_switch_keeps_its_label_and_shows_how_it_stands(app, key, label, setting):
    app.open(Switches)
    seen = set()
    for _ in range(2):
        app.tap(key)
        seen.add((app.texts()[app.texts().index(label) - 1], bool(getattr(app.table.settings, setting))))
    assert seen == {("On", True), ("Off", False)}
