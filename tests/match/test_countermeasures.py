"""What the actor can do for whoever is in most danger."""

import pytest

from game.aegis.commands import Suppress, Throw
from game.engine.commands import Attack, Move, Stand, Treat
from game.engine.components import Home
from game.engine.forecast import attacks_on
from game.engine.match_config import Opposition
from game.engine.scenario import Controller
from game.grid.areas import Circle
from game.grid.cells import Footprint
from game.match.countermeasure_search import Harm
from game.match.countermeasures import find_countermeasures
from rules.aegis.health.injury import knock_down
from rules.aegis.terms import Location
from tests.support.aegis_battle import AegisBattle
from tests.support.legibility import positions
from tests.support.machines import ground
from tests.support.units import sheet

RIFLEMAN = sheet("Assault Rifle", skills={"Firearms: Rifles": 4}, AGI=5, AWR=30)
PACK = {"red": {"controller": Controller.CHIMERA}}
HUNTERS = {"m": "pack-hunter", "n": "pack-hunter"}
SLOW = sheet(AGI=1, AWR=1)


def search(drawing, **units):
    field = AegisBattle(drawing, sides=PACK, **{"a": RIFLEMAN} | units)
    view = field.view("blue")
    forecast = view.forecast(Opposition())
    return view, forecast, find_countermeasures(view, forecast)


def first_steps(found):
    return {type(option.steps[0]): option for option in found.options}


def test_nothing_is_listed_while_nobody_is_in_danger():
    assert search(ground(70, 5, a=(0, 2), m=(69, 2)), m="pack-hunter")[2] is None


def test_the_best_shot_and_suppress_are_listed_for_a_friend_with_the_forecast_s_own_chances():
    view, forecast, found = search(
        ground(24, 14, a=(0, 6), d=(14, 6), m=(19, 6), n=(19, 7)), d=SLOW, **HUNTERS
    )
    assert (found.unit.name, found.harm, found.risk) == ("d", Harm.DOWN, forecast.dangers[found.unit.id])
    assert set(first_steps(found)) == {Attack, Suppress}
    shots = [each for each in view.legal_commands() if isinstance(each, Attack)]
    least = min(forecast.dangers_after(each)[found.unit.id] for each in shots)
    assert first_steps(found)[Attack].risk == pytest.approx(least, abs=0.01)
    assert least < found.risk


def test_an_actor_who_can_get_out_of_reach_is_told_so():
    _, forecast, found = search(ground(60, 5, a=(32, 2), m=(50, 2), n=(50, 3)), **HUNTERS)
    escape = first_steps(found)[Move]
    x, y = escape.steps[0].to
    assert escape.risk == 0 and not forecast.threatened[y, x]


def test_a_shot_that_needs_a_move_comes_after_one():
    drawing = """
        .a.#..........
        ...#..........
        ..........dm..
        ...........n..
    """
    marksman = sheet("Marksman Rifle", skills={"Firearms: Rifles": 4}, AGI=5, AWR=30)
    view, _, found = search(drawing, a=marksman, d=SLOW, **HUNTERS)
    move, attack = first_steps(found)[Move].steps
    assert view.objection(attack) and not view.after(move).objection(attack)


def test_an_actor_who_cannot_help_has_no_options():
    found = search(
        ground(44, 5, a=(0, 2), d=(40, 2), m=(41, 2), n=(41, 3)), a=sheet(AWR=30), d=SLOW, **HUNTERS
    )[2]
    assert (found.unit.name, found.options) == ("d", [])


def test_a_spray_counts_by_its_chance_to_burn_which_is_none_for_the_sealed():
    drawing = ground(24, 9, a=(4, 4), d=(4, 5), m=(14, 4))
    view, forecast, found = search(drawing, d=sheet("Sealed Enviro-Suit"), m="corroder")
    assert found.harm is Harm.BURN and 0 < first_steps(found)[Attack].risk < found.risk < 1
    (sealed,) = (each.id for each in view.allies if each.name == "d")
    assert attacks_on(sealed, forecast) and forecast.burns[sealed] == 0


@pytest.mark.parametrize("scenario", ["first-contact", "market-day"])
def test_every_option_in_a_real_game_is_legal_and_lowers_the_chance(scenario):
    options = 0
    for match in positions(scenario, 6):
        view = match.player
        found = find_countermeasures(view, view.forecast(Opposition()))
        for option in found.options if found else ():
            first, *rest = option.steps
            assert not view.objection(first) and not any(view.after(first).objection(each) for each in rest)
            assert option.risk < found.risk
            options += 1
    assert options


def test_a_critical_friend_is_helped_by_treatment_and_not_by_shots():
    medic = sheet("Pistol", "Trauma Kit", skills={"Medicine: Trauma": 4, "Medicine: Field Care": 4}, AWR=30)
    field = AegisBattle(ground(70, 5, a=(0, 2), d=(3, 2), m=(69, 2)), a=medic, m="pack-hunter", sides=PACK)
    view = field.become("d", lambda state: state.with_part(Location.TORSO, first=0)).turn_of("a").view("blue")
    found = find_countermeasures(view, view.forecast(Opposition()))
    (option,) = found.options
    assert found.harm is Harm.COLLAPSE and [type(each) for each in option.steps] == [Move, Treat]
    check = view.after(option.steps[0]).preview(option.steps[1]).check
    assert option.risk == pytest.approx(found.risk * (1 - check.chance))


def test_a_unit_that_will_be_hurt_but_not_dropped_is_helped_by_the_damage():
    armoured = sheet("Assault Rifle", "Heavy Assault Armour", STR=6, FOR=20, AGI=5, AWR=30)
    view, forecast, found = search(ground(60, 5, a=(32, 2), m=(50, 2), n=(50, 3)), a=armoured, **HUNTERS)
    assert forecast.dangers[view.active] < 0.02
    assert (found.harm, found.risk) == (Harm.DAMAGE, forecast.damages[view.active])
    assert first_steps(found)[Move].risk == 0


def test_a_way_out_keeps_clear_of_the_territory_of_an_enemy_that_is_out_of_sight():
    view, forecast, found = search(ground(60, 25, a=(32, 12), m=(50, 12), n=(50, 13)), **HUNTERS)
    usual = first_steps(found)[Move].steps[0].to
    territory = Circle(*usual, 4)
    guarded = view.changed(homes=(Home(0, territory, True),))
    other = first_steps(find_countermeasures(guarded, forecast.after(guarded)))[Move].steps[0].to
    assert territory.holds(Footprint(*usual)) and not territory.holds(Footprint(*other))


def test_with_nothing_better_a_move_that_passes_the_danger_to_a_weaker_friend_is_listed():
    tough, pack = (
        sheet("Combat Armour + Helmet", AGI=1, FOR=4, AWR=30),
        dict.fromkeys("mn", "elite-pack-hunter"),
    )
    drawing = ground(16, 3, a=(8, 1), d=(6, 1), m=(14, 0), n=(14, 2))
    found = search(drawing, a=tough, d=sheet(AGI=1, AWR=1, FOR=1), **pack)[2]
    (option,) = found.options
    assert found.unit.name == "a" and option.risk < found.risk and option.worse_off[0].name == "d"


def test_an_actor_who_is_prone_is_told_to_stand_and_then_run():
    field = AegisBattle(ground(60, 5, a=(32, 2), m=(46, 2), n=(46, 3)), a=RIFLEMAN, sides=PACK, **HUNTERS)
    view = field.become("a", knock_down).view("blue")
    option = first_steps(find_countermeasures(view, view.forecast(Opposition())))[Stand]
    assert isinstance(option.steps[1], Move) and option.risk == 0


def test_a_move_that_turns_the_pack_on_a_friend_says_so_however_tough_the_friend():
    tough = sheet("Heavy Assault Armour", STR=6, FOR=20, AGI=1, AWR=1)
    found = search(ground(60, 5, a=(42, 2), d=(38, 2), m=(50, 2), n=(50, 3)), d=tough, **HUNTERS)[2]
    friend, risk = first_steps(found)[Move].worse_off
    assert friend.name == "d" and risk < 0.05


def test_an_actor_who_cannot_help_is_told_what_a_friend_can_do_in_time():
    field = AegisBattle(
        ground(70, 5, a=(0, 2), d=(44, 2), m=(62, 2), n=(62, 3)),
        a=sheet(AWR=30),
        d=sheet(AGI=5, AWR=18),
        sides=PACK,
        **HUNTERS,
    )
    view = field.view("blue")
    found = find_countermeasures(view, view.forecast(Opposition()))
    (option,) = found.later.options
    assert (found.options, found.later.view.actor.name, option.risk) == ([], "d", 0)
    field.turn_of("d").apply(*option.steps)
    assert field.view("blue").forecast(Opposition()).dangers[field["d"].id] == 0


def test_no_friend_is_named_whose_turn_comes_after_the_attack():
    drawing = ground(70, 5, a=(0, 2), d=(44, 2), m=(62, 2), n=(62, 3))
    found = search(drawing, a=sheet(AWR=30), d=sheet(AGI=3, AWR=1), **HUNTERS)[2]
    assert (found.unit.name, found.acting_first, found.later) == ("d", [], None)


def test_a_grenade_is_offered_only_where_it_would_spare_the_friends():
    thrower = sheet("Frag Grenade", skills={"Athletics": 4}, STR=5, AGI=5, AWR=30)

    def offered(friend):
        found = search(
            ground(44, 14, a=(10, 6), d=friend, m=(22, 6), n=(22, 7)), a=thrower, d=SLOW, **HUNTERS
        )[2]
        return Throw in first_steps(found)

    assert offered((33, 6)) and not offered((24, 6))


def test_someone_in_armour_is_not_told_to_escape_mere_damage_by_leaving_a_soldier_to_fall():
    armoured = sheet("Heavy Assault Armour", STR=6, FOR=20, AGI=5, AWR=30)
    _, forecast, found = search(
        ground(70, 5, a=(40, 2), d=(34, 2), m=(52, 2), n=(52, 3)), a=armoured, d=SLOW, **HUNTERS
    )
    assert found.harm is Harm.DAMAGE and found.unit.name == "a"
    for option in found.options:
        assert sum(forecast.dangers_after(option.steps[0]).values()) < 0.05


def test_treatment_is_offered_for_a_critical_friend_who_will_also_be_attacked():
    medic = sheet("Trauma Kit", skills={"Medicine: Trauma": 4}, AGI=3, AWR=1)
    field = AegisBattle(
        ground(30, 5, a=(9, 2), d=(10, 2), m=(13, 2)), a=medic, d=SLOW, m="pack-hunter", sides=PACK
    )
    view = field.become("d", lambda state: state.with_part(Location.TORSO, first=0)).turn_of("a").view("blue")
    found = find_countermeasures(view, view.forecast(Opposition()))
    assert found.harm is Harm.DOWN and first_steps(found)[Treat].risk < found.risk
