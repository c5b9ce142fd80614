"""Short finished battles, for the debrief and the service records."""

from msgspec.structs import replace

from game.api import hire
from game.engine.bots.play_out import play_out
from game.engine.commands import Attack, Concede
from game.engine.match_config import MatchConfig
from game.engine.scenario import Bonus, BonusKind, Controller, Goal, Objective
from game.match.match import Match
from tests.support.aegis_battle import AegisBattle, setup
from tests.support.units import sheet

KILLER = sheet("Battle Rifle", AGI=20, AWR=20)
FRAIL = sheet(FOR=1)
AGAINST_A_BOT = {"red": {"controller": Controller.GREEDY}}


def match_of(field, **terms):
    """Return the match of a drawn battle, which red concedes if it is not yet over."""
    field.answer()
    if not field.outcome:
        field.apply(Concede("red"))
    return Match(replace(MatchConfig.of(field.setup), **terms), field)


def shoot(field, shooter, target, *faces):
    field.turn_of(shooter).play(Attack(field[target].id), *(faces or (9, 4, 8)))
    return field


def shipped(drawing, *, source="shipped:test", sides=AGAINST_A_BOT, **details):
    """Return a drawn battle that passes for a shipped one, with every die typed in."""
    field = AegisBattle(drawing, sides=sides, typing_dice=["blue", "red"], **details)
    field.setup = replace(field.setup, source=source)
    return field


def fought(config):
    match = Match(config)
    bots = {side: hire("greedy", side, seed=1) for side in config.sides}
    for _ in play_out(match.battle, bots):
        pass
    return match


def massacre(name):
    """Return a lost battle with the most goals, many dead, two pages of people and many kinds of enemy."""
    goals = {
        "objectives": (Objective(Goal.ELIMINATE),) * 6,
        "bonuses": (Bonus(BonusKind.UNHARMED),) * 2,
    }
    drawn = setup("a.......m " + "......... " * 9, a=FRAIL, m=KILLER, sides={"blue": goals, **AGAINST_A_BOT})
    blue, red = drawn.scenario.sides
    kinds = {
        f"kind{number}": replace(sheet("Battle Rifle", AGI=5, FOR=30), name=f"{name}{number}")
        for number in range(8)
    }
    blue = replace(blue, units=(replace(blue.units[0], name=name, count=12),))
    red = replace(red, units=tuple(replace(red.units[0], unit=kind, name=None) for kind in kinds))
    scenario = replace(drawn.scenario, sides=(blue, red))
    return fought(MatchConfig.of(replace(drawn, scenario=scenario, sheets=drawn.sheets | kinds), seed=1))
