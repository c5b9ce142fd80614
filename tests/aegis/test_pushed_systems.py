"""Overclock Hardware on a Frame's systems (SRD §9)."""

import pytest

from game.aegis.commands import DamageControl, PushHardware, Suppress
from game.engine.commands import Attack, EndTurn, Move
from game.engine.components import Thing
from game.rulesets import make_bot
from game.ui.aegis.log_lines import AegisLog
from rules.aegis.terms import RigSystem, SystemCondition
from tests.support.aegis_battle import parts
from tests.support.campaign import Fight, company, member
from tests.support.machines import GREEN, card, damaged, duel, pilot, with_pool
from tests.support.units import refused, sheet

ARM, SENSORS = RigSystem.RIGHT_HARDPOINT, RigSystem.SENSORS
ENGINEER = pilot("Overclock Hardware", ranks={"Lace Interface: Pilot Grade": 0})


def battered(frame=None, crew=ENGINEER, **conditions):
    return duel(frame, pilots=(crew, GREEN)).become("a", lambda who: damaged(who, **conditions))


def condition(field, system):
    return field["a"].state.frame.systems.actual(system)


def offered(field):
    commands = (command for action in field.view("blue").actions for command in action.commands)
    return [command.system for command in commands if isinstance(command, PushHardware)]


def test_a_pushed_arm_attacks_once_without_its_penalty_and_is_then_destroyed():
    field = battered(right_hardpoint=1, sensors=1)
    shot, ap = Attack(field["m"].id), field["a"].state.turn.ap
    assert (offered(field), parts(field.preview(shot).attack.check)["Hardpoint Degraded"]) == (
        [SENSORS, ARM],
        -2,
    )
    field.play(PushHardware(ARM))
    assert "Hardpoint Degraded" not in parts(field.preview(shot).attack.check)
    assert (field["a"].state.turn.ap, offered(field)) == (ap, [])
    assert "Pushed" in [each.value for each in field.view("blue").card(field["a"].id).readouts]
    field.play(shot, 1, 2)
    assert condition(field, ARM) is SystemCondition.DESTROYED
    assert [thing.weapon.name for thing in field.view(None).things if isinstance(thing, Thing)] == [
        "Medium Cannon"
    ]
    log = " | ".join(f"{entry.text} {entry.detail}" for entry in AegisLog(field.history("blue")).entries)
    assert all(
        words in log for words in ("Overclock Hardware", "past its limit", "Destroyed right hardpoint")
    )
    for command, reason in ((DamageControl(ARM), "Beyond repair"), (PushHardware(SENSORS), "Once a battle")):
        with refused(reason):
            field.preview(command)


def test_suppressing_fire_is_an_arms_one_use():
    field = battered(card(gear=("Light Autocannon",)), right_hardpoint=1)
    field.play(PushHardware(ARM))
    field.play(Suppress(field.marks["m"]))
    assert condition(field, ARM) is SystemCondition.DESTROYED


def test_pushed_sensors_see_for_the_rest_of_the_turn():
    field = battered(sensors=2)
    field.play(PushHardware(SENSORS))
    assert not [
        label for label in parts(field.preview(Attack(field["m"].id)).attack.check) if "Sensors" in label
    ]
    field.play(EndTurn())
    assert (condition(field, SENSORS), field["a"].sight) == (SystemCondition.DESTROYED, 10)


def test_a_pushed_leg_moves_a_stranded_frame():
    field = battered(left_mobility=2, right_mobility=2)
    field.play(PushHardware(RigSystem.LEFT_MOBILITY))
    field.play(Move((7, 3)))
    with refused("Both legs are Offline"):
        field.until_round(2).turn_of("a").preview(Move((8, 3)))


def test_pushed_life_support_lasts_through_the_enemys_turn():
    field = battered(life_support=2)
    field.play(PushHardware(RigSystem.LIFE_SUPPORT))
    assert field.turn_of("m")["a"].state.system(RigSystem.LIFE_SUPPORT) is SystemCondition.SOUND
    assert condition(field.turn_of("a"), RigSystem.LIFE_SUPPORT) is SystemCondition.DESTROYED


def test_a_pushed_reactor_gives_its_ap_back_and_then_wrecks_the_frame():
    field = battered(reactor=1).turn_of("m").turn_of("a")
    ap = field["a"].state.turn.ap
    assert field.preview(PushHardware(RigSystem.REACTOR)).price == "+1 AP"
    field.play(PushHardware(RigSystem.REACTOR))
    assert field["a"].state.turn.ap == ap + 1
    field.play(EndTurn(), 10)
    assert (field["a"].dead, field["a1"].acts, field.outcome) == (True, True, None)


def test_a_system_that_is_pushed_as_a_mission_ends_comes_back_destroyed():
    campaign_run = company(ENGINEER, card(), sheet())
    fight = Fight(campaign_run).become("B", lambda who: damaged(who, sensors=1)).turn_of("B")
    fight.play(PushHardware(SENSORS))
    fight.end()
    assert member(campaign_run, 1).sheet.systems == {SENSORS: SystemCondition.DESTROYED}


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        (lambda: battered(), "Nothing wrong"),
        (lambda: battered(right_hardpoint=3), "Beyond repair"),
        (lambda: battered(crew=GREEN, right_hardpoint=1), "Lacks the talent"),
        (
            lambda: battered(right_hardpoint=2).become("a", lambda who: with_pool(who, 0, 0, "right-arm")),
            "gone",
        ),
    ],
)
def test_what_cannot_be_pushed(field, reason):
    with refused(reason):
        field().preview(PushHardware(ARM))


@pytest.mark.parametrize("bot", ["greedy", "veteran"])
@pytest.mark.parametrize(("damage", "pushes"), [(2, True), (1, False)])
def test_a_bot_pushes_an_arm_only_for_an_attack_that_it_otherwise_lacks(bot, damage, pushes):
    field = battered(card(gear=("Heavy Ordnance",)), left_hardpoint=damage, right_hardpoint=damage)
    assert isinstance(make_bot(bot, "blue", 0).decide(field.view("blue")), PushHardware) == pushes
