"""The manual is short, and its pages lead to one another."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [*sorted(ROOT.glob("docs/*.md")), ROOT / "hardware/README.md"]
MOST_WORDS = 16_000


def links(page):
    for target in re.findall(r"\]\((?!http)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in PAGES} <= {file for file, _ in links(README)}


def test_the_manual_is_short():
    words = sum(len(page.read_text(encoding="utf-8").split()) for page in [README, *PAGES])
    assert words <= MOST_WORDS


def test_every_picture_is_shown():
    pictures = {path.resolve() for page in PAGES for path in page.parent.glob("pictures/*")}
    assert pictures - {file for page in [README, *PAGES] for file, _ in links(page)} == set()
