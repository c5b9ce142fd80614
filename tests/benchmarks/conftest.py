import pytest

from game.engine.garbage_collection import collecting_rarely

FIGURES = pytest.StashKey()


@pytest.fixture(autouse=True)
def collect_as_the_window_does():
    with collecting_rarely():
        yield


@pytest.fixture
def report(request):
    """Adds a line to the table of figures beside their budgets."""
    return lambda *row: request.config.stash.setdefault(FIGURES, []).append(row)


def pytest_terminal_summary(terminalreporter, config):
    if figures := config.stash.get(FIGURES, []):
        terminalreporter.section("figures")
    for what, measured, unit, budget in figures:
        limit = "" if budget is None else f"  (budget {budget:g}{', MISSED' * bool(measured > budget)})"
        terminalreporter.line(f"{what:<62}{measured:9.2f} {unit}{limit}")
