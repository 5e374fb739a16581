"""What to say of a Pi's heat and its power supply."""

from companion.devices.processor import Processor, read_processor
from companion.i18n import _
from companion.table.present.findings import Component, Condition, Finding

HOT_CELSIUS = 75
"""A Pi slows down from 80 °C, and warms further as the evening goes on."""


def check_heat(processor: Processor) -> Finding:
    heat = f"{processor.celsius:.0f} °C"
    advice = _("Fit a cooler, and leave the air a way past it.")
    if processor.slowed_by_heat:
        return Finding(Condition.FAULT, _("{heat}, and heat has slowed it down").format(heat=heat), advice)
    return Finding(Condition.OK, heat, advice if processor.celsius >= HOT_CELSIUS else "")


def check_power(processor: Processor) -> Finding:
    if processor.lacked_power:
        advice = _("Use the Pi's official power supply, or plug fewer things into its USB.")
        return Finding(Condition.FAULT, _("The voltage has dropped too low"), advice)
    return Finding(Condition.OK, _("The voltage has held"))


def check_processor() -> dict[Component, Finding]:
    """Both in one line, for the doctor. It is empty where there is no Pi to ask."""
    if (processor := read_processor()) is None:
        return {}
    power, heat = check_power(processor), check_heat(processor)
    condition = Condition.FAULT if Condition.FAULT in (power.condition, heat.condition) else Condition.OK
    summary = _("{power}. {heat}").format(power=power.summary, heat=heat.summary)
    return {Component.PI: Finding(condition, summary, power.advice or heat.advice)}
