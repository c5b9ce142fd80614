import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from game.aegis.unit_loading import load_unit
from game.api import Battle
from game.cli.file_kinds import identify
from game.content.maps import load_map
from game.content.scenarios import load_scenario
from game.content.shipped import shipped_maps, shipped_scenarios
from game.engine.scenario import Controller, Goal
from game.files.reading import BadInput
from game.grid.maps import Map, PropKind
from game.grid.tiles import SYMBOLS, Passage, TileKind
from rules.aegis.mustering.muster import build_combatant
from tests.support.examples import EXAMPLES, MANUAL, edit, lay_out
from tests.support.units import BOOK


def test_every_example_in_the_manual_loads():
    assert len(EXAMPLES) == MANUAL.count("```toml")
    assert list(map(identify, EXAMPLES)) == [
        ("character", "Vega"),
        ("frame", "Ox"),
        ("map", "Yard"),
        ("scenario", "Raid"),
        ("campaign", "Trek"),
        ("settings", "settings"),
    ]


def test_the_manual_gives_every_symbol_and_prop():
    for symbol, tile in SYMBOLS.items():
        entry = f"`{symbol}` {tile.kind}".replace("|", r"\|") + (f" {tile.height:g}" if tile.height else "")
        assert entry in MANUAL
    assert all(f"`{kind}`" in MANUAL for kind in PropKind)


def test_a_map_has_its_tiles_legend_and_elevation():
    yard = load_map("yard.toml")
    tiles = yard.tiles()
    assert yard.size == (12, 3)
    assert [(tile.kind, tile.height) for tile in (tiles[1][2], tiles[1][8], tiles[2][10])] == [
        (TileKind.WALL, 3),
        (TileKind.LOW_WALL, 1),
        (TileKind.BUILDING, 5),
    ]
    assert yard.elevations()[0][9:] == [0, 0.5, 1]
    assert Map("Steps", "....", elevation=".9aZ").elevations() == [[0, 4.5, 5, 17.5]]


@pytest.mark.parametrize(("height", "passage"), [(1.2, Passage.VAULT), (1.3, Passage.BLOCKED)])
def test_a_low_obstacle_raised_too_high_is_not_vaulted(height, passage):
    edit("yard.toml", '"building", height = 5', f'"crates", height = {height}')
    assert load_map("yard.toml").tiles()[2][10].passage is passage


def test_a_symbol_stands_for_its_other_case_unless_that_has_a_meaning():
    [row] = Map("Cases", "gGsSxX", legend={"g": TileKind.GROWTH, "s": TileKind.SCRUB}).tiles()
    assert [tile.kind for tile in row] == ["growth", "growth", "scrub", "sandbags", "crates", "crates"]


def test_a_scenario_finds_its_files_beside_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)
    setup = load_scenario(f"{tmp_path.name}/raid.toml", {"Spill": "OFF"})
    squad, pack = setup.scenario.sides
    assert [sheet.name for sheet in setup.sheets.values()] == ["Vega", "Medic", "Pack Hunter", "Stalker"]
    assert [(each.kind, each.after) for each in squad.objectives] == [
        (Goal.HOLD, None),
        (Goal.EXTRACT, "hut"),
    ]
    assert (pack.controller, pack.waves[0].round, setup.map.name) == (Controller.CHIMERA, 3, "Yard")
    assert setup.options == {"aimed-head": "4", "spill": "off"}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", " \r\n\t").encode("utf-8-sig"),
    ],
    ids=["bom", "crlf", "both-and-indented"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, save):
    clean = load_scenario("raid.toml")
    lay_out(tmp_path, save)
    saved = load_scenario("raid.toml")
    assert (saved.scenario, saved.sheets) == (clean.scenario, clean.sheets)
    assert (saved.map.tiles(), saved.map.elevations()) == (clean.map.tiles(), clean.map.elevations())


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.swapcase])
def test_names_read_the_same_in_any_case(tmp_path, recase):
    def meaning():
        setup = load_scenario(recase("raid.toml"))
        sides = [
            (side.id, side.controller, [(each.id, each.kind, each.after) for each in side.objectives])
            for side in setup.scenario.sides
        ]
        units = [build_combatant(BOOK, sheet) for sheet in setup.sheets.values()]
        return sides, units, setup.options, setup.map.tiles(), setup.map.props, setup.map.theme

    clean = meaning()
    lay_out(tmp_path, lambda text: recase(text).encode())
    assert meaning() == clean


def test_the_suffix_may_be_left_off_and_a_shipped_id_can_be_told_from_a_file():
    Path("medic.toml").write_text('name = "Mine"')
    names = [load_unit(BOOK, name).name for name in ("vega", "shipped:medic", "medic.toml")]
    assert names == ["Vega", "Medic", "Mine"]


@pytest.mark.parametrize(
    ("kind", "id"),
    [*(("map", id) for id in shipped_maps()), *(("scenario", id) for id in shipped_scenarios())],
)
def test_everything_that_ships_is_sound(kind, id):
    assert identify(id)[0] == kind


def test_ward_duel_is_the_same_turned_half_round():
    setup = load_scenario("ward-duel")
    width, height = setup.map.size
    for grid in (setup.map.tiles(), setup.map.elevations()):
        assert grid == [row[::-1] for row in grid[::-1]]
    first, second = setup.scenario.sides
    turned = [(each.unit, (width - 1 - each.at[0], height - 1 - each.at[1])) for each in first.forces]
    assert turned == [(each.unit, each.at) for each in second.forces]
    square = first.objectives[0].area
    assert square == second.objectives[0].area
    assert (2 * square.x + square.width, 2 * square.y + square.height) == (width, height)


VALUES = [
    "0",
    "-1",
    "7",
    "999999999999999999999",
    "1.5",
    "nan",
    "true",
    '""',
    '"x"',
    "[]",
    "[1]",
    "{}",
    "2020-01-01",
]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(name=st.sampled_from(list(EXAMPLES)), value=st.sampled_from(VALUES), data=st.data())
def test_any_wrong_value_is_refused_by_name_or_else_plays(tmp_path, name, value, data):
    text = EXAMPLES[name]
    spans = [found.span() for found in re.finditer(r'"[^"]*"|\[\d[\d, ]*\]|(?<== )\d+', text)]
    start, end = data.draw(st.sampled_from(spans))
    lay_out(tmp_path)
    Path(name).write_text(text[:start] + value + text[end:])
    try:
        setup = load_scenario("raid.toml")
    except BadInput as error:
        assert str(error).startswith(f"{name}: ")
        assert not re.search(r"`|\[\.\.\.\]", str(error))
    else:
        assert Battle(setup).to_act in [side.id for side in setup.scenario.sides]
