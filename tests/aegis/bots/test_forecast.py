import itertools
import math

import pytest

from game.aegis.commands import Suppress, Throw
from game.api import Battle, RuleError, forecast, hire, load_scenario, play_out
from game.engine.commands import Attack, Concede, EndTurn, Move
from game.engine.events import Moved
from game.engine.match_config import Opposition
from game.engine.scenario import Controller
from game.rulesets import make_bot
from rules.aegis.terms import Location
from rules.terms import Pace
from tests.support import soaks
from tests.support.aegis_battle import AegisBattle, of, setup
from tests.support.forecast_trials import SOLO, Trial, calibration
from tests.support.machines import ground
from tests.support.turns import take_turn, victims
from tests.support.units import sheet

SCRIPTED = {"red": {"controller": Controller.CHIMERA}}
QUICK = sheet("Assault Rifle", "Smoke Grenade", AGI=5, STR=5)


def pack(drawing, **details):
    """The Hunters have all had a turn in which they stood still, and it is a's."""
    units = dict.fromkeys("mnpq", "pack-hunter") | {"a": QUICK} | details
    units = {key: value for key, value in units.items() if len(key) > 1 or key in drawing}
    return AegisBattle(drawing, sides=SCRIPTED, **units).until_round(2).turn_of("a")


def threat(field, mark, difficulty="normal"):
    return next(each for each in forecast(field.view("blue"), difficulty) if each.enemy == field[mark].id)


def foreseen(field):
    return field.view("blue").forecast(Opposition())


@pytest.mark.parametrize(("difficulty", "bites"), [("easy", 1), ("normal", 2)])
def test_it_names_the_victim_the_way_and_the_attacks_that_the_script_then_makes(difficulty, bites):
    field = pack("a.......m" + " ........." * 10 + " d........")
    expected = threat(field, "m", difficulty)
    events = take_turn(field, "m", make_bot("chimera", "red", 0, difficulty))
    assert (expected.victim, expected.attacks) == (field["a"].id, bites)
    assert expected.path == of(Moved, events)[0].path
    assert victims(field, events)[0] == "a"
    assert field["a"].footprint.cell in expected.cells


def test_a_beast_too_far_to_bite_has_no_victim_and_a_harder_one_reaches_farther():
    field = pack("a" + "." * 27 + "m")
    normal, hard = threat(field, "m"), threat(field, "m", "hard")
    assert (normal.victim, normal.attacks, normal.drop, hard.victim) == (None, 0, 0, field["a"].id)
    assert min(normal.cells) == (7, 0)
    assert normal.path
    assert normal.cells < hard.cells


def test_it_cannot_reach_through_a_wall_or_past_someone_who_fills_a_gap():
    field = pack("a..#... ...d..m ...#...")
    assert threat(field, "m").victim == field["d"].id
    assert {x for x, _ in threat(field, "m").cells} == {3, 4, 5, 6}
    assert foreseen(field).dangers[field["a"].id] < foreseen(field).dangers[field["d"].id] / 4


def test_the_chance_to_drop_in_one_bite_is_that_of_the_preview():
    field = pack("am").become("a", lambda state: state.with_part(Location.TORSO, first=1, second=1))
    expected = threat(field, "m", "easy").drop
    assert expected > 0.1
    assert expected == pytest.approx(field.turn_of("m").preview(Attack(field["a"].id)).odds.drop)


def test_each_more_in_the_mob_adds_to_the_danger_and_the_pack_then_turns_on_the_next():
    dangers = [
        foreseen(field := pack(each)).dangers[field["a"].id] for each in (".am ...", "nam ...", "nam pq.")
    ]
    assert 0 < dangers[0] < dangers[1] < dangers[2] < 1
    field = pack("nam... pq...d").become(
        "a", lambda state: state.with_part(Location.TORSO, first=0, second=1)
    )
    assert {each.victim for each in foreseen(field).threats} == {field["a"].id}


def test_only_those_who_act_before_a_soldier_count_toward_their_danger():
    field = AegisBattle("a....dm", sides=SCRIPTED, m="pack-hunter", seed=1)
    order = list(field.view(None).order)
    dangers = {mark: foreseen(field.turn_of(mark)).dangers_before_own_turn[field["d"].id] for mark in "ad"}
    between = order[order.index(field["a"].id) :] + order
    bites_first = between.index(field["m"].id) < between.index(field["d"].id)
    assert dangers["d"] > 0
    assert foreseen(field.turn_of("a")).dangers[field["d"].id] > 0
    assert (dangers["a"] > 0) == bites_first


def test_a_move_a_shot_suppression_and_smoke_each_lessen_the_danger():
    field = pack(" ".join(["." * 22 + "a" + "." * 14 + "m", "." * 37 + "n", "." * 37 + "p"]))
    now, ours = foreseen(field), field["a"].id
    assert now.dangers[ours] > 0.05
    assert now.dangers_after(Move((12, 0)))[ours] == 0
    assert now.dangers_after(Move((23, 0)))[ours] > 0.05
    assert now.dangers_after(Suppress((37, 1)))[ours] < now.dangers[ours]
    weak = field.become("m", lambda state: state.with_part(Location.TORSO, first=0, second=1))
    assert foreseen(weak).dangers_after(Attack(field["m"].id))[ours] < foreseen(weak).dangers[ours]


def test_a_cone_of_fire_protects_nobody_from_a_pack_that_acts_after_it_has_ceased():
    slow, gunner = sheet("Pistol", AGI=1, AWR=1), sheet("Assault Rifle", AGI=5, STR=5, AWR=30)
    drawing = ground(30, 5, a=(2, 2), d=(12, 2), m=(20, 1), n=(20, 2), p=(20, 3))
    field = pack(drawing, a=gunner, d=slow)
    ours, plain = field["d"].id, foreseen(field).dangers[field["d"].id]
    field.play(Suppress((20, 2)))
    assert foreseen(field).dangers[ours] < plain / 2
    while field.view(None).active != ours:
        field.play(EndTurn())
    told = foreseen(field).dangers[ours]
    assert field["a"].cone and not field.turn_of("a")["a"].cone
    assert told == pytest.approx(foreseen(field).dangers[ours], abs=0.02) and told > plain / 2


def test_those_whom_a_wreck_would_throw_out_are_in_danger_from_the_rest_of_the_pack():
    drawing = ground(34, 9, a=(12, 3), m=(22, 3), n=(22, 4), p=(22, 5))
    hunters = dict.fromkeys("mnp", "elite-pack-hunter")
    crew = {"a": [sheet("Pistol", AWR=30)]}
    start = setup(drawing, a="armoured-personnel-carrier", crews=crew, sides=SCRIPTED, **hunters)
    field = AegisBattle.resume(Battle(start, 1).snapshot()).until_round(2).turn_of("a1")
    assert field["a1"].shut_in and foreseen(field).dangers[field["a1"].id] < 0.005
    field.become("a", lambda state: state.with_part(Location.TORSO, first=1, second=0, layers=()))
    assert foreseen(field).dangers[field["a1"].id] > 0.05


def test_smoke_spoils_the_best_shot_of_an_enemy_who_thinks():
    field = AegisBattle("a" + "." * 50 + "m", a=QUICK).turn_of("a")
    shot = threat(field, "m")
    assert (shot.scripted, shot.victim, shot.path) == (False, field["a"].id, ())
    assert 0 < shot.drop == pytest.approx(foreseen(field).dangers[field["a"].id], abs=0.05)
    assert foreseen(field).dangers_after(Throw("Smoke Grenade", (3, 0)))[field["a"].id] < shot.drop / 2


def test_an_enemy_who_thinks_reaches_what_it_can_see_after_a_run():
    field = AegisBattle("d.......m ..#####.. ..#...#.. a.#####..").turn_of("a")
    assert field["a"].footprint.cell in threat(field, "m").cells
    assert (4, 2) not in threat(field, "m").cells


def test_neither_a_hidden_unit_nor_the_coming_dice_change_it():
    ghost = sheet("Pistol", AGI=30)
    drawings = (
        "a.....m.....#q. ............#..",
        "a.....m.....#.. ............#.q",
        "a.....m.....#.. .......q....#..",
    )
    found = [
        [
            (each.victim is not None, each.attacks, each.drop, each.cells)
            for each in forecast(field.view("blue"))
        ]
        for seed, drawing in enumerate(drawings)
        for field in [
            AegisBattle(drawing, sides=SCRIPTED, m="pack-hunter", q=ghost, hidden="q", seed=seed).turn_of("a")
        ]
    ]
    assert found[0][0][0]
    assert found[0] == found[1] == found[2]


def test_a_chimera_that_has_moved_on_all_its_closing_ap_comes_no_farther_to_strike():
    field = pack("a" + "." * 30 + "m", m="stalker")
    assert field["a"].footprint.cell not in threat(field, "m").cells
    field.turn_of("m").play(Move((12, 0), Pace.RUN))
    assert victims(field, take_turn(field, "m")) == []


def test_a_sleeper_threatens_nothing_and_an_unknown_difficulty_is_refused():
    field = AegisBattle(
        "a" + "." * 15 + "m", sides=SCRIPTED, m="pack-hunter", forces_of={"m": {"dormant": True}}
    )
    assert (threat(field, "m").victim, set(threat(field, "m").cells)) == (None, set())
    with pytest.raises(RuleError, match="difficulty"):
        forecast(field.view("blue"), "brutal")


def test_the_veteran_shoots_first_at_the_one_that_is_about_to_bite():
    drawing = "m" + "." * 24 + "a" + "." * 24 + "n....d"
    for flipped in (drawing, drawing[::-1]):
        field = pack(flipped, d=sheet("Pistol", FOR=2))
        bot = make_bot("veteran", "blue", 0)
        events = take_turn(field, "a", bot)
        assert victims(field, events)[0] == "n"


def test_it_holds_through_a_game():
    trial = Trial().play("undercut", 1)
    assert trial.counts["attacks"] > 10
    assert trial.share("named", "turns") >= 0.9
    assert trial.share("in cells", "attacks") == 1


def agrees(outcomes, slack):
    rows = list(calibration(outcomes))
    print(
        *("{:.0%} to {:.0%}: {} cases, said {:.1%}, happened {:.1%}".format(*row) for row in rows), sep="\n"
    )
    return all(abs(said - got) <= slack + 3 * math.sqrt(said * (1 - said) / n) for _, _, n, said, got in rows)


@pytest.mark.soak
def test_it_names_the_first_victim_and_its_chances_come_true():
    drops = []
    for name in soaks.sized(SOLO, SOLO[::4]):
        trial = Trial()
        for seed in range(soaks.sized(50, 4)):
            trial.play(name, seed)
        named, reached = trial.share("named", "turns"), trial.share("in cells", "attacks")
        print(f"{name}: {trial.counts['turns']} turns, {named:.1%} named, {reached:.1%} in reach")
        assert named >= 0.9
        assert reached >= 0.99 or not trial.counts["attacks"]
        drops += trial.drops
    assert agrees(drops, slack=0.02)


@pytest.mark.soak
def test_a_squad_that_stands_still_drops_as_often_as_it_was_told():
    trial = Trial()
    for seed in range(soaks.sized(100, 6)):
        trial.play_standing_still("first-contact", seed)
    assert agrees(trial.dangers, slack=0.1)


@pytest.mark.parametrize(
    "name", soaks.some_soaking([*SOLO, "last-water", "iron-duel", "spark-and-spell"], quick=())
)
def test_any_view_of_a_game_has_one(name):
    battle = Battle(load_scenario(name), 5)
    sides = battle.setup.scenario.sides
    bots = {
        side.id: hire("chimera" if side.controller == "chimera" else "random", side.id, 5) for side in sides
    }
    for _ in itertools.islice(play_out(battle, bots), 0, soaks.sized(900, 200), 7):
        for view in map(battle.view, (None, *bots)):
            threats = forecast(view, "hard")
            assert view.side is None or {each.enemy for each in threats} >= {each.id for each in view.enemies}
            assert all(
                0 <= each.drop <= 1 and (each.victim is None) == (not each.attacks) for each in threats
            )


def test_a_battle_that_is_over_or_waiting_for_a_die_still_has_one():
    field = pack("a.......m", typing_dice=["blue"])
    field.apply(Attack(field["m"].id))
    assert field.view("blue").decision
    assert threat(field, "m").victim == field["a"].id
    field = pack("a.......m")
    field.apply(Concede("red"))
    assert (threat(field, "m").victim, threat(field, "m").path) == (None, ())
