"""Headless Chromium, which can reach nothing but loopback."""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.webdriver.common.by import By

from companion.ui.kit import ASSETS

PHONE, SMALL_PHONE, SIDEWAYS = (360, 640), (320, 568), (640, 360)
TV, SMALL_TV = (1280, 720), (960, 540)
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Pages that the browser would keep ready for itself, at a second or two for each window.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    "--no-first-run",
    "--no-proxy-server",
    "--hide-scrollbars",
    "--force-prefers-reduced-motion",  # drawn in software, animations would take most of the time
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_COUNT_SPECTACLES = """
window.spectaclesBegun = 0;
const count = (changes) => changes.forEach((change) => (spectaclesBegun += change.addedNodes.length));
new MutationObserver(count).observe(document.getElementById("spectacle"), { childList: true });
"""
_LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text(encoding="utf-8")


def _program(name):
    path = shutil.which(name)
    assert path, f"{name} is missing: `make test` installs it"
    return path


def _fonts(folder):
    """The app's sans stands in for a phone's, so that pages measure the same on every machine."""
    (folder / "fonts").mkdir()
    shutil.copy(ASSETS / "fonts" / "sans.otf", folder / "fonts")
    config = folder / "fonts.conf"
    config.write_text(
        f"<fontconfig><dir>{folder}/fonts</dir><cachedir>{folder}/cache</cachedir></fontconfig>"
    )
    return str(config)


class Browser:
    def __init__(self, *, logs_traffic=True):
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        self.downloads = Path(self._scratch.name) / "downloads"
        options = webdriver.ChromeOptions()
        options.binary_location = _program("chromium")
        for flag in (*FLAGS, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
            options.add_argument(flag)
        options.set_capability(
            "goog:loggingPrefs", {"browser": "ALL"} | ({"performance": "ALL"} if logs_traffic else {})
        )
        environment = os.environ | {"FONTCONFIG_FILE": _fonts(Path(self._scratch.name))}
        self.driver = webdriver.Chrome(
            options, webdriver.ChromeService(_program("chromedriver"), env=environment)
        )
        self.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()
        self._scratch.cleanup()

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def resize(self, size):
        width, height = size
        how = {"width": width, "height": height, "screenWidth": width, "screenHeight": height}
        how |= {"deviceScaleFactor": 1, "mobile": min(size) < 500}
        self.command("Emulation.setDeviceMetricsOverride", **how)

    def open(self, device, size=PHONE, language="en"):
        """As a visitor who has never been here, and whose browser asks for this language."""
        self.leave()
        device.state()
        self.command(
            "Storage.clearDataForOrigin", origin=device.address.rsplit("/", 2)[0], storageTypes="all"
        )
        self.command("Emulation.setUserAgentOverride", userAgent="test", acceptLanguage=language)
        self.resize(size)
        self.driver.get(device.address)
        device.until(
            lambda: self.count("#entries article") and self.run("return document.fonts.status") == "loaded"
        )
        return self

    def leave(self):
        self.driver.get("about:blank")
        self.complaints()
        self.traffic()

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({ block: 'center' })", element)  # from under the tabs
        element.click()

    def tab(self, name):
        self.tap(f"[data-tab={name}]")

    def texts(self, selector):
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def text(self, selector):
        return "".join(self.texts(selector))

    def count(self, selector):
        return len(self.texts(selector))

    def count_spectacles(self):
        self.run(_COUNT_SPECTACLES)

    def spectacles(self):
        """How many have begun since `count_spectacles`, however briefly."""
        return self.run("return spectaclesBegun")

    def heard(self):
        """What a screen reader is given, as (role, words)."""
        nodes = (node for node in self.command("Accessibility.getFullAXTree")["nodes"] if not node["ignored"])
        return [(node["role"]["value"], node.get("name", {}).get("value", "")) for node in nodes]

    def complaints(self):
        """Script errors, failed requests and breaches of the content policy, since it was last asked."""
        return [line["message"] for line in self.driver.get_log("browser") if line["level"] == "SEVERE"]

    def traffic(self):
        """The network's events since it was last asked, as (name, details)."""
        events = (json.loads(line["message"])["message"] for line in self.driver.get_log("performance"))
        return [
            (event["method"], event["params"]) for event in events if event["method"].startswith("Network.")
        ]

    def requests(self):
        return [
            details["request"]["url"]
            for name, details in self.traffic()
            if name.endswith("requestWillBeSent")
        ]

    def first_load_bytes(self):
        """On the wire, with headers. The stream is still open, so it counts as far as it has come."""
        traffic = self.traffic()
        sizes = {}
        for name, details in traffic:
            if name == "Network.dataReceived":
                sizes[details["requestId"]] = sizes.get(details["requestId"], 0) + details["dataLength"]
        sizes |= {
            d["requestId"]: d["encodedDataLength"] for name, d in traffic if name == "Network.loadingFinished"
        }
        return sum(sizes.values())

    def layout_faults(self):
        return self.run(_LAYOUT_FAULTS)

    def settle(self):
        """Until the page has drawn what it was told of."""
        self.run("return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
