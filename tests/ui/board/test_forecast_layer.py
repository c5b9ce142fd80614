import pygame

from game.aegis.bots.forecast.imagined_units import fallen
from game.aegis.commands import Burrow
from game.api import Battle
from game.content.settings import ForecastDetail
from game.engine.card_and_action_types import percent
from game.engine.commands import Move
from game.engine.components import Home
from game.engine.forecast import Intent
from game.engine.match_config import Difficulty, MatchConfig, Opposition
from game.engine.scenario import Controller, DirectedUnit, Director
from game.grid.areas import Circle
from game.match.click_planner import MOST_SHOTS_AFTER_A_MOVE, Planner
from game.match.match import Match
from game.ui.aegis.card_outlook import outlook
from game.ui.board.camera import Camera
from game.ui.board.danger_plates import DIGGING, chance_of_loss, danger_plate, danger_plates, plate_for_move
from game.ui.board.enemy_intents import IntentArrows
from game.ui.board.forecast_layer import CROWD, _cell_marks
from game.ui.board.ground_marks import signal_marks
from game.ui.board.out_of_sight import Interests, out_of_sight
from game.ui.board.plan_overlay import PlanOverlay
from game.ui.board.plates import Plate
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.replay.screen import ReplayScreen
from rules.aegis.actions.weapon_handling import with_fault
from rules.aegis.health import injury
from rules.aegis.terms import Location
from rules.aegis.units.loadout import Fault
from tests.support.aegis_battle import AegisBattle, setup
from tests.support.legibility import show
from tests.support.machines import GREEN, ground
from tests.support.mob import mobbed
from tests.support.player import Player
from tests.support.units import sheet

FIRST = sheet("Assault Rifle", AGI=5, AWR=30)
FIELD = ground(34, 9, a=(12, 4), m=(30, 4), n=(30, 6))
PACK = {
    "a": FIRST,
    "m": "pack-hunter",
    "n": "pack-hunter",
    "sides": {"red": {"controller": Controller.CHIMERA}},
}


def seated(difficulty=Difficulty.NORMAL, **config):
    return Player.seated(MatchConfig.of(setup(FIELD, **PACK), seed=1, difficulty=difficulty, **config))


def plates(player):
    return [plate[:2] for plate in player.top_screen.viewport.board.forecast.plates.values()]


def test_the_victim_has_a_plate_and_the_strip_says_who_is_after_whom():
    player = seated()
    (danger,) = player.top_screen.viewport.forecast.dangers.values()
    assert plates(player) == [(f"a · {percent(danger)} down", "2 enemies will attack, up to 4 times")]
    assert player.reads().count("› a") == 2
    assert percent(danger) in player.reads()


def test_it_follows_the_difficulty_in_a_battle_and_in_its_replay():
    player = seated(Difficulty.EASY)
    assert plates(player)[0][1] == "2 enemies will attack"
    player.window.show(ReplayScreen(player.window, player.top_screen.match.replay()))
    assert player.top_screen.viewport.forecast_source.opposition.difficulty is Difficulty.EASY


def test_a_beast_that_a_person_plays_only_could_attack():
    player = seated(hot_seat=True)
    assert plates(player)[0][1].startswith("2 enemies could attack")
    assert "› a" not in player.reads()


def test_pointing_at_a_cell_gives_the_chance_from_there():
    player = seated()
    player.point(player.find((8, 4)))
    assert plates(player) == [("Here: safe", "Out of reach of all in sight")]
    player.point(player.find((14, 4)))
    title, detail = plates(player)[0]
    player.click(player.pixel_of((14, 4)))
    player.wait()
    player.point((0, 0))
    assert plates(player) == [(title.replace("Here:", "a ·"), detail)]


def test_the_setting_gives_all_or_reach_or_none():
    player, pictures, shown = seated(), [], []
    for detail in ForecastDetail:
        player.window.change_settings(forecast=detail)
        player.point((0, 0))
        layer, plain = player.top_screen.viewport.board.forecast, player.pixels()
        shown.append((bool(layer.plates), layer.marks_cells, "› a" in player.reads()))
        pictures.append(plain)
    assert shown == [(True, True, True), (False, True, False), (False, False, False)]
    assert len(set(pictures)) == 3


def test_pointing_at_an_enemy_marks_all_that_it_can_reach():
    player, marked = seated(), []
    for detail in (ForecastDetail.REACH, ForecastDetail.NONE):
        player.window.change_settings(forecast=detail)
        player.point(player.find((30, 4)))
        player.pixels()
        cell = pygame.Rect(player.pixel_of((27, 7)), (20, 20))
        marked.append(pygame.image.tobytes(player.window.surface.subsurface(cell), "RGB"))
    assert marked[0] != marked[1]


def test_the_dying_stay_in_the_strip_with_their_clock():
    player = Player.seated(
        MatchConfig.of(setup("a.d" + "." * 40 + "m", a=FIRST, d=sheet("Pistol", FOR=7)), seed=1)
    )
    match = player.top_screen.match
    field = AegisBattle.resume(match.battle.snapshot()).become("d", injury.fall)
    player.top_screen.viewport.reset(field.view("blue"), [])
    player.top_screen.viewport.lay_out()
    assert any(spot.id == f"unit:{field['d'].id}" for spot, _ in player.layer.hotspots())
    assert "| 7 | d" in player.reads()


def test_a_vehicles_danger_shows_on_its_crew_and_at_the_end_of_a_drive():
    drawing = ground(34, 9, a=(12, 3), m=(22, 4))
    start = setup(drawing, a="wheeled-4x4", crews={"a": [FIRST]}, m="elite-burrower", sides=PACK["sides"])
    field = AegisBattle.resume(Battle(start, 1).snapshot()).become(
        "a", lambda state: state.with_part(Location.TORSO, first=1)
    )
    view = field.turn_of("a1").view("blue")
    forecast = view.forecast(Opposition())
    shown = chance_of_loss(view.units[field["a"].id], forecast.dangers[field["a"].id])
    assert outlook(view, forecast, view.active).text == f"a: {shown}, and thrown out"
    assert plate_for_move(view, forecast).title == f"Here: {shown}"
    assert shown.endswith("% to be wrecked")


def test_nobody_is_told_that_they_are_safe_beside_an_enemy_that_has_just_gone_out_of_sight():
    field = AegisBattle("a.....m. ..#####. ..#.....", a=FIRST, m="pack-hunter")
    field.turn_of("m").play(Move((4, 2)))
    view = field.turn_of("a").view("blue")
    assert not view.enemies
    assert outlook(view, view.forecast(Opposition()), view.active).text.startswith("m last seen ")
    assert danger_plates(view, view.forecast(Opposition()))[field["a"].id][:2] == (
        "1 unseen may attack",
        "m was 7 m from a",
    )


def test_a_card_gives_both_the_verdict_of_the_enemies_in_sight_and_the_number_unseen():
    field = AegisBattle(f"a.....m.{'.' * 50}n ..#####.{'.' * 51} ..#.....{'.' * 51}", **PACK)
    field.turn_of("m").play(Move((4, 2)))
    view = field.turn_of("a").view("blue")
    assert [each.name for each in view.enemies] == ["n"]
    assert (
        outlook(view, view.forecast(Opposition()), view.active).text
        == "Not a target, but 1 unseen may attack"
    )


def test_a_group_that_arrives_unseen_stays_marked_until_the_round_in_which_it_acts_is_over():
    director = Director((DirectedUnit("pack-hunter"),), 1, ((28, 8),), waves=1, rounds=(2, 2))
    drawing = " ".join(["a.........#.........m.........", *["." * 10 + "#" + "." * 19] * 9])
    field, marks, cards = AegisBattle(drawing, a=FIRST, sides={"red": {"director": director}}), [], []
    for round in range(1, 5):
        view = field.until_round(round).turn_of("a").view("blue")
        marks.append([words for _, words in signal_marks(view)])
        cards.append(outlook(view, view.forecast(Opposition()), view.active).text)
    assert marks == [["Arriving next round"], ["Just arrived"], ["Just arrived"], []]
    assert cards == ["No enemy in sight", *["More have arrived, out of sight"] * 2, "No enemy in sight"]


def test_a_danger_that_a_previewed_move_would_bring_on_another_says_so():
    drawing = ground(40, 9, a=(22, 4), d=(18, 4), m=(30, 4), n=(30, 6))
    player = Player.seated(MatchConfig.of(setup(drawing, **PACK, d=sheet(AGI=1, AWR=1)), seed=1))
    player.point((0, 0))
    assert not any("If you go" in title for title, _ in plates(player))
    player.point(player.find((13, 4)))
    assert any(title.startswith("If you go: d ") for title, _ in plates(player))


def test_everyone_whom_a_spray_will_catch_has_a_plate():
    drawing = ground(30, 9, a=(10, 4), d=(10, 5), e=(1, 0), m=(20, 4))
    field = AegisBattle(drawing, a=FIRST, m="corroder", sides=PACK["sides"]).until_round(2)
    view = field.turn_of("a").view("blue")
    forecast = view.forecast(Opposition())
    shown = danger_plates(view, forecast)
    assert set(shown) == {field["a"].id, field["d"].id}
    assert shown[field["d"].id].title == f"d · {percent(forecast.burns[field['d'].id])} acid burn"


def battered_truck():
    drawing = ground(34, 9, a=(12, 3), m=(22, 4), n=(22, 5))
    crew, hunters = {"a": [FIRST, sheet(AGI=1, AWR=1)]}, dict.fromkeys("mn", "elite-pack-hunter")
    start = setup(drawing, a="wheeled-4x4", crews=crew, sides=PACK["sides"], **hunters)
    field = AegisBattle.resume(Battle(start, 1).snapshot()).until_round(2)
    return field.become("a", lambda state: state.with_part(Location.TORSO, first=1))


def test_a_vehicles_plate_says_that_its_driver_acts_first():
    field = battered_truck()
    view = field.turn_of("a2").view("blue")
    assert danger_plates(view, view.forecast(Opposition()))[field["a"].id].detail.startswith(
        "Has a turn, then"
    )


def test_end_turn_asks_a_driver_who_is_in_grave_danger_and_has_not_moved():
    field, player = battered_truck().turn_of("a1"), Player()
    field.become("a1", lambda state: with_fault(state, state.loadout.ready, Fault.JAMMED))
    player.window.show(BattleScreen(player.window, Match(MatchConfig.of(field.setup), field)))
    player.wait()
    player.key(pygame.K_e)
    assert "wrecked by the forecast, and can still move" in player.reads()


def test_tab_goes_first_to_an_enemy_that_will_attack():
    drawing = ground(60, 9, a=(42, 4), m=(54, 4), n=(22, 4), things=[("=", 53, 3, 1, 3)])
    start = setup(drawing, a=FIRST, m="pack-hunter", n="harvester", sides=PACK["sides"])
    player = Player.seated(MatchConfig.of(start, seed=1))
    screen = player.top_screen
    [threat] = screen.viewport.forecast.attacks
    assert Planner().next_target(screen.player).id != threat.enemy
    player.key(pygame.K_TAB)
    assert screen.orders.planner.target == threat.enemy


def test_a_target_that_is_in_no_real_danger_has_only_a_small_plate():
    drawing = ground(34, 9, a=(12, 3), m=(22, 4))
    start = setup(drawing, a="line-rig", crews={"a": [GREEN]}, m="elite-pack-hunter", sides=PACK["sides"])
    field = AegisBattle.resume(Battle(start, 1).snapshot()).until_round(2).turn_of("a")
    view = field.view("blue")
    plate = danger_plates(view, view.forecast(Opposition()))[field["a"].id]
    assert plate[:2] == ("a is a target", "")


def test_nobody_is_told_that_they_are_safe_on_the_ground_of_a_warden_that_is_out_of_sight():
    field = AegisBattle(
        ground(12, 7, a=(1, 0), m=(6, 0), things=[("#", 2, 2, 5, 1), ("#", 2, 3, 1, 2)]), a=FIRST, m="warden"
    )
    field.turn_of("m").play(Move((5, 3)))
    view = field.turn_of("a").view("blue")
    view = view.changed(last_known=())
    assert not view.enemies
    assert plate_for_move(view, view.forecast(Opposition())).detail == "In the territory of one, out of sight"


def test_a_vehicle_half_off_the_screen_has_its_plate_and_no_marker():
    field, player = battered_truck().turn_of("a1"), Player()
    player.window.show(BattleScreen(player.window, Match(MatchConfig.of(field.setup), field)))
    player.wait()
    viewport, truck = player.top_screen.viewport, field["a"].id

    def marked_at(pixel):
        viewport.director.hold()
        at, camera = viewport.position_of(truck), viewport.camera
        camera.x, camera.y = at.x + (640 - pixel) / camera.zoom, at.y - 60 / camera.zoom
        player.send()
        return any(each.unit == truck for marker in viewport.markers.shown for each in marker.members)

    assert not marked_at(12) and truck in viewport.board.forecast.plated
    assert marked_at(-30)


def mobbed_friend(**others):
    """It is the turn of `a`, who is out of reach, and two beasts are about to attack `d`."""
    drawing = ground(70, 9, a=(2, 4), e=(2, 6), d=(50, 4), m=(58, 4), n=(58, 6))
    slow = dict.fromkeys("de", sheet(AGI=1, AWR=1))
    return AegisBattle(drawing, **PACK | slow | others).until_round(2).turn_of("a")


def test_a_critical_soldiers_plate_blames_their_wounds_and_not_a_friends_fall():
    field = mobbed_friend().become("e", lambda state: state.with_part(Location.TORSO, first=0))
    view = field.view("blue")
    forecast = view.forecast(Opposition())
    assert forecast.dangers[field["d"].id] > 0.2
    assert danger_plates(view, forecast)[field["e"].id].detail == "Critical: may collapse until treated"
    assert outlook(view, forecast, field["e"].id).text.startswith("Critical: ")


def test_the_next_victim_has_a_small_plate_and_a_move_s_plate_says_whose_fall_would_bring_the_pack():
    drawing = ground(70, 9, a=(2, 4), d=(50, 4), e=(47, 4), m=(58, 4), n=(58, 6), p=(58, 2))
    slow, pack = dict.fromkeys("de", sheet(AGI=1, AWR=1)), dict.fromkeys("mnp", "elite-pack-hunter")
    field = AegisBattle(drawing, **PACK | slow | pack).until_round(2).turn_of("a")
    view = field.view("blue")
    forecast, unit = view.forecast(Opposition()), field["e"]
    small = danger_plates(view, forecast)[unit.id]
    assert small[:2] == (f"Then e · {percent(forecast.dangers[unit.id])} down", "")
    assert danger_plate(forecast, unit, "Here:").detail == "Next, if d falls"


def test_the_plate_the_actors_card_and_tab_all_point_to_the_worst_attacker():
    field = mobbed_friend(m="juvenile-stalker", n="elite-pack-hunter")
    view = field.view("blue")
    forecast = view.forecast(Opposition())
    assert "n and 1 more will attack" in danger_plates(view, forecast)[field["d"].id].detail
    assert outlook(view, forecast, view.active).text.endswith("% to be down, by n")
    assert [Planner().next_target(view, each).name for each in (None, forecast)] == ["m", "n"]


def test_a_burrower_shows_where_it_will_dig_in(monkeypatch):
    placed = []
    monkeypatch.setattr(Plate, "place", lambda plate, *_: placed.append(plate.title))
    tracker = sheet("Assault Rifle", "Sensor Suite", AGI=5, AWR=30)
    field = AegisBattle(ground(34, 11, a=(12, 5), m=(22, 5)), a=tracker, m="burrower", sides=PACK["sides"])
    field.turn_of("m").play(Burrow())
    player = Player()
    player.window.show(BattleScreen(player.window, Match(MatchConfig.of(field.setup), field.turn_of("a"))))
    player.wait()
    threat = player.top_screen.viewport.forecast.threat(field["m"].id)
    assert threat.intent is Intent.UNDERMINE and DIGGING in placed and DIGGING in player.reads()
    assert len(IntentArrows(field.view("blue"), [threat], 40, 1).areas) == 1
    player.key(pygame.K_e)
    player.wait()
    assert field["m"].state.stance.undermining and field["m"].footprint.cell == threat.path[-1]
    assert [cloud.cells for cloud in field.view("blue").clouds] == [threat.area]


def test_burrowers_that_dig_in_together_share_a_plate():
    tracker = sheet("Assault Rifle", "Sensor Suite", AGI=5, AWR=30)
    field = AegisBattle(ground(34, 11, a=(12, 5), m=(22, 5)), a=tracker, m="burrower", sides=PACK["sides"])
    field.turn_of("m").play(Burrow())
    view = field.turn_of("a").view("blue")
    threat = view.forecast(Opposition()).threat(field["m"].id)
    beside, apart = (threat._replace(path=((threat.path[-1][0] + east, 5),)) for east in (2, 12))
    assert len(IntentArrows(view, [threat, beside], 40, 1)._dig_sites) == 1
    assert len(IntentArrows(view, [threat, apart], 40, 1)._dig_sites) == 2


def test_the_ground_that_a_spray_will_cover_is_washed():
    field = AegisBattle(ground(24, 9, a=(4, 4), m=(14, 4)), a=FIRST, m="corroder", sides=PACK["sides"])
    view = field.turn_of("a").view("blue")
    (threat,) = view.forecast(Opposition()).attacks
    assert threat.intent is Intent.SPRAY and {(4, 4), (4, 5)} <= threat.area and (10, 4) not in threat.area
    (area,), screen = IntentArrows(view, [threat], 20, 1).areas, pygame.Surface((480, 180))
    area.draw(screen, (0, 0))
    assert screen.get_at((90, 110)).g > 30 and screen.get_at((210, 110)).g == 0


def test_tab_takes_the_nearest_when_there_is_no_shot_at_any():
    drawing = ground(70, 9, a=(2, 4), d=(40, 4), m=(48, 4), n=(2, 8))
    units = {"a": sheet(AGI=5, AWR=30), "d": sheet(AGI=1, AWR=1), "m": "pack-hunter", "n": "harvester"}
    view = AegisBattle(drawing, **PACK | units).turn_of("a").view("blue")
    forecast = view.forecast(Opposition())
    assert view.units[forecast.attacks[0].enemy].name == "m"
    assert Planner().next_target(view, forecast).name == "n"


def test_a_condition_on_the_small_card_can_be_pointed_at():
    field, player = mobbed_friend(), Player()
    field.become("a", injury.knock_down)
    player.window.show(BattleScreen(player.window, Match(MatchConfig.of(field.setup), field)))
    player.wait()
    card = player.top_screen.viewport.hud.card_size
    x, y = (side * player.layer.scale for side in card.box.topleft)
    player.point((x + 10, y - 10))
    player.send()
    assert not card.whole and player.top_screen.viewport.hovered().tip[0] == "Prone"
    assert not player.top_screen.viewport.pointing_at_board
    player.point((x + 10, y + 10))
    player.send()
    assert card.whole


def test_a_target_that_will_not_drop_is_told_its_likely_damage():
    field = AegisBattle(
        ground(34, 9, a=(12, 4), m=(20, 4)),
        a=sheet("Heavy Assault Armour", STR=6, FOR=20, AWR=30),
        m="pack-hunter",
        sides=PACK["sides"],
    )
    view = field.turn_of("a").view("blue")
    forecast, id = view.forecast(Opposition()), field["a"].id
    assert forecast.damages[id] > 1
    assert (
        danger_plates(view, forecast)[id].title
        == f"a is a target: about {round(forecast.damages[id])} damage"
    )


def test_a_forecast_can_still_be_shown_once_its_enemies_have_gone_out_of_sight():
    field, player = mobbed_friend(m="stalker"), Player()
    player.window.show(BattleScreen(player.window, Match(MatchConfig.of(field.setup), field)))
    player.wait()
    viewport = player.top_screen.viewport
    view, forecast = viewport.view, viewport.forecast
    later = view.changed(units={id: unit for id, unit in view.units.items() if unit.side == view.side})
    for id in later.units:
        assert outlook(later, forecast, id) == outlook(view, forecast, id)
    interests = Interests((), forecast, lambda *_: None)
    marked = out_of_sight(later, viewport.animator.sprites, viewport.camera, interests, lambda _: True)
    assert any("and 1 more will attack" in each.plate.detail for each in marked)


def test_a_move_that_would_end_a_friends_danger_says_so():
    drawing = ground(40, 9, a=(13, 4), d=(18, 4), m=(30, 4), n=(30, 6))
    player = Player.seated(MatchConfig.of(setup(drawing, **PACK, d=sheet(AGI=1, AWR=1)), seed=1))
    view = player.top_screen.player
    before, there = view.forecast(Opposition()), view.after(Move((22, 4)))
    friend = next(id for id, unit in view.units.items() if unit.name == "d")
    down = {unit.id: fallen(unit) for unit in there.enemies}
    safe = there.changed(units={**there.units, **down}).forecast(Opposition())
    plate = danger_plates(there, safe, before)[friend]
    assert plate[:2] == ("If you go: d 0% down", f"From {percent(before.dangers[friend])} now")


def test_a_plate_promises_a_turn_first_only_if_no_blow_comes_before_it():
    def detail(hunter):
        drawing = ground(34, 9, a=(0, 0), d=(20, 4), m=(21, 4), n=(21, 5), p=(21, 3))
        pack = {"m": hunter, "n": "pack-hunter", "p": "pack-hunter", "sides": PACK["sides"]}
        field = AegisBattle(drawing, a=FIRST, d=sheet(AGI=1, AWR=20, FOR=9), **pack)
        view = field.turn_of("a").view("blue")
        if hunter == "juvenile-pack-hunter":
            order = (field["a"].id, field["m"].id, field["d"].id, field["n"].id, field["p"].id)
            view = view.changed(order=order, waiting=order[1:])
        return danger_plates(view, view.forecast(Opposition()))[field["d"].id].detail

    assert detail("pack-hunter").startswith("Has a turn")
    assert detail("juvenile-pack-hunter").endswith("d has a turn only after the first blows")


def test_in_a_crowd_only_the_two_worst_off_have_whole_plates_and_no_contours_or_other_odds_show(monkeypatch):
    shown = []
    monkeypatch.setattr(PlanOverlay, "_draw_odds", lambda *_: shown.append("odds"))
    monkeypatch.setattr("game.ui.board.board_renderer.paint_contours", lambda *_: shown.append("contours"))
    places = {
        "a": (20, 20),
        "d": (20, 10),
        "e": (20, 30),
        "m": (26, 20),
        "n": (26, 10),
        "p": (26, 30),
        "q": (27, 30),
    }
    units = dict.fromkeys("de", sheet(AGI=1, AWR=1)) | dict.fromkeys("mnpq", "elite-pack-hunter")
    field = AegisBattle(ground(60, 40, **places), **PACK | units).turn_of("a")
    player = Player((1280, 720))
    player.window.show(BattleScreen(player.window, Match(MatchConfig.of(field.setup), field)))
    player.wait()
    assert [bool(detail) for _, detail in plates(player)] == [True, True, False]
    assert not shown
    player.key(pygame.K_1)
    assert shown == ["contours"]


def test_a_way_ends_where_it_first_comes_beside_its_victim():
    view = (
        AegisBattle(ground(20, 9, a=(5, 4), m=(9, 4)), a=FIRST, m="pack-hunter", sides=PACK["sides"])
        .turn_of("a")
        .view("blue")
    )
    (threat,) = view.forecast(Opposition()).attacks
    round_behind = threat._replace(path=((9, 4), (8, 4), (7, 4), (6, 4), (6, 3), (5, 3), (4, 3), (4, 4)))
    screen, camera = pygame.Surface((800, 360)), Camera((800, 360), 10, 4.5, 40)
    IntentArrows(view, [round_behind], 40, 1).draw_lines(screen, camera)
    columns, rows = pygame.surfarray.array_red(screen).nonzero()
    assert columns.min() > 5.5 * 40 and rows.min() > 4 * 40


def test_a_move_s_preview_has_the_odds_against_only_the_nearest_few():
    view = mobbed().player
    x, y = view.actor.footprint.cell
    planner = Planner()
    previews = (planner.preview(view, (x + dx, y - 2), None) for dx in range(-2, 3))
    after_move = next(each for each in previews if each.move)
    assert sum(shot.plan is not None for shot in after_move.shots) == MOST_SHOTS_AFTER_A_MOVE
    assert len(planner.preview(view, None, None).shots) == 20


def test_a_way_that_two_enemies_share_is_dotted_once():
    field = AegisBattle(ground(20, 9, a=(2, 4), m=(15, 4)), a=FIRST, m="pack-hunter", sides=PACK["sides"])
    view = field.turn_of("a").view("blue")
    (threat,) = view.forecast(Opposition()).attacks
    whole = threat._replace(path=tuple((x, 4) for x in range(15, 2, -1)))
    pictures = []
    for threats in ([whole], [whole, whole._replace(path=whole.path[3:])]):
        pictures.append(screen := pygame.Surface((800, 360)))
        IntentArrows(view, threats, 37, 1).draw_lines(screen, Camera((800, 360), 10, 4.5, 37))
    once, twice = (pygame.surfarray.array_red(each)[:450] for each in pictures)
    assert once.any() and (once == twice).all()


def test_one_coming_attack_is_enough_to_put_the_contours_away(monkeypatch):
    shown = []
    monkeypatch.setattr("game.ui.board.board_renderer.paint_contours", lambda *_: shown.append("contours"))
    player = Player.seated(
        MatchConfig.of(setup(ground(34, 9, a=(12, 4), m=(16, 4), n=(17, 4)), **PACK), seed=1)
    )
    assert 0 < player.top_screen.viewport.board.forecast.attacks < CROWD and not shown


def test_an_unseen_wardens_territory_is_not_marked_safe():
    view = AegisBattle(ground(70, 9, a=(4, 4), m=(69, 4), n=(69, 5)), **PACK).view("blue")
    guarded = view.changed(homes=(Home(99, Circle(9, 4, 3), territory=True),))
    marks = [_cell_marks(each.forecast(Opposition()), each, None, 32) for each in (view, guarded)]
    assert not marks[0] and len(marks[1][1].corners)


def test_a_panel_says_who_is_nearest_to_the_unseen_and_what_to_do(unpainted):
    drawing = "a.....m. ..#####. ..#....."
    field = AegisBattle(drawing, a=FIRST, m="pack-hunter")
    field.turn_of("m").play(Move((4, 2)))
    show(player := Player(), Match(MatchConfig.of(setup(drawing, a=FIRST)), field.turn_of("a")))
    assert "a is nearest to 1 unseen | 7 m | Move to see them" in player.reads()
