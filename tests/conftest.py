"""Every test gets a data folder of its own, English, no screen and no real key store."""

import os
import time

import pytest
from hypothesis import settings

from dvt_desktop.assessments.dvt.model import load_network
from dvt_desktop.system.language import use_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
os.environ["LANGUAGE"] = "en"
# Times are shown in the computer's zone, so the tests run in that of their examples' noon.
os.environ["TZ"] = "CST6"  # six hours behind UTC, all year
time.tzset()

pytest_plugins = ["tests.driving"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("user") / "José Muñoz"
    monkeypatch.setenv("DVT_DESKTOP_HOME", str(folder))
    yield folder
    use_language("en")


@pytest.fixture(scope="session")
def network():
    return load_network()
