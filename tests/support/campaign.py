"""A small campaign to test on: `here`, a skirmish, and `there`, from which the same skirmish ends it."""

from contextlib import contextmanager
from unittest.mock import patch

from msgspec.structs import replace

from game.campaign import orders
from game.campaign.campaign_run import CampaignRun
from game.campaign.definition import (
    CampaignDefinition,
    CampaignFile,
    Choice,
    CompanyEntry,
    Ending,
    Mission,
    Stop,
    StopEvent,
)
from game.engine.commands import Concede
from game.engine.scenario import Controller
from rules.aegis.terms import Availability
from rules.dice import SeededDice
from tests.support.aegis_battle import AegisBattle, setup
from tests.support.machines import ground

TOWN = {"facility": True, "depot": True, "market": Availability.RESTRICTED}
PASS, FAIL = (10, 9), (1, 2)
LEAVE = Choice("Leave")


def skirmish(frames=False):
    drawn = setup(
        ground(24, 9, a=(0, 0), d=(0, 1), e=(0, 2), m=(6, 0), **({"f": (2, 4)} if frames else {})),
        **({"f": "line-rig"} if frames else {}),
        sides={"red": {"controller": Controller.GREEDY}},
    )
    ours, theirs = drawn.scenario.sides
    ours = replace(ours, units=tuple(replace(each, name=None) for each in ours.units))
    return replace(drawn, scenario=replace(drawn.scenario, sides=(ours, theirs)))


def company(*sheets, here=TOWN, there=TOWN, choices=(), trait=None, mission=None, **campaign):
    """Its members are named A, B and so on."""
    sheets = {chr(ord("A") + index): sheet for index, sheet in enumerate(sheets)}
    events = (
        {"event": StopEvent("Event", "It happens to {who}.", (*choices, LEAVE), trait)} if choices else {}
    )
    definition = CampaignDefinition(
        CampaignFile(
            "Trek",
            {
                "here": Stop("Here", **{"scenes": 9, "events": tuple(events), "missions": ("out",)} | here),
                "there": Stop("There", **{"scenes": 9, "missions": ("home",)} | there),
                "won": Stop("Won", ending=Ending.WON),
                "lost": Stop("Lost", ending=Ending.LOST),
            },
            tuple(CompanyEntry(name, name) for name in sheets),
            {"out": Mission("", "there", "there", **mission or {}), "home": Mission("", "won", "lost")},
            events=events,
            **campaign,
        ),
        dict.fromkeys(("out", "home"), skirmish(any(each.platform for each in sheets.values()))),
        sheets,
    )
    return CampaignRun.begin(definition)


def with_bonuses(campaign_run, *bonuses, dilemma="", **side):
    """Gives every mission these bonuses. Any other keyword is a field of the company's Side."""
    definition, setups = campaign_run.state.definition, {}
    for id, each in definition.setups.items():
        ours, *others = each.scenario.sides
        sides = replace(ours, bonuses=bonuses, **side), *others
        setups[id] = replace(each, scenario=replace(each.scenario, sides=sides, dilemma=dilemma))
    campaign_run.state = replace(campaign_run.state, definition=replace(definition, setups=setups))
    return campaign_run


@contextmanager
def rolling(*faces):
    """These dice first, and then passes."""
    faces = list(faces)
    with patch.object(SeededDice, "roll", lambda _, sides, purpose="": faces.pop(0) if faces else sides - 1):
        yield


def order(campaign_run, command, *faces):
    with rolling(*faces):
        return campaign_run.apply(command)


def spend(campaign_run, activity, *faces):
    return order(campaign_run, orders.SpendScene(orders.DowntimeActivity(activity)), *faces)


def move_on(campaign_run, *faces):
    return order(campaign_run, orders.Forfeit(campaign_run.state.missions[0]), *faces)


def member(campaign_run, id=0):
    return campaign_run.state.members[id]


def update(campaign_run, id=0, **changes):
    transaction = campaign_run.transaction()
    transaction.update_member(id, **changes)
    campaign_run.state = transaction.state
    return campaign_run


def tns(lines):
    return [line.roll.tn for line in lines if line.roll]


class Fight(AegisBattle):
    """The battle of a mission, whose units are named as the members are."""

    def __init__(self, campaign_run, *squad):
        campaign_run.apply(
            orders.Embark(campaign_run.state.missions[0], squad or tuple(campaign_run.state.present))
        )
        super(AegisBattle, self).__init__(campaign_run.config().setup, 0)
        self.campaign_run = campaign_run

    def end(self, won=True, *faces):
        self.apply(Concede("red" if won else "blue"))
        with rolling(*faces):
            return self.campaign_run.conclude(self)
