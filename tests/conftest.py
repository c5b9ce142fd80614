import os
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import settings

from game.match import autosave_file
from tests.support import soaks

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--small", action="store_true", help="Run each soak at a small size.")


def pytest_configure(config):
    soaks.small = config.getoption("small")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """With `--small`, a soak that has many cases runs only the first and the last of those selected."""
    if not soaks.small:
        return
    cases = defaultdict(list)
    for item in items:
        if item.get_closest_marker("soak"):
            cases[item.function].append(item)
    dropped = [item for each in cases.values() for item in each[1:-1]]
    config.hook.pytest_deselected(items=dropped)
    items[:] = [item for item in items if item not in dropped]


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """A fixture of a whole module is set up before `home`, and must not reach the real player's folder."""
    os.environ["ASHAEGIS_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["ASHAEGIS_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ASHAEGIS_HOME", str(folder := tmp_path_factory.mktemp("home")))
    yield folder
    # An autosave that is still under way would land in the next test's folder.
    autosave_file.writer.submit(int).result()


@pytest.fixture(scope="session")
def samples():
    folder = os.environ.get("ASHAEGIS_SAMPLES")
    if not folder or not Path(folder).is_dir():
        pytest.skip("ASHAEGIS_SAMPLES does not name a folder of outside samples")
    return Path(folder)


@pytest.fixture(autouse=True)
def countermeasures_at_once(monkeypatch):
    """Otherwise their panel would come up in whichever frame the search ended."""
    monkeypatch.setattr("game.match.workers.SEARCH_WAIT", None)
