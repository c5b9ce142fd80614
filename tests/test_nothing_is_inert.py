"""Each talent, trait, quirk and item changes an outcome, or is marked as story only.

A probe gives an outcome with no names in it. It is run with the thing and without, and the two must differ.
"""

import pytest
from msgspec.structs import replace

from game.aegis.events import Credited, SystemChecked
from game.api import commands as do
from game.campaign import market, orders, stop_events
from game.campaign.definition import Choice, ChoiceResult
from game.campaign.loading import load_campaign
from game.engine.scenario import Hazard
from rules.aegis.actions import initiative_and_ap
from rules.aegis.actions.checks import Check
from rules.aegis.actions.weapon_handling import retrieval_ap
from rules.aegis.combat import disarming, frame_system_damage, suppressing_fire
from rules.aegis.combat.attack_roll_and_hit_location import hit
from rules.aegis.combat.damage_and_armour import Bypass, Damage
from rules.aegis.health import contamination, remedies
from rules.aegis.machines import frames, lace, vehicles
from rules.aegis.movement import movement, stealth
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression import advancement, downtime
from rules.aegis.progression.inventory import StoredItem
from rules.aegis.schema.tables import Armour, Equipment, Exo, Weapon
from rules.aegis.terms import Attribute, Location, OverclockBenefit, Quirk, Remedy, RigSystem, Track
from rules.aegis.units import link_states
from rules.dice import ScriptedDice
from rules.names import RuleError
from rules.terms import Pace
from tests.aegis.test_talents import FUMBLE, MISS, SHOWN_WHEN, ailing, given, hide, shoot, winded
from tests.rules.aegis.test_frames import lob, shot
from tests.support.aegis_battle import AegisBattle, of
from tests.support.campaign import FAIL, company, order
from tests.support.machines import card, damaged, duel, ground, pilot, rig
from tests.support.units import BOOK, depleted, person, sheet

HEAD, TORSO, LEFT_ARM, _, LEFT_LEG, *_ = Location


def outcome(probe, *things):
    try:
        result = probe(*things)
    except RuleError:
        return "refused"
    return result.bonus - result.tn if isinstance(result, Check) else result


def on_the_board(script, *others, **details):
    """Everyone's state after it, and the chance of every roll, and whatever the side was told."""

    def probe(*talents):
        field = given(*others, *talents, **details)
        script(field)
        states = [
            (unit.footprint, unit.state.turn, unit.state.body, unit.state.loadout, unit.state.stance.hidden)
            for unit in field.view(None).units.values()
        ]
        history = field.history()
        rolls = [(each.roll.bonus, each.roll.tn) for each in history if hasattr(each, "roll")]
        shots = [(each.bonus, each.tn) for each in history if hasattr(each, "hit")]
        return states, rolls, shots, [each.cell or each.note for each in of(Credited, history) if each.note]

    return probe


def one(probe, *gear, **details):
    return lambda *talents: probe(
        initiative_and_ap.start_turn(BOOK, person(*gear, talents=talents, **details))
    )


def flown(probe, state=2, **details):
    return lambda *talents: probe(rig(crew=pilot(*talents, **details), link=state))


def exposed_to(name):
    return one(lambda who: contamination.exposure_check(BOOK, who, BOOK.contaminants[name]))


def at_an_event(skill, *faces, **details):
    def probe(*talents):
        choice = Choice(
            "Try", skill, success=ChoiceResult(scrip=5), failure=ChoiceResult(scrip=-5), **details
        )
        campaign_run = company(sheet(talents=talents), here={"ward": True}, choices=[choice], scrip=9)
        _, attempt, *foreseen = stop_events.approach(
            campaign_run.transaction(), campaign_run.state.event, choice
        )
        order(campaign_run, orders.AnswerEvent(0), *faces)
        return attempt and attempt.check.chance, foreseen, campaign_run.state.scrip, campaign_run.state.intel

    return probe


def bleed(frame):
    return lace.overclock(BOOK, frame, OverclockBenefit.AP)[0].pilot.body.bleed


def merged(frame):
    return lace.after_a_round(BOOK, frame).pilot.body.bleed


def driven(*talents):
    drawing = ground(30, 9, a=(2, 3), m=(25, 3))
    field = AegisBattle(drawing, a="wheeled-4x4", crews={"a": [sheet(talents=talents), "rifleman"]}).turn_of(
        "a1"
    )
    field.play(do.Move((5, 3)))
    handling = vehicles.stability_check(BOOK, field["a"].state).tn
    return handling, field.turn_of("m").preview(do.Attack(field["a2"].id)).attack.check.tn


def touched(*talents):
    field = AegisBattle("am. ...", a=sheet(talents=talents), m="pack-hunter").turn_of("m")
    return field.preview(do.Attack(field["a"].id)).ap


def pushed(field):
    shoot(field, faces=FUMBLE)
    field.play(do.PushHardware())


def treated_twice(field):
    ailing(field).play(do.Treat(field["d"].id), *MISS)
    field.play(do.Treat(field["d"].id))


TALENTS = {name: on_the_board(script) for name, script in SHOWN_WHEN.items()} | {
    **{name: one(lambda who: who.body.parts) for name in BOOK.talents if name.startswith("Chronic Injury")},
    "Athlete": on_the_board(lambda field: winded(field, 4).play(do.Recover())),
    "Conditioning": on_the_board(lambda field: winded(field, 4).play(do.Recover())),
    "Night Terrors": on_the_board(lambda field: winded(field).play(do.Recover())),
    "Snap Shot Trained": on_the_board(
        lambda field: (field.play(do.Move((1, 1), Pace.RUN)), shoot(field, snap=True))
    ),
    "Reckless": on_the_board(lambda field: shoot(field, aim=LEFT_LEG)),
    "Shadow": on_the_board(lambda field: hide(field).play(do.Move((1, 1), Pace.SPRINT))),
    "Suppression Instinct": on_the_board(
        lambda field: (shoot(field, faces=MISS), shoot(field.turn_of("m"), "a"))
    ),
    "Executioner": on_the_board(
        lambda field: (shoot(field, faces=(9, 4, 8)), shoot(field, "n")), "Double Tap", m=sheet(FOR=1)
    ),
    "Overclock Hardware": on_the_board(pushed, "Hair Trigger"),
    "One Track Mind": on_the_board(treated_twice),
    "Steady Hands": on_the_board(lambda field: ailing(field).play(do.Treat(field["d"].id)), light="dark"),
    "Iron Stomach": on_the_board(
        lambda field: field.play(do.EndTurn(), *MISS), hazards=(Hazard("FAD Particulate", (0, 0), 1),)
    ),
    "Demolitions Trained": lambda *talents: (
        AegisBattle("a+m", a=sheet("Breaching Charge", talents=talents))
        .turn_of("a")
        .preview(do.Plant((1, 0)))
        .blast.base
    ),
    "Jury Rig": lambda *talents: Remedy.JURY_RIG in remedies.on_hand(person(talents=talents)),
    "Combat Veteran": one(lambda who: initiative_and_ap.roll_initiative(BOOK, ScriptedDice([5]), who)),
    "Chimera-Touched": touched,
    "Weapon Retention": one(
        lambda who: bool(disarming.disarm(BOOK, initiative_and_ap.start_turn(BOOK, person()), who)), "Pistol"
    ),
    "Tunnel Vision": one(lambda who: stealth.detection_check(BOOK, who.with_turn(attacks=1), person())),
    "Uncanny Calm": one(lambda who: suppressing_fire.pinned_check(BOOK, depleted(who, HEAD))),
    "Hardened Constitution": exposed_to("Hot Zone"),
    "Hard Living": exposed_to("Hot Zone"),
    "Chimera Sensitivity": exposed_to("Chimera Toxin"),
    "Lace Dependent": exposed_to("Hot Zone"),
    "Wheelman": driven,
    "Evasive Driver": driven,
    "Overclock Specialist": flown(bleed, 1),
    "Overclock Endurance": flown(bleed),
    "Natural Sync": flown(bleed),
    "Lace Sensitive": flown(bleed),
    "Lace Averse": flown(bleed),
    "Merge Trained": flown(merged, 3),
    "Hot Start": flown(lambda frame: lace.shift(BOOK, frame, 1).turn.ap),
    "Deep Lace Compatible": flown(
        lambda frame: link_states.deepest_state(BOOK, frame), ranks={"Lace Interface: Eidolon Interface": 0}
    ),
    "Frame Sense": flown(lambda frame: stealth.detection_check(BOOK, frame, person())),
    "Weapons Free": flown(lambda frame: shot(movement.move(BOOK, frame, Pace.RUN, 30)).check),
    "Reactive Systems": flown(
        lambda frame: hit(BOOK, ScriptedDice([]), Damage(17, 0), frame.body, TORSO).net
    ),
    "Combat Sync": flown(lambda frame: initiative_and_ap.initiative_on_foot(BOOK, frame)[Attribute.AWR]),
    "Augmented": lambda *talents: advancement.raise_attribute(
        BOOK, sheet(talents=talents, STR=6), Attribute.STR
    )[1],
    "Hard to Read": at_an_event("Deception"),
    "Pattern Recognition": at_an_event("Investigation"),
    "Photographic Memory": at_an_event("Investigation", *FAIL, recall=True),
    **dict.fromkeys(
        ("Ward-Born", "Known Criminal", "Read the Room", "Crowd Reader", "Fast Talk", "Social Engineer"),
        at_an_event("Influence", *FAIL),
    ),
}


@pytest.mark.parametrize("name", [name for name, talent in BOOK.talents.items() if not talent.story])
def test_a_talent_or_trait_changes_an_outcome(name):
    assert outcome(TALENTS[name], name) != outcome(TALENTS[name])


@pytest.mark.parametrize(
    "name", ["Athlete", "Ghost Step", "Combat Veteran", "Wheelman", "Lace Averse", "Fast Talk"]
)
def test_a_probe_is_blind_to_a_name_that_has_no_effect(name):
    assert outcome(TALENTS[name], "Ghost") == outcome(TALENTS[name])


def test_what_is_story_only_has_no_effect_and_the_campaign_still_asks_for_it():
    story = {name for name, talent in BOOK.talents.items() if talent.story}
    assert story == {name for name, talent in BOOK.talents.items() if not talent.effect}
    story |= {item.name for item in BOOK.gear.values() if getattr(item, "story", False)}
    happenings = load_campaign("ash-road").campaign.events.values()
    assert story <= {
        name for each in happenings for name in (each.trait, *(choice.needs for choice in each.choices))
    }


def built(probe, state=0, **details):
    return lambda *quirks: probe(rig(card(*quirks, **details), link=state))


def cascading(*quirks):
    field = duel(m=card(*quirks))
    return len(of(SystemChecked, field.play(do.Attack(field["m"].id), 9, 4, 9, 1, *FUMBLE)))


QUIRKS = {
    "thermal-masking": built(lambda frame: stealth.detection_check(BOOK, person("Sensor Suite"), frame)),
    **dict.fromkeys(
        ("hardened-reactor", "overbuilt", "jury-rigged"),
        built(lambda frame: frame_system_damage.system_check(BOOK, frame, RigSystem.REACTOR)),
    ),
    "reinforced-capsule": built(lambda frame: frame_system_damage.life_support_thresholds(BOOK, frame)),
    "quad-legs": built(lambda frame: frame.body.locations),
    "long-range-loadout": built(lambda frame: lob(frame, 60)),
    "lace-affinity": built(lambda frame: lob(frame, 20), 2),
    "dead-weight": built(lambda frame: frame.turn.ap, AGI=7),
    "adaptable": built(lambda frame: frames.adapt(BOOK, frame, laden=False).body.locations),
    "aggressive-actuators": built(
        lambda frame: initiative_and_ap.start_turn(BOOK, movement.move(BOOK, frame, Pace.SPRINT, 30)).turn.ap
    ),
    "veteran-machine": built(
        lambda frame: (
            frame_system_damage.after_failed_check(
                frame.frame.systems, RigSystem.COMMS, Bypass.SEVERE
            ).conditions
        )
    ),
    "siege-mode": built(lambda frame: shot(rig(), target=frame).damage),
    "sympathetic-cascade": cascading,
    "last-stand": built(
        lambda frame: initiative_and_ap.start_turn(BOOK, damaged(frame, comms=2, sensors=2)).turn.ap
    ),
    "eidolon-compensation": built(
        lambda frame: bool(lace.compensate(BOOK, damaged(frame, comms=1), RigSystem.COMMS)),
        platform="Eidolon",
    ),
}


@pytest.mark.parametrize("quirk", Quirk)
def test_a_quirk_changes_an_outcome(quirk):
    assert outcome(QUIRKS[quirk], quirk) != outcome(QUIRKS[quirk])


def sickbay(*gear):
    """What someone with this can do beside a friend who has everything wrong with them."""
    ill = replace(
        sheet("Helmet", FOR=20), wounds={TORSO: 60, LEFT_ARM: 40, LEFT_LEG: 40}, wear={"Helmet": {HEAD: 2}}
    )
    ill = replace(ill, contamination={Track.SOFT: 1, Track.HARD: 1})
    field = AegisBattle("ad#...m ..#....", a=sheet(*gear, AGI=9), d=ill)
    field.become("d", lambda who: who.with_body(poisoned=1, bleed=1, exposures=(contamination.ACID,)))
    return {
        command
        for action in field.turn_of("a").view("blue").actions
        for command in (*action.commands, *[action.id] * (not action.reason))
        if not isinstance(command, do.Drop) and not str(command).startswith("drop")
    }


def figures(*gear):
    who = person(*gear)
    checks = [
        *(downtime.task_check(BOOK, who, "", skill, 14) for skill in BOOK.families),
        *(contamination.exposure_check(BOOK, who, each) for each in BOOK.contaminants.values()),
    ]
    return [each.bonus - each.tn for each in checks], [part.dr for part in who.body.parts]


def weapons_of(who):
    return [each.weapon for each in who.loadout.weapons]


def probe_for(item):
    if isinstance(item, Weapon) and item.mount:
        return lambda *gear: {
            (each.base, each.die, each.equip_mod) for each in weapons_of(rig(card(gear=gear)))
        }
    if isinstance(item, Weapon):
        return lambda *gear: (
            person(*gear).loadout.in_hand.weapon.base,
            person(*gear).loadout.in_hand.weapon.die,
        )
    if isinstance(item, Armour | Exo) or item.protections or (item.aids and not item.remedies):
        return figures
    if item.pack:
        return lambda *gear: retrieval_ap(person(*gear).loadout, packed=True)
    if item.lace:
        return lambda *gear: frames.require_can_pilot(person(*gear))
    if item.cell:
        return lambda *gear: build_combatant(BOOK, replace(sheet("Combat Exo", *gear), power=0))[
            Attribute.STR
        ]
    if not item.tier:
        return lambda *gear: sum(market.resale_price(BOOK, StoredItem(name)) for name in gear)
    return sickbay


CARRIED = [
    item
    for item in dict.fromkeys(BOOK.gear.values())
    if not getattr(item, "story", False)
    and (item.tier or isinstance(item, Equipment) or item.mount)
    and item.name != "RIG Fist"
]


@pytest.mark.parametrize("item", CARRIED, ids=lambda item: item.name)
def test_an_item_changes_an_outcome(item):
    assert outcome(probe_for(item), item.name) != outcome(probe_for(item))


def test_the_probes_of_items_are_blind_to_one_that_is_story_only():
    assert [outcome(probe, "Personal Comms Unit") == outcome(probe) for probe in (sickbay, figures)] == [
        True,
        True,
    ]
