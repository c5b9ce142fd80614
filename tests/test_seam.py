"""A ruleset is told from another only in each layer's one table."""

import re
from pathlib import Path

GAME = Path(__file__).parents[1] / "game"
SEAMS = {
    "battle/ruleset.py",
    "battle/scenario.py",
    "bots/roster.py",
    "files/rulesets.py",
    "lab/matchups/__init__.py",
    "ui/printing/handout.py",
    "ui/rulesets.py",
}


def test_only_the_seams_name_a_ruleset():
    naming = re.compile(r"RulesetName\.[A-Z]|ruleset (==|!=|in) ")
    found = {
        path.relative_to(GAME).as_posix()
        for path in GAME.rglob("*.py")
        if naming.search(path.read_text("utf-8"))
    }
    assert found == SEAMS
