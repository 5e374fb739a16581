import os

import pytest

# It comes first of the locale's variables, so the command line speaks English to the tests and to the
# processes that they start, whoever runs them.
os.environ["LANGUAGE"] = "en"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Some tests log half a surrogate pair, which xdist cannot send from its worker as it is."""
    report = yield
    report.sections = [
        (title, text.encode(errors="backslashreplace").decode()) for title, text in report.sections
    ]
    return report
