import pytest
from msgspec.structs import replace

from game.api import load_scenario
from game.engine.commands import Attack, EndTurn, Move, TakeCover
from game.engine.events import Moved
from game.engine.match_config import MatchConfig
from game.engine.scenario import Force, Hazard, Wave
from game.grid.cells import distance
from game.match.click_planner import Planner
from game.match.match import Match
from game.match.repeated_attack import RepeatedAttack
from game.match.squad_moves import LEAD_METRES, LEAST_GAP_METRES, plan_squad_move
from game.match.standing_orders import MOST_IDLE_ROUNDS, StandingOrders, Stop
from game.match.ways import hazards_for, way_for_click
from tests.support.aegis_battle import of, setup
from tests.support.aetherfall_battle import duel_setup
from tests.support.units import sheet

QUICK, SLOW = sheet("Assault Rifle", AGI=3, AWR=20), sheet("Pistol", AGI=1, AWR=12)


def road(*rows):
    return " ".join(row.ljust(97, ".") + end for row, end in zip(rows, ["#m."] + ["###"] * 20, strict=False))


class Game:
    """Blue plays by its standing orders, and red by a list of commands and then by ending its turns."""

    def __init__(self, battle_setup, secrets=True):
        self.match = Match(MatchConfig.of(battle_setup, secrets=secrets, seed=0))
        self.orders, self.red = StandingOrders(self.match, "blue"), []
        self.until_asked()

    @property
    def view(self):
        return self.match.battle.view("blue")

    def __getitem__(self, name):
        return next(unit for unit in self.match.battle.view(None).units.values() if unit.name == name)

    def commands(self):
        while side := self.match.battle.to_act:
            command = (
                self.orders.next_command(self.view) if side == "blue" else (self.red or [EndTurn()]).pop(0)
            )
            if command is None:
                return
            self.match.battle.apply(command)
            yield command

    def until_asked(self):
        return list(self.commands())

    def go(self, cell):
        self.orders.move(self.view, way := way_for_click(self.view, [cell], None))
        return way

    def move_squad(self, cell):
        self.orders.move_squad(
            self.view, move := plan_squad_move(self.view, self.orders.squad(self.view), cell, None)
        )
        return move


def test_the_way_that_was_previewed_is_the_way_that_is_taken():
    game = Game(setup(road("a" + "." * 40 + "=", "." * 41 + "="), a=QUICK))
    way = game.go((74, 1))
    assert [each for each in game.until_asked() if isinstance(each, Move)] == [leg.move for leg in way.legs]
    assert (game["a"].footprint.cell, game.view.round) == ((74, 1), len(way.turns))
    assert (game.orders.orders, game.orders.stopped) == ({}, None)


def test_a_way_is_found_again_when_someone_stands_where_a_turn_was_to_end():
    game = Game(setup(road("a", "." * 30 + "." * 29 + "d"), a=QUICK, d=SLOW))
    way = game.go((74, 0))
    game.until_asked()
    game.match.battle.apply(Move(way.turns[1][-1].move.to))
    game.orders.hold(game.view)
    game.until_asked()
    assert game["a"].footprint.cell == (74, 0)


def test_a_sighting_stops_the_move_with_its_ap_unspent_and_says_why():
    drawing = " ".join(
        ["a" + "." * 79, "#" * 36 + "." + "#" * 43, "#" * 36 + "." + "#" * 43, "#" * 36 + "m" + "#" * 43]
    )
    game = Game(setup(drawing, a=QUICK, m=SLOW))
    game.go((79, 0))
    game.until_asked()
    assert (game["a"].footprint.x, game["a"].ap) == (35, 2)
    assert game.orders.stopped[:2] == ("m came into sight", ("a",))
    game.orders.carry_on(game.view)
    game.until_asked()
    assert (game["a"].footprint.x, game.view.round) == (79, 3)


def test_a_wave_that_is_announced_stops_every_order_until_the_player_says_to_carry_on():
    wave = Wave((Force("rifleman", (99, 0)),), round=2, warning="More are coming.")
    game = Game(setup(road("a", "d"), a=QUICK, d=SLOW, sides={"red": {"waves": (wave,)}}))
    game.move_squad((90, 0))
    game.until_asked()
    assert (game.view.round, game.orders.stopped[:2]) == (2, ("More are coming.", ("a", "d")))
    game.orders.carry_on(game.view)
    game.until_asked()
    assert min(game[name].footprint.x for name in "ad") >= 88


@pytest.mark.parametrize("secrets", [True, False])
def test_the_squad_keeps_together_goes_round_a_hazard_and_gathers_at_the_cell(secrets):
    hazards = (Hazard("Hot Zone", (30, 0), 4),)
    game = Game(setup(road("a", "d", "e", *[""] * 5), a=QUICK, d=SLOW, e=QUICK, hazards=hazards), secrets)
    hot = hazards_for(game.view)
    assert game.orders.squad_objection(game.view) is None
    move = game.move_squad((70, 1))
    for _ in game.commands():
        assert all(distance(game["d"].footprint, game[name].footprint) <= LEAD_METRES + 4 for name in "ae")
    assert game.orders.stopped is None
    assert all(abs(game[name].footprint.x - 70) <= 3 for name in "ade")
    assert abs(game.view.round - move.turns) <= 1
    assert not any(hot[y, x] for event in of(Moved, game.match.battle.history()) for x, y in event.path)


def test_the_squad_cannot_be_moved_in_contact():
    game = Game(setup("a.d" + "." * 40 + "m", a=QUICK))
    assert game.orders.squad_objection(game.view) == "In contact"


@pytest.mark.parametrize(
    ("red", "reason"),
    [
        (lambda game: Move((20, 0)), "m came closer"),
        (lambda game: Move((26, 0)), "m moved"),
        (lambda game: Attack(game["a"].id), "m attacked"),
    ],
)
def test_a_unit_holds_and_keeps_its_cover_until_an_enemy_does_something(red, reason):
    armoured = sheet("Assault Rifle", AGI=3, AWR=20, FOR=20)
    game = Game(setup("a=" + "." * 22 + "m...", a=armoured, m=sheet("Pistol", AGI=1)))
    game.match.battle.apply(TakeCover())
    game.orders.hold(game.view)
    game.red = [EndTurn(), red(game)]
    assert game.until_asked().count(TakeCover()) == 1
    assert (game.view.round, game.orders.stopped.reason) == (3, reason)


def test_a_side_that_only_holds_is_asked_again_in_the_end():
    game = Game(setup(road("a"), a=QUICK))
    game.orders.hold(game.view)
    game.until_asked()
    assert (game.view.round, game.orders.stopped.names) == (1 + MOST_IDLE_ROUNDS, ("a",))


def test_what_an_unseen_enemy_does_changes_no_order():
    played = []
    for red in ([], [Move((99, 0))]):
        game = Game(setup(road("a", "d"), a=QUICK, d=SLOW))
        game.move_squad((70, 0))
        game.red = list(red)
        played.append([each for each in game.until_asked() if each not in red])
    assert played[0] == played[1]


def test_in_contact_the_player_ends_the_first_turn_of_a_long_move():
    game = Game(setup("m..a" + "." * 80, a=QUICK, m=SLOW))
    game.go((80, 0))
    assert [type(each) for each in game.until_asked()] == [Move]
    assert game.view.can_undo
    game.match.battle.apply(EndTurn())
    game.until_asked()
    assert game["a"].footprint.x == 80


def test_aetherfall_takes_a_long_way_one_declaration_after_another():
    game = Game(duel_setup(road("a")))
    way = game.go((60, 0))
    assert len([each for each in game.until_asked() if isinstance(each, Move)]) == len(way.turns) > 2
    assert game["a"].footprint.cell == (60, 0)


def test_a_side_with_nobody_left_to_act_has_no_orders_to_stop():
    game = Game(setup(road("a"), a=QUICK))
    assert not game.orders.are_playing(game.view.changed(units={}, active=None))


def test_keep_firing_hands_back_the_rest_of_a_turn_in_which_the_gun_stops():
    game = Game(setup("a=......m", a=sheet("Assault Rifle", AGI=9, AWR=20), m=sheet("Helmet", FOR=20, AWR=1)))
    firing, view = RepeatedAttack(Attack(game["m"].id), game.view.turn), game.view
    assert firing.next_command(view) == firing.attack
    empty = view.actor.state.with_loadout(weapons=(replace(view.actor.state.loadout.in_hand, rounds=0),))
    view = view.changed(units={**view.units, view.active: replace(view.actor, state=empty)})
    assert firing.next_command(view) is None


def test_a_pilot_beside_an_empty_frame_is_left_out_of_a_squad_move():
    match = Match(MatchConfig.of(load_scenario("kestrel-relay"), seed=0))
    while match.battle.to_act != "squad":
        match.battle.apply(EndTurn())
    orders, view = StandingOrders(match, "squad"), match.battle.view("squad")
    orders.move_squad(view, move := plan_squad_move(view, orders.squad(view), (40, 46), None))
    assert move.warnings == ["Cass stays to mount Bulwark"]
    assert [view.units[id].name for id in orders.squad(view) if id not in orders.orders] == ["Cass"]


def test_nobody_in_a_squad_of_four_is_ever_far_from_the_next():
    game = Game(setup(road(*"adef"), a=QUICK, d=QUICK, e=QUICK, f=QUICK))
    move = game.move_squad((45, 1))
    for _ in game.commands():
        *_, second, first = sorted(game[name].footprint.x for name in "adef")
        assert first - second <= LEAST_GAP_METRES + 4
    assert game.view.round - 1 == move.turns == 3
    assert min(game[name].footprint.x for name in "adef") >= 42


def test_an_enemy_that_is_out_of_sight_again_is_said_to_be_with_where_it_was_seen():
    game = Game(setup(".....a..... #####.##### m..........", a=QUICK, m=SLOW))
    game.orders.hold(game.view)
    game.red = [Move((9, 2)), Move((10, 2))]
    game.until_asked()
    assert game.orders.stopped.reason == "m was seen, and is out of sight again"
    assert game.orders.stopped.seen_at == of(Moved, game.match.battle.history("blue"))[-1].path[-1]


def test_a_move_onto_a_burrower_is_warned_of():
    game = Game(
        setup(
            "a...m.... ......... .........",
            a=QUICK,
            m="juvenile-burrower",
            forces_of={"m": {"burrowed": True}},
        )
    )
    view = game.view.changed(units=game.match.battle.view(None).units)
    assert "A Burrower lies here" in Planner().preview(view, (4, 0), None).warnings
    assert "A Burrower lies here" not in Planner().preview(view, (1, 0), None).warnings


def test_two_stops_are_both_explained_and_both_carried_on():
    waves = (Wave((Force("rifleman", (99, 0)),), round=2, warning="More are coming."),)
    game = Game(setup(road("a", "d"), a=QUICK, d=SLOW, sides={"red": {"waves": waves}}))
    game.orders.hold(game.view, [game["d"].id])
    held = game.orders.orders[game["d"].id]
    game.orders.cancel([game["d"].id])
    game.go((90, 0))
    game.until_asked()
    game.orders.stopped = Stop("m moved", ("d",), {game["d"].id: held})
    game.match.battle.apply(EndTurn())
    game.until_asked()
    assert game.orders.stopped[:2] == ("m moved. More are coming.", ("d", "a"))
    game.orders.carry_on(game.view)
    assert game.orders.orders.keys() == {game["a"].id, game["d"].id}
