import pytest
from msgspec.structs import replace

from game.campaign import orders
from game.campaign.mission_setup import unfit_reason
from rules.aegis.progression.inventory import StoredItem
from rules.aegis.terms import Attribute, Availability, Location, RigSystem, SystemCondition, Track
from tests.support.campaign import FAIL, PASS, TOWN, company, member, move_on, order, spend, tns, update
from tests.support.units import BOOK, refused, sheet

HEAD, TORSO, LEFT_ARM, *_ = Location
SOFT, HARD = Track
WILDS, WARD = {}, {"ward": True, **TOWN}
DOCTOR = sheet("Professional Medkit", skills={"Medicine: Surgery": 4, "Medicine: Trauma": 4}, INT=6)


def marked(*gear, **marks):
    return replace(sheet(*gear), **marks)


def test_scenes_run_out_and_a_refused_order_changes_nothing():
    campaign_run = company(marked(wounds={TORSO: 1}, contamination={SOFT: 1}), here={**TOWN, "scenes": 1})
    spend(campaign_run, "infirmary")
    before = campaign_run.state
    with refused("No scenes left"):
        spend(campaign_run, "decon")
    assert campaign_run.state is before


def test_the_fallen_need_two_scenes_and_the_mangled_a_surgeon():
    campaign_run = company(marked(wounds={TORSO: 14, HEAD: 2, LEFT_ARM: 9}), DOCTOR)
    assert unfit_reason(BOOK, member(campaign_run)) == "Unconscious"
    spend(campaign_run, "infirmary")
    assert member(campaign_run).sheet.wounds == {TORSO: 9, LEFT_ARM: 9}
    spend(campaign_run, "infirmary")
    with refused("Nobody has a wound that rest would heal"):
        spend(campaign_run, "infirmary")
    assert (tns(spend(campaign_run, "surgery", *FAIL)), member(campaign_run).sheet.wounds) == (
        [16],
        {LEFT_ARM: 9},
    )
    assert (spend(campaign_run, "surgery")[1].roll.bonus, member(campaign_run).sheet.wounds) == (12, {})


@pytest.mark.parametrize("chore", ["infirmary", "surgery", "hard-treatment"])
def test_there_is_no_healing_in_the_field(chore):
    with refused("Needs a medical facility"):
        spend(company(marked(wounds={LEFT_ARM: 9}, contamination={HARD: 1}), here=WILDS), chore)


def test_soft_stage_3_slows_healing_by_a_scene():
    campaign_run = company(marked(wounds={LEFT_ARM: 6}, contamination={SOFT: 3}))
    assert [(spend(campaign_run, "infirmary"), member(campaign_run).sheet.wounds)[1] for _ in "12"] == [
        {LEFT_ARM: 6},
        {},
    ]


def test_the_field_mends_armour_with_a_kit_and_a_depot_mends_the_rest():
    battered = marked("Helmet", "SMG", wear={"Helmet": {HEAD: 5}}, broken=("SMG",))
    rig = replace(
        BOOK.units["line-rig"], wounds={TORSO: 40}, systems={RigSystem.COMMS: SystemCondition.DESTROYED}
    )
    with refused("Needs a depot or a Repair Kit"):
        spend(company(battered, here=WILDS), "workshop")
    campaign_run = company(battered, rig, here=WILDS, stores=("Repair Kit",))
    spend(campaign_run, "workshop")
    assert (member(campaign_run).sheet.wear, member(campaign_run).sheet.broken) == ({}, ("SMG",))
    assert (campaign_run.state.stores, member(campaign_run, 1).sheet.wounds) == (
        (StoredItem("Repair Kit", 1),),
        {TORSO: 40},
    )
    move_on(campaign_run)
    spend(campaign_run, "workshop")
    assert (member(campaign_run).sheet.broken, member(campaign_run, 1).sheet) == (
        (),
        replace(BOOK.units["line-rig"], name="B"),
    )


def test_each_treatment_of_contamination():
    campaign_run = company(
        marked(contamination={SOFT: 4, HARD: 3}), DOCTOR, here=WILDS, stores=("Rad-Flush Injector",)
    )
    with refused("Nobody here has a Soft stage that this would treat"):
        spend(campaign_run, "decon")
    order(campaign_run, orders.UseRadFlush(0))
    assert (tns(spend(campaign_run, "decon")), campaign_run.state.stores) == ([11], ())
    move_on(campaign_run)
    spend(campaign_run, "decon", *FAIL[:1] * 2)
    assert tns(spend(campaign_run, "hard-treatment")) == [14]
    assert member(campaign_run).sheet.contamination == {SOFT: 2, HARD: 2}


@pytest.mark.parametrize(("stage", "days", "left"), [(2, 6, 2), (2, 7, 1), (2, 30, 0), (3, 30, 3)])
def test_early_hard_stages_ease_by_the_week(stage, days, left):
    campaign_run = company(marked(contamination={HARD: stage}), there={"days": days})
    move_on(campaign_run)
    assert member(campaign_run).sheet.contamination.get(HARD, 0) == left


def test_a_wards_gate_washes_holds_and_quarantines():
    stages = ({SOFT: 2}, {SOFT: 3}, {HARD: 1}, {HARD: 3})
    campaign_run = update(
        company(*(marked(contamination=each) for each in stages), there=WARD), 3, certified=True
    )
    move_on(campaign_run)
    assert member(campaign_run).sheet.contamination == {}
    assert [each.held for each in campaign_run.state.members] == [
        "",
        "Held for assessment",
        "In quarantine",
        "",
    ]
    with refused("C: In quarantine"):
        order(campaign_run, orders.Embark("home", (2,)))
    spend(campaign_run, "decon")
    spend(campaign_run, "hard-treatment")
    assert not any(each.held for each in campaign_run.state.members)


@pytest.mark.parametrize(("faces", "scenes"), [(PASS, 9), (FAIL, 8)])
def test_unwashed_salvage_may_cost_a_scene_at_the_gate(faces, scenes):
    campaign_run = company(sheet(), there=WARD)
    campaign_run.state = replace(campaign_run.state, tainted=True)
    move_on(campaign_run, *faces)
    assert (campaign_run.state.scenes, campaign_run.state.tainted) == (scenes, False)


def test_scavenging_pays_and_exposes():
    campaign_run = company(sheet())
    spend(campaign_run, "scavenge", *PASS, *FAIL)
    assert (campaign_run.state.scrip, member(campaign_run).sheet.contamination) == (20, {SOFT: 1})


def test_pearls_buy_gear_up_to_the_markets_tier():
    campaign_run = company(sheet(), stores=("Veil Pearls",))
    with refused("Needs 50 scrip"):
        order(campaign_run, orders.BuyItem("LMG"))
    order(campaign_run, orders.SellItem(0))
    with refused("Not on sale here"):
        order(company(sheet(), here={"market": Availability.STANDARD}, scrip=99), orders.BuyItem("LMG"))
    order(campaign_run, orders.BuyItem("lmg"))
    order(campaign_run, orders.Issue(0, 0))
    assert (campaign_run.state.scrip, member(campaign_run).sheet.gear) == (10, ("LMG",))


def test_gear_keeps_its_state_from_hand_to_hand_and_must_fit():
    used = marked(
        "SMG",
        "Reinforced Vest",
        "Tactical Exo",
        spent={"SMG": 40},
        wear={"Reinforced Vest": {TORSO: 2}},
        power=3,
    )
    campaign_run = company(used, sheet(), sheet("Full Combat Armour"))
    for name in used.gear:
        order(campaign_run, orders.Stow(0, name))
        if name == "Reinforced Vest":
            with refused("too bulky"):
                order(campaign_run, orders.Issue(2, 0))
        order(campaign_run, orders.Issue(1, 0))
    assert (member(campaign_run).sheet, member(campaign_run, 1).sheet) == (
        replace(sheet(), name="A"),
        replace(used, name="B"),
    )


def test_resupply_costs_scrip_and_a_frame_needs_a_depot():
    rig = replace(BOOK.units["a-rig"], spent={"Heavy Ordnance": 4})
    campaign_run = company(
        marked("Assault Rifle", spent={"Assault Rifle": 120}), rig, here={"market": "standard"}, scrip=30
    )
    order(campaign_run, orders.Restock(0))
    with refused("Needs a depot"):
        order(campaign_run, orders.Restock(1))
    move_on(campaign_run)
    order(campaign_run, orders.Restock(1))
    assert (campaign_run.state.scrip, [each.sheet.spent for each in campaign_run.state.members]) == (
        5,
        [{}, {}],
    )


def veteran(*talents, xp=500, **details):
    campaign_run = company(sheet(talents=talents, **details))
    move_on(campaign_run)
    return update(campaign_run, xp=xp, missions=2)


def test_unspent_xp_is_banked_but_waits_for_the_first_mission():
    campaign_run = company(sheet(AGI=5))
    assert member(campaign_run).xp == 410
    with refused("Not before the first mission"):
        order(campaign_run, orders.TrainSkill(0, "Recon"))


def test_advancement_costs_what_creation_does():
    campaign_run = veteran("Slow Starter", skills={"Firearms: Rifles": 4})
    steps = (
        orders.RaiseAttribute(0, Attribute.AGI),
        orders.TrainSkill(0, "firearms rifles"),
        orders.LearnTalent(0, "Double Tap"),
        orders.BuyOffTalent(0, "Slow Starter"),
    )
    assert [(campaign_run.preview(each).xp, order(campaign_run, each))[0] for each in steps] == [
        40,
        15,
        40,
        15,
    ]
    after = member(campaign_run)
    assert (after.xp, after.sheet.talents, after.sheet.skills) == (
        390,
        ("Double Tap",),
        {"Firearms: Rifles": 5},
    )
    for again, reason in ((orders.RaiseAttribute(0, Attribute.STR), "One attribute"), (steps[1], "One rank")):
        with refused(reason):
            order(campaign_run, again)


@pytest.mark.parametrize(
    ("talents", "command", "reason"),
    [
        ((), orders.RaiseAttribute(0, Attribute.STR), "Above 6 takes an implant"),
        ((), orders.LearnTalent(0, "Overwatch"), "Overwatch needs Tactics 3"),
        ((), orders.LearnTalent(0, "Ghost"), "must first be earned"),
        ((), orders.LearnTalent(0, "Reckless"), "only at creation"),
        (("Wanted",), orders.BuyOffTalent(0, "Wanted"), "Only the story"),
        (("Glass Jaw",), orders.BuyOffTalent(0, "Glass Jaw"), "Needs Augmented"),
        (("Lace Averse",), orders.TrainSkill(0, "Lace Interface: Overclock"), "Lace Averse keeps"),
    ],
)
def test_a_rule_stands_in_for_each_permission(talents, command, reason):
    with refused(reason):
        order(veteran(*talents, STR=6, skills={"Lace Interface: Overclock": 1}), command)


def test_xp_must_cover_it_and_a_drawback_must_have_been_lived_with():
    with refused("Needs 40 XP"):
        order(veteran(xp=39), orders.RaiseAttribute(0, Attribute.CHA))
    with refused("2 missions"):
        order(update(veteran("Reckless"), missions=1), orders.BuyOffTalent(0, "Reckless"))


def test_each_hold_at_a_gate_needs_its_own_scene_and_lasts_inside_the_ward():
    campaign_run = company(marked(contamination={SOFT: 4, HARD: 1}), there=WARD)
    move_on(campaign_run)
    spend(campaign_run, "hard-treatment")
    assert member(campaign_run).held == "Held for assessment"
    inside = update(company(sheet(), here=WARD, there=WARD), holds=("In quarantine",))
    move_on(inside)
    assert member(inside).held == "In quarantine"


def test_a_scene_is_not_spent_with_nobody_to_do_the_work():
    with refused("Nobody is fit"):
        spend(company(marked(wounds={TORSO: 14}, contamination={SOFT: 1}), here=WILDS), "decon")


def test_a_hold_ends_with_its_cause():
    soft = company(marked(contamination={SOFT: 3}), there=WARD, stores=("Rad-Flush Injector",) * 3)
    move_on(soft)
    held = []
    for _ in range(3):
        order(soft, orders.UseRadFlush(0))
        held.append(member(soft).held)
    assert held == ["Held for assessment", "Held for assessment", ""]
    hard = company(marked(contamination={HARD: 1}), here=WARD, there={**WARD, "days": 7})
    move_on(update(hard, holds=("In quarantine",)))
    assert (member(hard).sheet.contamination, member(hard).held) == ({}, "")
