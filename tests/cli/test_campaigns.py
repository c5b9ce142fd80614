import pytest

from game.campaign import orders
from game.campaign.campaign_run import CampaignRun
from game.campaign.loading import load_campaign
from game.campaign.saves import CampaignSave, encode_campaign
from tests.support.examples import edit


def test_bots_play_the_manuals_campaign(run):
    (report,) = run("campaign trek.toml --simulate 3 --bot greedy --json").json
    assert (report["campaigns"], sum(report["missions"]["raid"].values())) == (3, 3)
    assert report["completed"] == report["missions"]["raid"]["won"]


@pytest.mark.parametrize(("scenario", "allies"), [("ward-duel", []), ("wardens-ground", ["Halloran"])])
def test_a_shipped_scenarios_squad_makes_way_for_the_company(run, scenario, allies):
    edit("trek.toml", "raid.toml", scenario)
    edit("trek.toml", '"Doc"', '"Halloran"')
    campaign_run = CampaignRun.begin(load_campaign("trek.toml"))
    for order in (orders.AnswerEvent(1), orders.Embark("raid", (0, 1))):
        campaign_run.apply(order)
    setup = campaign_run.config().setup
    names = [setup.name_of(each) for each in setup.scenario.sides[0].units]
    assert (names, setup.scenario.solo) == (["Vega", "Halloran II" if allies else "Halloran", *allies], True)


def test_campaigns_and_their_saves_are_listed_and_checked(run, tmp_path):
    (tmp_path / "a.campaign").write_bytes(
        encode_campaign(CampaignSave(CampaignRun.begin(load_campaign("trek.toml")).state))
    )
    assert run("list campaigns --json").json == [
        [
            {"id": "ash-road", "name": "The Ash Road", "missions": 12},
            {"id": "frontier", "name": "The Frontier", "missions": 6},
        ]
    ]
    assert [(each["kind"], each["name"]) for each in run("check trek.toml a.campaign --json").json] == [
        ("campaign", "Trek"),
        ("campaign-save", "Trek"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('won = "home"', 'won = "hom"', "missions.raid.won: unknown stop 'hom'; did you mean 'home'?"),
        ('lost = "ditch"', 'lost = "gate"', "stops: these lead round in a circle: gate, gate"),
        ('ending = "lost"', "", "stops.ditch: this is a dead end"),
        ("pay = 30", "secret = true", "stops.gate: this is a dead end"),
        (
            'label = "Pay",',
            'label = "Pay", cost = 10,',
            "events.toll.choices: one choice must be open to all",
        ),
        ('lost = "ditch"', 'lost = "home"', "stops.ditch: no mission leads here"),
        ('"won"', '"lost"', "stops: none has ending = 'won'"),
        ('events = ["toll"]', "", "events.toll: no stop lists this"),
        (
            'skill = "Influence",',
            "",
            "events.toll.choices[0]: 'tn', 'failure' and 'recall' go with a 'skill'",
        ),
        ("{who}", "{Who}", "events.toll.choices[0].failure.text: the only name that is filled in is {who}"),
        ('"Influence"', '"Influenza"', "events.toll.choices[0].skill: unknown skill 'Influenza'"),
        ('"stitch"', '"stalker"', "company[1].unit: a company has only people, Frames and vehicles"),
        (
            '"raid.toml"',
            '"iron-duel"',
            "missions.raid.scenario: its first side needs someone on foot",
        ),
        (
            "scrip = -10",
            "resolves = true",
            "events.toll.choices[1].success.resolves: the event has no 'trait'",
        ),
    ],
)
def test_a_fault_in_a_campaign_is_named(run, old, new, message):
    edit("trek.toml", old, new)
    code, _, err = run("campaign trek.toml --simulate 1")
    assert (code, err.startswith(f"ashaegis: trek.toml: {message}")) == (2, True), err


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ("wounds = { head = 99 }", "wounds.head: this runs from 0 to 8"),
        ("wear = { Helmet = { torso = 1 } }", "wear.Helmet: none is worn on the torso"),
        ('spent = { "Assault Rifle" = 121 }', "spent.Assault Rifle: this runs from 0 to 120"),
        ('packed = ["Helmet"]', "packed: no pack is worn"),
        ('dosed = ["Helmet"]', "dosed: Helmet is not a drug"),
        ("systems = { comms = 1 }", "systems: only a Frame has this"),
    ],
)
def test_a_mark_that_cant_be_is_named(run, marks, message):
    edit("vega.toml", "talents", f"{marks}\ntalents")
    assert run("check vega.toml").err.startswith(f"ashaegis: vega.toml: {message}")
