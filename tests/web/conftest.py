import pytest

from tests.web.browser import Browser
from tests.web.device import Device


@pytest.fixture
def device(tmp_path):
    with Device(tmp_path / "data") as device:
        yield device.share()


@pytest.fixture(scope="session")
def chromium():
    with Browser() as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    chromium.leave()
