"""The country whose rules the radio keeps to. A Pi's Wi-Fi is off until it has one."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

from companion.devices.wifi.networks import WifiError, WifiFault

PLACES = (
    Path("/var/lib/shadow-companion-country/code"),
    Path("/sys/module/cfg80211/parameters/ieee80211_regdom"),
)
"""What was chosen on the screen, and else what the card was written with."""
PATIENCE_S = 30


def chosen_country() -> str:
    """Its two letters, or nothing."""
    for place in PLACES:
        with suppress(OSError):
            if re.fullmatch("[A-Z]{2}", code := place.read_text(errors="replace").strip()):
                return code
    return ""


def choose_country(code: str) -> None:
    """Only root may, so the installer has a service for it. That also switches the radio on."""
    command = ("systemctl", "start", "--no-ask-password", f"shadow-companion-country@{code}.service")
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=PATIENCE_S)
    except subprocess.CalledProcessError as error:
        raise WifiError(WifiFault.FAILED, error.stderr) from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise WifiError(WifiFault.FAILED, str(error)) from None
