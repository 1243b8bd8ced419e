import os

import pytest

from tests.browser.lab import CHROMIUM, HOW_TO_INSTALL, running_lab


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_INSTALL)
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab
