"""A sound card's own volume. ALSA starts an unknown card at -20 dB, and the app's volume only attenuates."""

import logging
import subprocess

OUTPUTS = ("Master", "PCM", "Speaker", "Headphone")
"""Any other control may feed a microphone back to the speaker."""
PATIENCE_S = 3

log = logging.getLogger(__name__)


def turn_up(card: str) -> None:
    """To 0 dB, above which it would distort. A control that has no decibels goes to its top."""
    # amixer passes over a control that the card lacks, but stops at a level that one cannot take.
    script = "".join(f"sset {name} playback {level}\n" for level in ("100% on", "0dB") for name in OUTPUTS)
    command = ("amixer", "--device", f"hw:CARD={card}", "--stdin")
    try:
        subprocess.run(command, input=script, text=True, capture_output=True, timeout=PATIENCE_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        log.warning("The sound card's volume stays as it is: %s", error)
