import pytest

from companion.ui.screens.devices.tray_outline import OutlineFault, outline_fault


@pytest.mark.parametrize(
    ("corners", "fault"),
    [
        ([(0, 0), (1, 0), (1, 1), (0, 1)], None),
        ([(0.3, 0.2), (0.7, 0.25), (0.9, 0.8), (0.1, 0.9)], None),
        ([(0.5, 0.3), (0.7, 0.5), (0.5, 0.7), (0.3, 0.5)], None),
        ([(0, 0), (1, 0), (0.4, 0.4), (0, 1)], OutlineFault.CAVED_IN),
        ([(0, 0), (1, 0), (0, 1), (1, 1)], OutlineFault.CROSSED),
        ([(0.4, 0.4), (0.6, 0.4), (0.6, 0.6), (0.4, 0.6)], OutlineFault.TINY),
        ([(0, 0.5), (1, 0.5), (1, 0.58), (0, 0.58)], OutlineFault.TINY),
        ([(0, 0), (1, 0), (1, 1), (1, 1)], OutlineFault.TINY),
        ([(0, 0), (0.25, 0.25), (0.5, 0.5), (1, 1)], OutlineFault.TINY),
    ],
)
def test_an_outline_is_judged_alike_from_any_corner_and_either_way_round(corners, fault):
    orders = [corners[at:] + corners[:at] for at in range(4)]
    assert {outline_fault(order[::way]) for order in orders for way in (1, -1)} == {fault}
