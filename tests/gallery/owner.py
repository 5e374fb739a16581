from dataclasses import replace
from unittest.mock import patch

from companion.devices.processor import Processor, Strain
from companion.ui.screens.devices.doctor import DoctorScreen
from companion.ui.screens.devices.minute_check import CheckScreen
from tests.gallery import scene

STRAINED = Processor(84.2, Strain.LOW_VOLTAGE | Strain.CAPPED)


@scene
def doctor_on_a_pi(app):
    app.buttons.problem = "GPIO busy"
    with patch("companion.appliance.heat_and_power.read_processor", lambda: STRAINED):
        app.open(DoctorScreen)


@scene
def minute_check(app):
    app.open(CheckScreen)
    app.tap("missed")
    app.camera.throw(5, 2)
    app.wait()


@scene
def minute_check_outcome(app):
    check = app.open(CheckScreen).check
    with patch("companion.appliance.minute_check.read_processor", lambda: STRAINED):
        for number in range(10):
            check.land(replace(app.camera.throw(5, 2, sure=number > 2), delay_s=1.2))
            check.judge(right=number > 0)
    app.wait()
    app.screen.refresh()
