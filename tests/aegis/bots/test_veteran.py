import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from game.aegis.commands import Overclock, Overwatch, Suppress, Throw
from game.aegis.plans.attack_plans import cover_from
from game.engine.bots.personality import personalities
from game.engine.commands import Attack, Drag, EndTurn, Extract, Move, Reload, Stand, Treat
from game.engine.scenario import Controller, Goal, Objective
from game.grid.cells import Area, distance
from game.rulesets import make_bot
from rules.aegis.terms import Cover, Location
from rules.aegis.units.body import Life
from rules.terms import FireMode, Pace
from tests.support.aegis_battle import AegisBattle
from tests.support.machines import ground
from tests.support.units import sheet

RIFLES = {"Firearms: Rifles": 4, "Athletics": 4}
CHIMERA = {"red": {"controller": Controller.CHIMERA}}


def turn(field, mark="a", personality=""):
    """Plays one unit's whole turn, and gives its commands."""
    bot, commands = make_bot("veteran", "blue", 0, personality=personality), []
    field.turn_of(mark)
    while not field.outcome and commands[-1:] != [EndTurn()]:
        commands.append(bot.decide(field.view("blue")))
        field.apply(commands[-1])
    return commands


def among(kind, commands):
    return [each for each in commands if isinstance(each, kind)]


def cover(field, target, viewer):
    return cover_from(field.view(None), field[viewer], field[target])


def heading_for(kind, area, **more):
    return {"blue": {"objectives": (Objective(kind, area=area, **more),)}}


def with_rounds(rounds):
    def change(who):
        index = who.loadout.ready
        return who.with_loadout(
            weapons=who.loadout.with_weapon(index, replace(who.loadout.in_hand, rounds=rounds)).weapons
        )

    return change


def test_it_shoots_and_ends_its_turn_out_of_the_open():
    field = AegisBattle(
        """
        .......................
        ..#....................
        ..#....................
        ....a.................m
        """,
        m=sheet("Assault Rifle", "Full Combat Armour", "Helmet", skills=RIFLES, AGI=6, FOR=12),
        a=sheet("Pistol", skills={"Firearms: Pistols": 4}, AGI=6),
    )
    assert cover(field, "a", "m") is Cover.NONE
    assert among(Attack, turn(field))
    assert cover(field, "a", "m") is not Cover.NONE


def test_it_goes_round_cover_for_a_clear_shot():
    drawing = """
        ......=.
        ...a..=m
        ......=.
        ........
        ........
    """
    field = AegisBattle(drawing, a=sheet("Pistol", AGI=6), m=sheet(FOR=12))
    field.turn_of("a").become("m", lambda who: who.with_turn(taking_cover=True))
    assert cover(field, "m", "a") is Cover.FULL
    bot = make_bot("veteran", "blue", 0)
    while not isinstance(command := bot.decide(field.view("blue")), Attack):
        assert isinstance(command, Move)
        field.apply(command)
    assert field.preview(command).situation.cover is Cover.NONE


@pytest.mark.parametrize("hurt", "mn")
def test_it_finishes_whoever_is_hurt(hurt):
    field = AegisBattle("m..........a..........n", options={"aimed-head": "4"})
    field.become(hurt, lambda who: who.with_part(Location.TORSO, first=1, second=1))
    assert among(Attack, turn(field))[0].target == field[hurt].id


def test_it_aims_at_a_bare_head_and_bursts_at_a_bare_chest():
    def first_shot(*armour):
        target = sheet(*armour, FOR=6)
        return among(Attack, turn(AegisBattle("a...........m", m=target, options={"aimed-head": "4"})))[0]

    assert first_shot("Full Combat Armour").aim is Location.HEAD
    assert first_shot("Helmet").mode is not FireMode.SINGLE


def test_it_reloads_in_a_lull():
    field = AegisBattle("a#m").turn_of("a").become("a", with_rounds(3))
    assert Reload() in turn(field)


def test_it_throws_at_a_crowd_but_not_with_a_friend_in_it():
    thrower = sheet("Pistol", "Frag Grenade", skills=RIFLES, AGI=5, STR=5)
    crowd = {"a": (0, 2), "m": (16, 1), "n": (16, 2), "p": (16, 3), "q": (17, 2)}
    assert among(Throw, turn(AegisBattle(ground(20, 5, **crowd), a=thrower)))
    assert not among(Throw, turn(AegisBattle(ground(20, 5, d=(15, 2), **crowd), a=thrower)))


def test_it_pins_a_line_of_rifles_that_it_can_hardly_hurt():
    armoured = sheet("Assault Rifle", "Heavy Assault Armour", skills=RIFLES, AGI=5, AWR=1, STR=8, FOR=6)
    places = {"a": (0, 3), "m": (30, 0), "n": (30, 2), "p": (30, 4), "q": (30, 6)}
    field = AegisBattle(ground(31, 7, **places), a=sheet("SMG", AGI=4), **dict.fromkeys("mnpq", armoured))
    assert among(Suppress, turn(field))


def test_it_suppresses_a_pack_that_is_about_to_charge():
    pack = {"m": (9, 2), "n": (9, 3), "p": (9, 4), "q": (10, 3)}
    drawing, forms = ground(12, 7, a=(0, 3), d=(1, 1), **pack), dict.fromkeys(pack, "pack-hunter")
    field = AegisBattle(drawing, a=sheet("SMG", AGI=4), sides=CHIMERA, **forms)
    assert among(Suppress, turn(field))
    assert field["a"].cone, "A step after Suppress ends it."


@pytest.mark.parametrize(("away", "smokes"), [(35, True), (8, False)])
def test_it_lays_smoke_on_ground_that_it_holds_under_distant_guns(away, smokes):
    rifles = {"m": (away, 0), "n": (away, 2), "p": (away, 4)}
    field = AegisBattle(
        ground(40, 5, a=(2, 2), **rifles),
        a=sheet("Pistol", "Smoke Grenade", skills=RIFLES, AGI=5, STR=5),
        sides=heading_for(Goal.HOLD, Area(1, 1, 3, 3), rounds=5),
        **dict.fromkeys(rifles, sheet("Assault Rifle", skills=RIFLES, AGI=6)),
    )
    assert bool(among(Throw, turn(field))) == smokes


@pytest.mark.parametrize("bot", ["greedy", "veteran"])
def test_no_bot_throws_past_its_range_for_the_scatter(bot):
    thrower = sheet("Frag Grenade", skills=RIFLES, AGI=5, STR=5)
    thrown = []
    for away in range(14, 44, 2):
        crowd = {"m": (away, 1), "n": (away, 2), "p": (away, 3), "q": (away + 1, 2)}
        field = AegisBattle(ground(46, 5, a=(0, 2), **crowd), a=thrower).turn_of("a")
        if isinstance(command := make_bot(bot, "blue", 0).decide(field.view("blue")), Throw):
            thrown.append(field.preview(command))
    assert thrown and not any(plan.falls_short for plan in thrown)


def test_it_lays_smoke_over_a_friend_who_is_down_under_fire():
    field = AegisBattle(ground(40, 3, a=(0, 0), d=(9, 1), m=(39, 1)), a=sheet("Smoke Grenade", "Pistol"))
    field.turn_of("a").become("d", lambda who: who.with_body(life=Life.DYING, clock=5))
    assert among(Throw, turn(field))[0].item == "Smoke Grenade"


def test_it_holds_its_ground_on_overwatch():
    sides = heading_for(Goal.HOLD, Area(0, 0, 1, 1), rounds=5)
    assert Overwatch() in turn(
        AegisBattle("a.#m", a=sheet("Assault Rifle", talents=("Overwatch",)), sides=sides)
    )


def test_it_goes_to_the_dying_and_treats_them():
    field = AegisBattle("a......d..#m", a="medic")
    field.turn_of("a").become("d", lambda who: who.with_body(life=Life.DYING, clock=5))
    assert Treat(field["d"].id) in turn(field)


def test_it_looks_where_an_enemy_last_was():
    field = AegisBattle(
        """
        ........................m.
        a.......................#.
        ........................#.
        ##########################
        """
    )
    field.turn_of("m").play(Move((25, 2)))
    assert not field.view("blue").enemies
    turn(field, personality="bold")
    assert field["a"].footprint.x > 10


def test_it_overclocks_for_another_shot():
    field = AegisBattle(
        ground(60, 9, a=(0, 0), m=(50, 1)), a="line-rig", m="behemoth", crews={"a": ["rig-pilot"]}
    )
    commands = turn(field)
    assert isinstance(commands[commands.index(Overclock()) + 1], Attack)


def test_it_drives_to_the_objective():
    field = AegisBattle(
        ground(90, 5, a=(0, 0), m=(89, 4), things=[("#", 88, 3, 2, 2)]),
        a="wheeled-4x4",
        crews={"a": ["driver"]},
        sides=heading_for(Goal.REACH, Area(70, 0, 5, 5)),
    )
    assert {move.pace for move in among(Move, turn(field, "a1"))} == {Pace.DRIVE}
    assert field["a"].footprint.x > 20


def test_it_steps_into_the_way_out_and_leaves_though_there_is_cover_beside_it():
    field = AegisBattle("a...=..#m .......##", sides=heading_for(Goal.EXTRACT, Area(6, 1, 1, 1)))
    assert Extract() in turn(field)


def test_it_waits_for_a_friend_who_is_dragging_someone():
    field = AegisBattle(
        ground(
            80,
            3,
            e=(0, 1),
            d=(1, 1),
            a=(4, 1),
            m=(79, 0),
            things=[("#", 78, 0, 2, 2)],
        ),
        forces_of={"e": {"casualty": True}},
        sides=heading_for(Goal.RESCUE, Area(70, 0, 3, 3), target="e"),
    )
    field.turn_of("d").play(Drag(field["e"].id))
    turn(field)
    assert 5 < distance(field["a"].footprint, field["d"].footprint) < 15


def test_it_goes_round_a_territory():
    field = AegisBattle(
        ground(70, 45, a=(5, 8), m=(30, 8)),
        m="warden",
        sides=CHIMERA | heading_for(Goal.REACH, Area(60, 8, 2, 2)),
    )
    field.become("a", with_rounds(0)).become(
        "a", lambda who: who.with_loadout(weapons=who.loadout.weapons[-1:], ready=0)
    )
    for _ in range(5):
        if not field.outcome:
            turn(field)
            assert not field["m"].home.circle.holds(field["a"].footprint)
    assert field.outcome.winner == "blue"


def test_it_stands_up_before_it_runs():
    field = AegisBattle("a.......#m").turn_of("a").become("a", lambda who: who.with_stance(prone=True))
    assert turn(field)[0] == Stand()


def test_a_hidden_enemy_changes_nothing_that_it_does():
    def plan(place):
        field = AegisBattle(ground(30, 9, a=(0, 4), m=(20, 4), n=place), hidden="n").turn_of("a")
        bot = make_bot("veteran", "blue", 0)
        return bot.decide(field.view("blue")), bot.reasoning.options

    assert plan((10, 0)) == plan((28, 8))


def test_personalities_play_the_same_position_differently():
    def gap(personality):
        field = AegisBattle(
            ground(60, 9, a=(2, 4), m=(45, 4), things=[("#", 4, 1, 1, 3)]),
            m=sheet("Assault Rifle", "Full Combat Armour", "Helmet", skills=RIFLES, AGI=6, FOR=12),
            a=sheet("Pistol", AGI=4),
            sides=heading_for(Goal.REACH, Area(40, 0, 2, 2)),
        )
        turn(field, personality=personality)
        return distance(field["a"].footprint, field["m"].footprint)

    assert list(personalities()) == ["balanced", "bold", "cautious", "raiding"]
    assert gap("bold") < gap("cautious")


def test_an_understudy_decides_alike_and_leaves_the_memory_alone():
    field, bot = AegisBattle("a.....#m").turn_of("a"), make_bot("veteran", "blue", 0)
    before = to_builtins(bot.memory)
    independent_copy = bot.independent_copy()
    command = independent_copy.decide(field.view("blue"))
    assert to_builtins(bot.memory) == before != to_builtins(independent_copy.memory)
    assert bot.decide(field.view("blue")) == command


def test_it_leaves_alone_a_friend_who_lies_in_a_fire():
    field = AegisBattle(
        ground(30, 3, a=(0, 1), d=(8, 1), m=(22, 1)),
        a="medic",
        m=sheet("Incendiary Grenade", STR=6),
        typing_dice=["red"],
    )
    field.turn_of("m").play(Throw("Incendiary Grenade", (8, 1)), 10, 10)
    field.turn_of("a").become("d", lambda who: who.with_body(life=Life.DYING, clock=2))
    assert field.view("blue").clouds
    assert not among(Treat, turn(field))


def test_a_convoy_that_cannot_leave_yet_drives_to_its_escort_and_away_from_the_enemy():
    later = Objective(Goal.EXTRACT, area=Area(110, 0, 5, 7), target="d", after="pass")
    goals = {"blue": {"objectives": (Objective(Goal.HOLD, "pass", area=Area(70, 0, 5, 7), rounds=5), later)}}
    drawing = ground(120, 9, d=(20, 3), a=(72, 4), m=(2, 4))
    field = AegisBattle(drawing, d="heavy-hauler", crews={"d": ["driver"]}, sides=goals)
    assert [move.to[0] for move in among(Move, turn(field, "d1"))] == [50]


def test_an_escort_that_is_ahead_waits_and_does_not_turn_back():
    field = AegisBattle(
        ground(120, 9, d=(0, 0), a=(10, 4), m=(119, 8), things=[("#", 118, 7, 2, 2)]),
        a="hover-apc",
        d="heavy-hauler",
        crews={"a": ["driver"], "d": ["driver"]},
        sides=heading_for(Goal.EXTRACT, Area(110, 0, 5, 7), target="d"),
    )
    assert [move.to[0] for move in among(Move, turn(field, "a1"))] == [30]
