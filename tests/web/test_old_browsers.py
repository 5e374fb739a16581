"""The pages work on Chromium 76 and iOS 14, and an older browser is told why it gets none."""

import subprocess
from pathlib import Path

from companion.web.files import STATIC

TOOLS = Path(__file__).parent / "compat"
TOO_NEW = {
    "js/syntax.js": "window?.close();",
    "js/member.js": "document.body.replaceChildren();",
    "js/global.js": "structuredClone({});",
    "js/pattern.js": "/(?<=a)b/.test('');",
    "js/too-old.js": "const newer = 1;",
    "css/property.css": "p { inset: 0; }",
    "css/value.css": "p { overflow-wrap: anywhere; }",
    "css/function.css": "p { width: min(1px, 1em); }",
    "css/selector.css": "p:focus-visible { color: red; }",
    "css/gap.css": "p { display: flex; gap: 1px; }",
}


def test_the_checker_finds_each_kind_of_novelty_and_none_in_the_pages(tmp_path):
    assert (TOOLS / "node_modules").exists(), "the checker's tools are missing: `make test` installs them"
    for name, text in TOO_NEW.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    found = subprocess.check_output(["node", TOOLS / "check.mjs", STATIC, tmp_path], text=True)
    assert {line.partition(":")[0] for line in found.splitlines()} == {
        str(tmp_path / name) for name in TOO_NEW
    }, found


def test_an_older_browser_is_told_why_in_both_languages(device, browser):
    script = browser.command("Page.addScriptToEvaluateOnNewDocument", source="delete Promise.allSettled")
    try:
        browser.driver.get(device.address)
    finally:
        browser.command("Page.removeScriptToEvaluateOnNewDocument", **script)
    english, chinese = browser.find("body").text.splitlines()
    assert ("too old" in english, "太旧" in chinese, browser.complaints()) == (True, True, [])
