"""`simulate` counts bonuses and grades, and a handout lists the dilemma and the bonuses."""

from pathlib import Path

import pytest
from pypdf import PdfReader

DUEL = """
name = "Yard fight"
map = "yard.toml"
ruleset = "{ruleset}"
dilemma = "Close in, or keep away?"
[[sides]]
id = "blue"
units = [{{ unit = "{unit}", at = [0, 0], count = 3 }}]
bonuses = [{{ kind = "quick", rounds = 20 }}, {{ kind = "unharmed", count = 2, label = "Bring one home" }}]
[[sides]]
id = "red"
controller = "random"
units = [{{ unit = "{unit}", at = [9, 0] }}]
"""


@pytest.fixture(params=[("aegis", "rifleman"), ("aetherfall", "hexer")], ids=["aegis", "aetherfall"])
def duel(run, request):
    ruleset, unit = request.param
    Path("duel.toml").write_text(DUEL.format(ruleset=ruleset, unit=unit))


def test_simulate_counts_the_bonuses_and_the_grades(run, duel):
    line = "simulate duel.toml --jobs 1 --games 2 --bot blue=greedy"
    [report] = run(f"{line} --json").json
    assert (wins := report["wins"]["blue"])
    assert report["bonuses"][1] == {"side": "blue", "title": "Bring one home", "earned": wins}
    assert report["grades"] == {"blue": {"bronze": 0, "silver": 0, "gold": wins}}
    assert {f"Bring one home blue {wins} of {wins}", f"blue 0 0 {wins}"} <= {*run(line).rows}


def test_a_handout_has_the_dilemma_and_the_bonuses(run, duel):
    assert run("sheet duel.toml -o out.pdf --side blue").rows
    text = PdfReader("out.pdf").pages[0].extract_text()
    for words in ("Close in, or keep away?", "Win by the end of round 20", "No more than 2 of your units"):
        assert words in text
