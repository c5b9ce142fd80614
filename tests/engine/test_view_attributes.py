"""What the API page offers on a view can be read from any view, at any moment."""

import re
from operator import attrgetter
from pathlib import Path

import pytest

from game.api import Battle
from game.engine.commands import Concede, EndTurn, IllegalCommand
from game.grid.cells import Area
from tests.support.aegis_battle import AegisBattle, setup
from tests.support.aetherfall_battle import AetherfallBattle, duel_setup

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


def offered(row):
    """The attributes in one row of the page, without its methods."""
    return re.findall(r"`([\w.]+)`", re.search(rf"^\| {row} \|.*", PAGE, re.MULTILINE)[0])


@pytest.mark.parametrize("game", [AegisBattle, AetherfallBattle])
def test_the_actor_is_known_to_its_side_and_to_the_view_of_everything(game):
    battle = game("a..m").turn_of("m")
    assert battle.view(None).actor == battle.view("red").actor == battle["m"]
    assert battle.view("blue").actor is None


@pytest.mark.parametrize("start", [setup, duel_setup])
@pytest.mark.parametrize("moment", ["deploying", "playing", "over"])
def test_every_attribute_can_be_read_by_those_who_are_not_acting(start, moment):
    zoned = start("a..m", sides={"blue": {"zone": Area(0, 0, 2, 1)}})
    battle = Battle(zoned, deploying=moment == "deploying")
    if moment == "over":
        battle.apply(Concede("red"))
    for side in {None, "blue", "red"} - {battle.to_act or ""}:
        view = battle.view(side)
        attrgetter(*offered("A view"))(view)
        assert all(map(attrgetter(*offered("A unit")), view.units.values()))
        assert all(map(attrgetter(*offered("An objective")), view.objectives))
        assert (view.my_turn, view.legal_commands()) == (False, [])
        for ask in (view.preview, view.after):
            with pytest.raises(IllegalCommand, match=view.objection(EndTurn())):
                ask(EndTurn())
