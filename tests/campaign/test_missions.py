import pytest
from msgspec.structs import replace

from game.aegis.commands import Drop, Throw
from game.campaign import market, orders
from game.campaign.autoplay import play_stop_and_mission
from game.campaign.campaign_run import CampaignRun
from game.campaign.definition import Choice, ChoiceResult, CompanyEntry, Ending, Recall
from game.campaign.loading import load_campaign
from game.campaign.saves import CampaignSave, encode_campaign, read_campaign_save
from game.engine.commands import Attack
from game.files.reading import BadInput
from rules.aegis.health import injury
from rules.aegis.progression.inventory import StoredItem
from rules.aegis.schema.tables import Coverage
from rules.aegis.terms import Location, RigSystem, SystemCondition, Track
from rules.aegis.units.body import ArmourLayer, Life
from rules.aegis.units.loadout import Kit
from tests.support import soaks
from tests.support.campaign import FAIL, PASS, Fight, company, member, move_on, order, tns
from tests.support.machines import damaged, pilot, with_pool
from tests.support.units import BOOK, refused, sheet

HEAD, TORSO, LEFT_ARM, *_ = Location
RIG = BOOK.units["line-rig"]


def test_what_a_battle_leaves_is_there_in_the_next():
    kit = sheet(
        "Assault Rifle", "Helmet", "Smoke Grenade", "Tactical Exo", "Sling Pack", packed=["Knife"], AGI=9
    )
    campaign_run = company(replace(kit, contamination={Track.SOFT: 2}))
    fight = Fight(campaign_run).turn_of("A")
    fight.play(Attack(fight["m"].id))
    fight.play(Throw("Smoke Grenade", (3, 3)))
    pearls = Kit(BOOK.gear["Veil Pearls"])
    fight.become(
        "A",
        lambda who: who.with_part(HEAD, first=1, layers=(ArmourLayer(3, 2, 5),)).with_loadout(
            kits=(*who.loadout.kits, pearls)
        ),
    )
    before = fight["A"].state
    fight.end()
    after = Fight(campaign_run)["A"].state
    assert campaign_run.state.tainted
    assert (after.body.parts, after.body.stages) == (before.body.parts, before.body.stages)
    assert (after.loadout.in_hand.rounds, after.loadout.in_hand.spares, after.loadout.power) == (
        30,
        (30, 30, 29),
        7,
    )
    sheet_now = member(campaign_run).sheet
    assert (sheet_now.gear, sheet_now.packed) == (
        ("Assault Rifle", "Helmet", "Tactical Exo", "Sling Pack", "Veil Pearls"),
        ("Knife",),
    )


@pytest.mark.parametrize(("won", "stores", "scrip"), [(True, ["Helmet", "SMG"], 30), (False, [], 0)])
def test_only_a_win_brings_pay_salvage_and_what_was_dropped(won, stores, scrip):
    campaign_run = company(sheet("SMG"), mission={"pay": 30, "salvage": ("Helmet",)})
    fight = Fight(campaign_run).turn_of("A")
    fight.play(Drop("SMG"))
    fight.end(won)
    assert (
        [each.name for each in campaign_run.state.stores],
        campaign_run.state.scrip,
        campaign_run.state.tainted,
    ) == (
        stores,
        scrip,
        won,
    )


@pytest.mark.parametrize(
    ("kits", "faces", "tries", "fate"),
    [
        (0, (), 0, "Died at Test"),
        (1, FAIL, 2, ""),
        (1, FAIL * 2, 2, "Died at Test"),
        (2, FAIL * 3, 3, "Died at Test"),
    ],
)
def test_the_dying_are_tried_for_while_the_clock_and_the_kits_last(kits, faces, tries, fate):
    campaign_run = company(sheet("Pistol"), sheet(), stores=("Trauma Kit",) * kits)
    name = campaign_run.state.definition.setups["out"].scenario.name
    lines = Fight(campaign_run).become("A", injury.fall).end(True, *faces).lines
    assert (len(tns(lines)), member(campaign_run).lost) == (tries, fate.replace("Test", name))
    assert (StoredItem("Pistol") in campaign_run.state.stores, campaign_run.transaction().able_people()) == (
        bool(fate),
        [1],
    )


def test_a_company_with_nobody_left_has_lost():
    campaign_run = company(sheet())
    Fight(campaign_run).become("A", lambda who: who.with_body(life=Life.DEAD)).end(False)
    assert campaign_run.state.ending is Ending.LOST
    with refused("The campaign is over"):
        move_on(campaign_run)


def test_xp_goes_by_the_result_the_milestone_and_what_happened():
    campaign_run = company(
        sheet("Pistol", talents=["Slow Starter"]), sheet(), sheet(), mission={"milestone": True}
    )
    before = [each.xp for each in campaign_run.state.members]
    Fight(campaign_run, 0, 1).turn_of("A").end()
    assert [each.xp - xp for each, xp in zip(campaign_run.state.members, before, strict=True)] == [30, 25, 20]


def test_leaving_before_a_shot_is_fired_earns_nothing_and_defeats_add_up_to_a_recall():
    campaign_run = company(sheet(), recall=Recall(1, "lost"))
    xp = member(campaign_run).xp
    Fight(campaign_run).end(won=False)
    assert (member(campaign_run).xp, member(campaign_run).missions, campaign_run.state.at) == (xp, 0, "lost")


def test_no_recruit_on_the_ash_road_is_worth_hiring_for_their_gear():
    definition = load_campaign("ash-road")
    hands = [hand for stop in definition.campaign.stops.values() for hand in stop.recruits]
    resale = {
        hand: sum(market.resale_price(BOOK, StoredItem(name)) for name in definition.sheets[hand.unit].gear)
        for hand in hands
    }
    assert [hand.name for hand in hands if resale[hand] > hand.price] == []


def test_a_frame_takes_a_pilot_and_keeps_its_damage():
    campaign_run = company(pilot(), RIG, sheet())
    with refused("B needs a pilot"):
        order(campaign_run, orders.Embark("out", (1, 2)))
    fight = Fight(campaign_run).become("B", lambda who: with_pool(damaged(who, comms=2), 5, 18))
    assert fight["A"].aboard.carrier == fight["B"].id
    fight.end()
    assert (member(campaign_run, 1).sheet.systems, member(campaign_run, 1).sheet.wounds) == (
        {RigSystem.COMMS: SystemCondition.OFFLINE},
        {TORSO: 31},
    )


@pytest.mark.parametrize(("won", "lost"), [(True, ""), (False, "Left as a wreck")])
def test_a_wreck_is_recovered_only_from_a_field_that_was_won(won, lost):
    campaign_run = company(pilot(), RIG, sheet())
    Fight(campaign_run).become("B", lambda who: with_pool(who, 0)).end(won)
    assert (member(campaign_run, 1).wrecked, member(campaign_run, 1).lost) == (True, lost)


def test_a_squad_keeps_to_the_places_there_are():
    with refused("There is room for 3 on foot"):
        order(company(*[sheet()] * 4), orders.Embark("out", (0, 1, 2, 3)))


def test_an_event_is_answered_first_by_whoever_has_the_best_chance():
    haggle = Choice(
        "Haggle",
        "Influence",
        15,
        success=ChoiceResult(scrip=9, gain=("Helmet",)),
        failure=ChoiceResult(wounds={TORSO: 2}),
    )
    for faces, scrip, wounds in ((PASS, 9, {}), (FAIL, 0, {TORSO: 2})):
        campaign_run = company(sheet(), sheet(CHA=5), choices=[haggle])
        with refused("An event is waiting"):
            move_on(campaign_run)
        (line,) = campaign_run.preview(orders.AnswerEvent(0)).checks
        assert (line.text, line.check.chance) == ("B: Influence", 0.45)
        order(campaign_run, orders.AnswerEvent(0), *faces)
        assert (campaign_run.state.scrip, member(campaign_run, 1).sheet.wounds, campaign_run.state.event) == (
            scrip,
            wounds,
            None,
        )


def test_a_trait_brings_its_event_and_the_story_resolves_it():
    settle = Choice(
        "Settle",
        cost=5,
        success=ChoiceResult("{who} is free.", resolves=True, offers="Ghost", joins=CompanyEntry("A", "Z")),
    )
    assert company(sheet(), choices=[settle], trait="Wanted").state.event is None
    campaign_run = company(sheet(), sheet(talents=["Wanted"]), choices=[settle], trait="Wanted", scrip=5)
    xp = member(campaign_run, 1).xp
    assert order(campaign_run, orders.AnswerEvent(0))[2].text == "B is free."
    freed = member(campaign_run, 1)
    assert (freed.sheet.talents, freed.xp - xp, freed.offered_traits, member(campaign_run, 2).name) == (
        (),
        5,
        ("Ghost",),
        "Z",
    )
    move_on(campaign_run)
    order(campaign_run, orders.LearnTalent(1, "Ghost"))
    assert member(campaign_run, 1).sheet.talents == ("Ghost",)


def test_a_players_own_must_be_legal_and_of_the_places_kind():
    definition = company(sheet(), RIG).state.definition
    for own, reason in (
        ([sheet(STR=7), RIG], "the cap at creation"),
        ([sheet(), BOOK.units["eidolon"]], "for a RIG"),
        ([sheet(), replace(RIG, dr=Coverage(16, 16, 16, 16))], "It is worth"),
    ):
        with refused(reason):
            CampaignRun.begin(definition, company=own)
    assert member(CampaignRun.begin(definition, company=[BOOK.units["jack"], RIG])).xp == 59


def test_every_way_through_the_ash_road_has_eight_missions_and_ends_at_the_wall():
    definition = load_campaign("ash-road")
    campaign = definition.campaign

    def ways(stop):
        missions = campaign.stops[stop].missions
        onward = {
            (id, to) for id in missions for to in (campaign.missions[id].won, campaign.missions[id].lost)
        }
        return [[id, *rest] for id, to in onward for rest in ways(to)] or [[]]

    assert {(len(way), definition.setups[way[-1]].scenario.map) for way in ways(campaign.start)} == {
        (8, "ward-wall")
    }
    assert {id for way in ways(campaign.start) for id in way} == set(campaign.missions)


def played(seed, path=None, missions=99):
    campaign_run = CampaignRun.begin(load_campaign("ash-road"), seed)
    while not campaign_run.state.ending and len(campaign_run.state.results) < missions:
        play_stop_and_mission(campaign_run)
        if path:
            path.write_bytes(encode_campaign(CampaignSave(campaign_run.state)))
            state = read_campaign_save(path).state
            assert state == campaign_run.state
            campaign_run = CampaignRun(state)
    return campaign_run.state


@pytest.mark.soak
def test_saving_and_loading_between_missions_changes_nothing(tmp_path):
    assert played(3, tmp_path / "a.campaign", missions=2) == played(3, missions=2)


def test_a_damaged_save_says_so(tmp_path):
    (path := tmp_path / "a.campaign").write_bytes(
        encode_campaign(CampaignSave(company(sheet(), scrip=77).state))
    )
    for text, cause in (
        (path.read_text().replace("77", "99"), "damaged"),
        (path.read_text()[:-9], "cut short"),
    ):
        path.write_text(text)
        with pytest.raises(BadInput, match=cause):
            read_campaign_save(path)


@pytest.mark.soak
def test_veteran_completes_some_of_fifty_campaigns(tmp_path):
    ends = [played(seed, tmp_path / "a.campaign") for seed in range(1001, 1001 + soaks.sized(50, 2))]
    completed = soaks.rate(each.ending is Ending.WON for each in ends)
    deaths = sum(bool(member.lost) and member.person for each in ends for member in each.members)
    won = soaks.rate(result.won for each in ends for result in each.results)
    print(
        f"\n{completed.value:.0%} of {len(ends)} completed; {won.value:.0%} of missions won; {deaths} deaths"
    )
    assert soaks.overlaps(completed, 0.3, 0.8)
    if soaks.small:
        # Two campaigns fit any rate of completion, but they hold enough missions to judge.
        assert all(each.ending for each in ends)
        assert soaks.overlaps(won, 0.7, 0.9)


@pytest.mark.parametrize(("there", "lives"), [({"facility": True}, True), ({}, False)])
def test_at_hard_stage_4_only_a_facility_ahead_lets_the_dying_be_stabilised(there, lives):
    patient = replace(sheet(FOR=6), contamination={Track.HARD: 4})
    campaign_run = company(patient, sheet(), there=there, stores=("Trauma Kit",))
    Fight(campaign_run).become("A", injury.fall).end(True, *PASS)
    assert (not member(campaign_run).lost) == lives


@pytest.mark.parametrize(("there", "left"), [({"depot": True}, 3), ({"facility": True}, 3), ({}, 1)])
def test_jump_jets_recharge_only_where_there_is_power(there, left):
    campaign_run = company(pilot(), BOOK.units["scout-rig"], there=there)
    Fight(campaign_run).become("B", lambda frame: frame.with_frame(jumps=1)).end()
    assert campaign_run.transaction().combatant(1).frame.jumps == left
