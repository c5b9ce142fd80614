"""Pairs of battles that differ only in something that Blue may not know.

Each function plays a battle up to one of Blue's turns, with or without the secret. Blue is a person.
"""

from msgspec.structs import replace

from game.aegis.commands import Drop, Throw
from game.aetherfall.commands import Cast
from game.api import Battle
from game.engine.commands import Answer, Extract, Move, WorkDoor
from game.engine.scenario import Bonus, BonusKind, Controller, Force, Goal, Lure, Objective, Side, Wave
from game.grid.cells import Area
from rules.aegis.health import injury
from rules.aegis.units.body import Life
from rules.aegis.units.combatant import Combatant
from rules.aetherfall.figure import Enchantment, Figure
from rules.aetherfall.tables import Charm
from rules.terms import Pace
from tests.support.aegis_battle import BOTH, AegisBattle
from tests.support.aetherfall_battle import AetherfallBattle, duel_setup, profile
from tests.support.machines import GREEN, card
from tests.support.units import sheet

YARDS = """
    a....#.......=....
    .....#.m.....=....
    .....#.......=....
    ...n.#.....p+#....
    .....#.......#...z
"""
"""Blue has a, which sees n and nothing beyond the wall."""
GHOST = sheet("Pistol", AGI=30)
BEYOND = Area(14, 0, 4, 5)
LONG_WAIT = Objective(Goal.SURVIVE, rounds=9)


def yards(game, drawing=YARDS, blue=None, red=None, **details):
    """Every die is typed, so that one unit's rolls leave another's as they were."""
    sides = {"blue": blue or {}, "red": {"controller": Controller.GREEDY, **(red or {})}}
    battle = game(drawing, sides=sides, typing_dice=BOTH, **details)
    while decision := battle.view(None).decision:
        battle.apply(Answer(9 if decision.side == "blue" else 2))
    return battle


def doing(battle, mark, *commands, faces=()):
    for command in commands:
        battle.turn_of(mark).play(command, *faces)
    return battle


def where_a_hidden_unit_stands(game, secret):
    drawing = YARDS.replace("a....#", "a...q#") if secret else YARDS.replace("z", "q")
    return yards(game, drawing, q=GHOST, hidden="q")


def where_an_unseen_unit_stands(game, secret):
    return doing(yards(game), "p", *[Move((11, 1))] * secret)


def whether_a_namesake_is_hiding(game, secret):
    units = [Force("rifleman", (17, 4), hidden=True)] * secret + [Force("rifleman", (3, 3))]
    return yards(game, red={"units": tuple(units)})


def _namesakes(game, *forces, **red):
    return yards(game, red={"units": (Force("p", (11, 3), "p"), *forces), **red})


def whether_a_namesake_is_out_of_sight(game, secret):
    return _namesakes(game, Force("n", (3, 3), "Guard"), Force("n", (17, 4), "Guard" if secret else "Cook"))


def how_many_came_before(game, secret):
    return _namesakes(game, *[Force("n", (17, 4), "Guard")] * secret, Force("n", (3, 3), "Guard"))


def which_wave_a_unit_came_in(game, secret):
    waves = Wave((Force("n", (3, 1), "Guard"),), round=2), Wave((Force("n", (17, 4), "Cook"),), round=9)
    return _namesakes(game, waves=waves[::-1] if secret else waves)


def who_hurt_a_behemoth_unseen(game, secret):
    battle = yards(game, n="behemoth", sizes={"n": 1})
    culprit = battle["m" if secret else "p"].id
    return battle.become("n", lambda state: state.with_stance(grudge=culprit, battered_by=(culprit,)))


def whether_an_unseen_attacker_was_a_frame(game, secret):
    battle = yards(game, n="behemoth", sizes={"n": 1}).until_round(3).turn_of("a")
    culprit = battle["m"].id
    return battle.become(
        "n", lambda state: state.with_stance(grudge=culprit, battered_by=(culprit,) * secret)
    )


def who_laid_a_charm_unseen(game, secret):
    battle = yards(game)
    charm = Enchantment("Hex", 1, Charm(), None, battle["m" if secret else "p"].id)
    for mark in "an":
        battle.become(mark, lambda state: state.with_stance(enchantments=(charm,)))
    return battle


def who_is_dragged_unseen(game, secret):
    battle = yards(game)
    change = Figure.with_stance if game is AetherfallBattle else Combatant.with_stance
    return battle.become("n", lambda state: change(state, dragging=battle["m" if secret else "p"].id))


def whether_a_wave_is_to_come(game, secret):
    waves = (Wave((Force("n", (17, 4), "n", count=3),), round=9),) * secret
    return yards(game, red={"waves": waves})


def how_large_a_wave_was(game, secret):
    theirs = Wave((Force("n", (17, 4), "n", count=4 if secret else 1),), round=1)
    return yards(game, blue={"waves": (Wave((Force("a", (0, 4), "d"),), round=2),)}, red={"waves": (theirs,)})


def whether_a_wave_waits_for_room(game, secret):
    return yards(game, red={"waves": (Wave((Force("n", (0, 0), size=7),), round=1),) * secret})


def whether_a_door_was_opened(game, secret):
    return doing(yards(game), "p", *[WorkDoor((12, 3))] * secret)


def whether_an_objective_was_reached(game, secret):
    battle = yards(game, red={"objectives": (Objective(Goal.REACH, area=Area(11, 1, 1, 1)), LONG_WAIT)})
    return doing(battle, "p", *[Move((11, 1))] * secret)


def whether_a_unit_got_out(game, secret):
    battle = yards(game, red={"objectives": (Objective(Goal.EXTRACT, area=Area(11, 3, 1, 1)), LONG_WAIT)})
    return doing(battle, "p", *[Extract()] * secret)


def whether_a_unit_has_died(game, secret):
    battle = yards(game)
    return battle.become("p", lambda state: state.with_body(life=Life.DEAD)) if secret else battle


def whether_a_bonus_target_has_died(game, secret):
    battle = yards(game, blue={"bonuses": (Bonus(BonusKind.ELIMINATE, target="p"),)})
    return battle.become("p", lambda state: state.with_body(life=Life.DEAD)) if secret else battle


def whether_a_lure_was_destroyed(game, secret):
    blue, red = {"bonuses": (Bonus(BonusKind.DESTROY_LURES),)}, {"lures": (Lure((15, 0)),)}
    battle = yards(game, blue=blue, red=red, m=sheet("Pistol", "Frag Grenade", STR=12))
    return doing(battle, "m", *[Throw("Frag Grenade", (15, 0))] * secret, faces=(9, 9))


def whether_the_enemy_lost_a_bonus(game, secret):
    battle = yards(game, red={"bonuses": (Bonus(BonusKind.UNHARMED),)})
    return battle.become("p", lambda state: state.with_body(life=Life.DEAD)) if secret else battle


def whether_a_frame_crushed_a_wall(game, secret):
    drawing = YARDS.replace("p", ".").replace(".m.....=", "....m..=")
    battle = yards(game, drawing, m=card(), crews={"m": [GREEN]}, sight=5)
    return doing(battle, "m", *[Move((12, 0), Pace.WALK)] * secret)


def whether_a_frame_was_wrecked(game, secret):
    battle = yards(game, m=card(), crews={"m": [GREEN]}, sight=5)
    return battle.become("m", injury.wreck) if secret else battle


def _thrown(grenade):
    def whether_it_was_thrown(game, secret):
        battle = yards(game, m=sheet("Pistol", grenade, STR=12))
        return doing(battle, "m", *[Throw(grenade, (15, 0))] * secret, faces=(9, 9))

    whether_it_was_thrown.__name__ = f"whether_{grenade.split()[0].lower()}_was_thrown"
    return whether_it_was_thrown


def whether_gear_was_dropped(game, secret):
    return doing(yards(game, m=sheet("Pistol", "Frag Grenade")), "m", *[Drop("Frag Grenade")] * secret)


def where_a_trigger_lies(game, secret):
    return yards(game, red={"lures": (Lure((17, 4), "trigger", 1),) * secret})


def who_struck_unseen(game, secret):
    """A spell at Green catches Blue's a, which is too far off to see the caster."""
    mage = profile(spells=("Elemental",))
    start = duel_setup("a.d....m .......n", a=profile(), d=profile(), m=mage, n=mage, sight=6)
    blue, red = start.scenario.sides
    sides = replace(blue, units=blue.units[:1]), replace(red, controller=Controller.GREEDY)
    scenario = replace(start.scenario, sides=(*sides, Side("green", "", Controller.GREEDY, blue.units[1:])))
    battle = Battle(replace(start, scenario=scenario), typing_dice=[*BOTH, "green"])
    battle = game.resume(battle.snapshot(), battle.steps)
    battle.run(6, {"Casting": 15}, **{"n" if secret else "m": Cast("Elemental", battle.id("d"))})
    assert battle.hp_lost("a")
    return battle


PAIRS = [
    *(
        (game, play)
        for game in (AegisBattle, AetherfallBattle)
        for play in (
            where_an_unseen_unit_stands,
            whether_a_namesake_is_out_of_sight,
            how_many_came_before,
            which_wave_a_unit_came_in,
            who_is_dragged_unseen,
            whether_a_wave_is_to_come,
            how_large_a_wave_was,
            whether_a_wave_waits_for_room,
            whether_a_door_was_opened,
            whether_an_objective_was_reached,
            whether_a_unit_got_out,
        )
    ),
    (AegisBattle, where_a_hidden_unit_stands),
    (AegisBattle, whether_a_namesake_is_hiding),
    (AegisBattle, whether_a_unit_has_died),
    (AegisBattle, whether_a_bonus_target_has_died),
    (AegisBattle, whether_a_lure_was_destroyed),
    (AegisBattle, whether_the_enemy_lost_a_bonus),
    (AegisBattle, whether_a_frame_crushed_a_wall),
    (AegisBattle, whether_a_frame_was_wrecked),
    *((AegisBattle, _thrown(f"{kind} Grenade")) for kind in ("Frag", "Smoke", "Incendiary")),
    (AegisBattle, whether_gear_was_dropped),
    (AegisBattle, where_a_trigger_lies),
    (AegisBattle, who_hurt_a_behemoth_unseen),
    (AegisBattle, whether_an_unseen_attacker_was_a_frame),
    (AetherfallBattle, who_struck_unseen),
    (AetherfallBattle, who_laid_a_charm_unseen),
]


def played(game, play, secret):
    """At Blue's first turn of the third round."""
    return play(game, secret).until_round(3).turn_of("a")
