import inspect
import re
import subprocess
import sys
from enum import Enum
from operator import attrgetter
from typing import get_args

import numpy as np
import pytest

from game import api
from game.engine.components import Sighting, Signal, Thing, ThingKind
from game.engine.match_config import Difficulty
from game.engine.scenario import Bonus, BonusKind
from game.engine.view import HazardArea
from tests.support.aegis_battle import AegisBattle
from tests.support.aetherfall_battle import AetherfallBattle
from tests.support.examples import DOCS, lay_out
from tests.surface import PAGE, SECTIONS, mentioned, promised, rows, surface

EXAMPLES = {
    title: code for title, text in SECTIONS.items() for code in re.findall(r"```python\n(.*?)```", text, re.S)
}


@pytest.mark.parametrize("title", EXAMPLES)
def test_each_example_runs(title, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path)
    exec(EXAMPLES[title], {"__name__": "__main__"})


def test_no_example_is_missed():
    assert len(EXAMPLES) == PAGE.count("```python")


def test_nothing_that_was_promised_has_gone():
    assert sorted(promised() - surface()) == []


def test_all_that_is_public_has_been_promised():
    assert sorted(surface() - promised()) == [], "if it is meant to stay, run: python -m tests.surface"


def check(owner, listed):
    for name, arguments in listed.items():
        value = attrgetter(name)(owner)
        if arguments is not None:
            assert list(inspect.signature(value).parameters)[: len(arguments)] == arguments, name


def test_the_page_names_what_the_module_exports_and_no_more():
    listed = {name: each for cell, _ in rows("Names") for name, each in mentioned(cell).items()}
    assert sorted(listed) == sorted(api.__all__)
    check(api, listed)


def test_the_modules_export_every_command_and_event():
    choices = {name for name in api.commands.__all__ if issubclass(getattr(api.commands, name), Enum)}
    assert set(api.commands.__all__) - choices == {each.__name__ for each in get_args(api.Command)}
    assert set(api.events.__all__) == {each.__name__ for each in get_args(api.Event)}


def test_each_attribute_on_the_page_is_there(tmp_path):
    lay_out(tmp_path)
    field, duel = AegisBattle("a......m").turn_of("a"), AetherfallBattle("a......m").turn_of("a")
    shot, view = api.commands.Attack(field["m"].id), field.view("blue")
    series = api.Series.of(api.load_scenario(tmp_path / "raid.toml"), {"squad": "greedy"})
    trial = api.run_trial(series, games=1)
    graded = AegisBattle("a......m", sides={"blue": {"bonuses": (Bonus(BonusKind.UNHARMED),)}})
    specimens = {
        "A setup": [field.setup],
        "A side": field.setup.scenario.sides,
        "A battle": [field],
        "An outcome": [trial.results[0].games[0].outcome],
        "A view": [view, duel.view("blue")],
        "An Aetherfall view": [duel.view("blue")],
        "A unit": [field["a"], duel["a"]],
        "A weapon": [*field["a"].weapons, *duel["a"].weapons],
        "An enemy last seen": [Sighting(1, field["m"].identity, field["m"].footprint, 1, True)],
        "A signal": [Signal("red", (0, 0), 2)],
        "A hazard": [HazardArea("fire", frozenset())],
        "An item": [Thing(ThingKind.GEAR, (0, 0))],
        "An objective": view.objectives,
        "A bonus": graded.view("blue").bonuses,
        "An area": [series.setup.scenario.sides[0].objectives[0].area],
        "A decision": [AegisBattle("a......m", typing_dice=["blue"]).view("blue").decision],
        "A plan": [field.preview(api.commands.EndTurn())],
        "An Aetherfall plan": [duel.preview(api.commands.EndTurn())],
        "A move's plan": [each.preview(api.commands.Move((2, 0))) for each in (field, duel)],
        "An attack's plan": [field.preview(shot), duel.preview(api.commands.Attack(duel["m"].id))],
        "A threat": api.forecast(view),
        "Odds": [api.odds("rifleman", "medic", "assault-rifle")],
        "A bot": [api.hire("veteran", "blue")],
        "A series": [series],
        "A trial": [trial],
        "A trial's result": trial.results,
        "A game": trial.results[0].games,
    }
    assert [title for title, _ in rows("Attributes")] == list(specimens)
    for title, cell in rows("Attributes"):
        for specimen in specimens[title]:
            check(specimen, mentioned(cell))


def test_a_choice_may_be_given_as_text_and_a_cell_as_a_list():
    field = AegisBattle("a.............m").turn_of("a")
    assert field.view("blue").preview(api.commands.Move((8, 0), "run")).pace is api.commands.Pace.RUN
    assert field.view("blue").after(api.commands.Move([3, 0])).actor.footprint.cell == (3, 0)
    field.apply(api.commands.Move([8, np.int64(0)], "run"))
    assert (field["a"].footprint.cell, field["a"].state.turn.run_ap) == ((8, 0), 1)
    with pytest.raises(api.IllegalCommand, match="Move: Invalid enum value 'hop'"):
        field.apply(api.commands.Move((9, 0), "hop"))
    assert api.hire("chimera", "red", difficulty="Hard").difficulty is Difficulty.HARD


@pytest.mark.parametrize("method", ["view", "history"])
def test_a_side_that_is_not_there_is_refused(method):
    with pytest.raises(api.RuleError, match="did you mean 'blue'"):
        getattr(AegisBattle("a..m"), method)("bleu")


def test_the_page_gives_each_commands_fields_in_order():
    listed = {name: each for _, cell in rows("Commands") for name, each in mentioned(cell).items()}
    assert listed == {each.__name__: list(each.__struct_fields__) for each in get_args(api.Command)}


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


@pytest.mark.parametrize("name", ["veteran", "greedy", "random", "chimera", "march"])
def test_any_hired_bot_can_be_asked_to_act(name):
    battle = api.Battle(api.load_scenario("first-contact"), 1)
    while (battle.to_act == "squad") == (name == "chimera"):
        battle.apply(api.commands.EndTurn())
    view = battle.view(battle.to_act)
    assert api.hire(name, view.side).act(view) == api.hire(name, view.side).decide(view)
