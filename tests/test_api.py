import re
import subprocess
import sys

import pytest

from game import api
from tests.files.examples import DOCS, lay_out

PAGE = (DOCS / "api.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"^## ([^\n]+)\n.*?```python\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))


@pytest.mark.parametrize("title", EXAMPLES)
def test_each_example_runs(title, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path)
    exec(EXAMPLES[title], {"__name__": "__main__"})


def test_the_page_has_every_name_and_no_example_is_missed():
    assert len(EXAMPLES) == PAGE.count("```python")
    assert [name for name in api.__all__ if not (hasattr(api, name) and f"`{name}" in PAGE)] == []


def test_it_imports_neither_pygame_nor_matplotlib():
    program = "import sys, game.api; sys.exit('pygame' in sys.modules or 'matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], cwd=DOCS.parent, check=True)


def test_a_series_fields_a_bot_by_its_class(tmp_path):
    class Idle(api.Bot):
        def act(self, view):
            return api.commands.EndTurn()

    lay_out(tmp_path)
    series = api.Series.of(api.load_scenario(tmp_path / "raid.toml"), {"Squad": Idle})
    assert api.run_trial(series, games=1).summary.bot_wins == {"Idle": 0, "chimera": 1}
