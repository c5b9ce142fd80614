from game.aegis.commands import Throw
from game.aetherfall.commands import Cast
from game.engine.commands import Move, Treat
from game.engine.events import Attacked
from game.engine.scenario import Goal, Objective
from game.grid.cells import Area
from game.match.battle_story import battle_story
from game.match.turning_points import MomentKind
from game.ui.rulesets import PRESENTATIONS
from tests.support.aegis_battle import AegisBattle, of
from tests.support.aetherfall_battle import AetherfallBattle, profile
from tests.support.fought_battles import AGAINST_A_BOT, FRAIL, KILLER, massacre, match_of, shipped, shoot
from tests.support.units import sheet


def story_of(match):
    presentation = PRESENTATIONS[match.config.setup.scenario.ruleset]
    return battle_story(match, presentation.exploits, presentation.count_event)


def moments(field, **terms):
    return {each.kind: each for each in story_of(match_of(field, **terms)).turning_points}


def test_a_fall_and_a_rescue_are_told_in_order_and_counted():
    medic = sheet("Trauma Kit", skills={"Medicine: Field Care": 4})
    field = shoot(shipped("ad...m", a=medic, d=FRAIL, m=KILLER), "m", "d")
    field.turn_of("a").play(Treat(field["d"].id), 9, 9)
    story = story_of(match_of(field))
    told = [each.sentence for each in story.turning_points]
    assert told[:2] == ["d falls to m’s Battle Rifle.", "a stabilises d."]
    medic, patient = story.sides[0].people
    assert (medic.rescued, patient.statistics.wounds, patient.died_in) == (("d",), 1, None)


def test_a_death_is_told_with_its_round():
    field = shoot(shipped("ad...m", d=FRAIL, m=KILLER), "m", "d").until_round(3)
    assert moments(field)[MomentKind.FALL].sentence.endswith(", and does not survive.")
    assert [each.died_in for each in story_of(match_of(field)).sides[0].people] == [None, 2]


def test_a_long_shot_and_a_sure_miss_give_their_odds():
    far = shoot(shipped("a" + "." * 30 + "m", a=sheet("Pistol", AGI=1), m=sheet(AGI=12)), "a", "m", 10, 10)
    near = shoot(shipped("a..m", a=sheet("Battle Rifle", AGI=9)), "a", "m", 1, 1)
    for field, kind in ((far, MomentKind.LONG_SHOT), (near, MomentKind.SURE_MISS)):
        [attack] = of(Attacked, field.history())
        assert f"m, with a chance of {attack.chance:.0%} to hit." in moments(field)[kind].sentence


def test_a_grenade_that_drops_two_is_one_moment():
    thrower, frail = sheet("Frag Grenade", STR=8), dict.fromkeys("dmn", FRAIL)
    field = AegisBattle(
        "a.......dmn#p", a=thrower, **frail, typing_dice=["blue"], seed=2, sides=AGAINST_A_BOT
    )
    field.turn_of("a").play(Throw("Frag Grenade", (9, 0)), 9, 9)
    told = [each.sentence for each in story_of(match_of(field)).turning_points]
    assert "a’s Frag Grenade drops 2 enemies." in told and not any("drops m" in each for each in told)


def test_an_objective_is_shown_at_its_place():
    reach = Objective(Goal.REACH, area=Area(2, 0, 1, 1), place="the gate")
    field = shipped("a..#m", sides={"blue": {"objectives": (reach,)}, **AGAINST_A_BOT})
    field.turn_of("a").play(Move((2, 0)))
    moment = moments(field)[MomentKind.OBJECTIVE]
    assert (moment.sentence, moment.cell) == ("Your squad meets an objective: Reach the gate.", (2, 0))


def test_with_table_dice_a_moment_starts_before_its_first_die():
    field = shipped("a...m#n", a=KILLER, m=FRAIL).turn_of("a")
    before = len(field.steps) - 1
    moment = moments(shoot(field, "a", "m"), table_dice=True)[MomentKind.KILL]
    assert moment.start <= before < moment.when.step - 1


def test_a_long_battle_has_five_moments_with_its_largest_swing_and_its_enemies_by_kind():
    story = story_of(massacre("Guard"))
    starts = [each.start for each in story.turning_points]
    assert len(starts) == 5 and starts == sorted(starts)
    [swing] = (each for each in story.turning_points if each.kind is MomentKind.SWING)
    assert swing.sentence.startswith("Your squad drops none and loses")
    assert [(each.fielded, each.dropped) for each in story.sides[0].enemies] == [(1, 0)] * 8


def test_healing_a_fallen_friend_in_aetherfall_is_a_rescue():
    healer = profile(spells=("Mend",))
    field = AetherfallBattle("ad#m", a=healer, forces_of={"d": {"casualty": True}}, sides=AGAINST_A_BOT)
    field.run(12, a=Cast("Mend", field.id("d")))
    story = story_of(match_of(field))
    assert [each.sentence for each in story.turning_points] == ["a heals d, who rejoins the fight."]
    assert story.sides[0].people[0].rescued == ("d",)


def test_people_who_play_each_other_each_have_a_story_and_the_winners_is_first():
    story = story_of(match_of(shoot(shipped("a...m", a=FRAIL, m=KILLER, sides={}), "m", "a")))
    assert [(each.side, each.people[0].kills) for each in story.sides] == [("red", {"Test": 1}), ("blue", {})]
