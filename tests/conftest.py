import gc
import os
import sys

import pytest

# It comes first of the locale's variables, so the command line speaks English to the tests and to the
# processes that they start, whoever runs them.
os.environ["LANGUAGE"] = "en"
# Idle threads spin, which costs processor time and gains nothing beside the other worker.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Or each of the many processes that the tests start would compile the whole app again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    """As in the app: what has been imported is never garbage, and searching it again and again is slow."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Some tests log half a surrogate pair, which xdist cannot send from its worker as it is."""
    report = yield
    report.sections = [
        (title, text.encode(errors="backslashreplace").decode()) for title, text in report.sections
    ]
    return report
