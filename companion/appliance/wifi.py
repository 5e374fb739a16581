"""The screens' way to the Wi-Fi, and the words for how it stands."""

import gettext
import json
import unicodedata
from functools import cache
from pathlib import Path

from companion.devices.wifi.networks import Hotspot, Security, WifiFault, WifiNetwork
from companion.devices.wifi.radio import Errand, Radio, WifiStatus
from companion.i18n import N_, _, spoken
from companion.table.present.findings import Condition, Finding

__all__ = ["Hotspot", "Radio", "Security", "WifiFault", "WifiNetwork", "WifiStatus"]

COUNTRIES = Path("/usr/share/iso-codes/json/iso_3166-1.json")
_LOCALES = {"zh": "zh_CN"}

_DOING = {
    Errand.JOIN: N_("Joining {name}…"),
    Errand.FORGET: N_("Forgetting {name}…"),
    Errand.START_HOTSPOT: N_("Starting the hotspot…"),
    Errand.STOP_HOTSPOT: N_("Stopping the hotspot…"),
    Errand.SET_COUNTRY: N_("Switching Wi-Fi on…"),
}
_FAULTS = {
    WifiFault.NO_MANAGER: (N_("NetworkManager does not answer"), N_("Switch off and on again.")),
    WifiFault.NO_RADIO: (N_("This device has no Wi-Fi"), N_("Plug in a network cable.")),
    WifiFault.NOT_ALLOWED: (N_("The app may not change the Wi-Fi"), N_("Run the installer again.")),
    WifiFault.WRONG_PASSWORD: (N_("Wrong password for {name}"), N_("Tap it to try again.")),
    WifiFault.OUT_OF_REACH: (N_("{name} does not answer"), N_("Move closer to its router.")),
    WifiFault.NO_ADDRESS: (N_("{name} gave the device no address"), N_("Restart its router.")),
    WifiFault.FAILED: (N_("That did not work"), N_("Try again.")),
}


@cache
def the_radio() -> Radio:
    """It starts when it is first wanted, and outlives each screen."""
    return Radio().start()


def name_of(ssid: bytes) -> str:
    """On one line. Older Chinese routers send their names in GBK."""
    try:
        name = ssid.decode()
    except UnicodeDecodeError:
        name = ssid.decode("gb18030", errors="replace")
    return "".join(letter if letter.isprintable() and letter != "\ufffd" else "?" for letter in name)


def how_it_stands(status: WifiStatus) -> Finding:
    name, around = name_of(status.job.ssid) if status.job else "", status.surroundings
    if status.job and status.busy:
        return Finding(Condition.BUSY, _(_DOING[status.job.errand]).format(name=name))
    if fault := status.trouble or status.failure:
        if not name and fault in (WifiFault.WRONG_PASSWORD, WifiFault.OUT_OF_REACH, WifiFault.NO_ADDRESS):
            fault = WifiFault.FAILED  # those are about a router, and the hotspot has none
        summary, advice = _FAULTS[fault]
        return Finding(Condition.FAULT, _(summary).format(name=name), _(advice))
    if around is None:
        return Finding(Condition.BUSY, _("Looking for networks…"))
    if around.hotspot:
        return Finding(Condition.OK, _("The hotspot is on"))
    if around.joined:
        return Finding(Condition.OK, _("Joined to {name}").format(name=name_of(around.joined)))
    return Finding(Condition.ABSENT, _("Not joined"), _("Only phones and a TV need Wi-Fi."))


def countries() -> dict[str, str]:
    """Their names by their codes, in order. GB 18030 has the usual Chinese characters in pinyin's order."""
    locale = _LOCALES.get(spoken(), spoken())
    translate = gettext.translation("iso_3166-1", "/usr/share/locale", [locale], fallback=True).gettext
    listed = json.loads(COUNTRIES.read_bytes())["3166-1"]
    names = {each["alpha_2"]: translate(each.get("common_name", each["name"])) for each in listed}
    return dict(
        sorted(names.items(), key=lambda pair: unicodedata.normalize("NFD", pair[1]).encode("gb18030"))
    )


def joining_code(hotspot: Hotspot) -> str:
    """What a phone's camera takes for an invitation to a network."""
    from segno.helpers import make_wifi_data

    return str(make_wifi_data(hotspot.name, hotspot.password, "WPA"))
