"""Any run of edits undoes to the start, and whatever it leaves can be saved and opened."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from game.content.scenarios import load_scenario
from game.content.shipped import shipped_scenarios
from game.editor import ground_edits, shapes, table_edits
from game.editor.checking import check
from game.editor.document import MAP, SIDES
from game.editor.draft import Draft
from game.editor.fields import Kind, entries_of, fields_of, tables
from game.editor.ground_edits import Paint
from game.editor.markers import markers_of, moved
from game.editor.new_documents import document_on
from game.editor.opening import open_draft
from game.editor.parts import shown_fields, things_to_name
from game.editor.resizing import resized
from game.editor.saving import save
from game.engine.scenario import DEFAULT_RULESET, Goal, Objective, Scenario
from game.grid.cells import Area
from game.grid.maps import Map, Prop, PropKind
from game.grid.tiles import TileKind
from rules.names import RuleError
from tests.support.examples import lay_out_fixtures
from tests.support.soaks import sized

WORDS = ("Gate", "  ", 'a "quoted" \\ word', "Zoë 守", "# not a comment", "'''", "W" * 5000)
WALL = Paint(TileKind.WALL)


def any_area(draws, size):
    return shapes.between(*(tuple(map(draws.randrange, size)) for _ in range(2)))


def ground_edit(draws, document, units):
    map = document.map
    area, corner = any_area(draws, map.size), any_area(draws, map.size)[:2]
    paint = Paint(draws.choice([*TileKind, None]))
    if paint.tile in (None, TileKind.WALL, TileKind.BUILDING):
        paint = paint._replace(metres=draws.randint(1, 12) / 2)
    edits = (
        lambda: ground_edits.painted(map, shapes.line(map.size, area[:2], corner, 2), paint),
        lambda: ground_edits.filled(map, corner, paint),
        lambda: ground_edits.with_room(map, area, paint),
        lambda: ground_edits.cleared(map, area),
        lambda: ground_edits.pasted(
            map, ground_edits.mirrored(ground_edits.clip_of(map, area), draws.random() < 0.5), corner
        ),
    )
    return document.with_part(MAP, draws.choice(edits)())


def resize(draws, document, units):
    return resized(
        document, Area(*(each + draws.randint(-4, 4) for each in (0, 0, *document.map.size))), units
    )


def drag(draws, document, units):
    markers = markers_of(document, units)
    way = draws.randint(-9, 9), draws.randint(-9, 9)
    return moved(document, draws.choice(markers), *way) if markers else document


def table_edit(draws, document, units):
    owner, table = draws.choice(list(tables(document)))
    field = draws.choice(shown_fields(table, units))
    address, unit = (*owner, field.name), draws.choice(list(units.loader.book.units))
    if field.kind in (Kind.TABLE, Kind.CELL, Kind.AREA):
        held = entries_of(owner, table, field) if field.entries is not None or field.optional else []
        if held and draws.random() < 0.4:
            entry, value = draws.choice(held)
            if isinstance(entry[-1], int) and isinstance(value, msgspec.Struct) and draws.random() < 0.5:
                return table_edits.duplicated(document, entry)[0]
            return table_edits.removed(document, entry)
        choice = draws.choice({Prop: list(PropKind), Objective: list(Goal)}.get(field.type, [unit]))
        return table_edits.added(document, address, units, any_area(draws, document.map.size), choice)[0]
    values = {
        Kind.TEXT: lambda: WORDS,
        Kind.NAME_OF: lambda: [*things_to_name(document, address, units), None],
        Kind.UNIT: lambda: [unit],
        Kind.NUMBER: lambda: [-1, 0, 2, 3.5, 1e12, None],
        Kind.PAIR: lambda: [(-1, 3), (4, 2), (10**6, 1)],
        Kind.FLAG: lambda: [True, False],
        Kind.CHOICE: lambda: list(field.type),
    }
    if field.kind not in values:
        return document
    return table_edits.with_value(document, address, draws.choice(values[field.kind]()), units)


def edit_at_random(seed, folder):
    draws = Random(seed)
    lay_out_fixtures(folder)
    starts = (folder / "raid.toml", folder / "duel.toml", shipped_scenarios()["first-contact"], None)
    blank = Draft(document_on(Map("Blank", "..........\n" * 8), DEFAULT_RULESET))
    draft = open_draft(start) if (start := starts[seed % 4]) else blank
    history = [draft.document]
    for _ in range(40):
        with suppress(RuleError):
            edit = draws.choices((ground_edit, resize, drag, table_edit), (3, 1, 2, 12))[0]
            draft.edit(edit(draws, draft.document, draft.units))
        if draft.document is not history[-1]:
            history.append(draft.document)
    findings = check(draft.document, draft.sources.naming_file)
    opened = open_draft(path := save(draft)).document
    assert opened.map == draft.document.map
    assert opened.scenario == draft.document.scenario
    if findings.setup:
        assert load_scenario(str(path)).map == findings.setup.map
    for earlier in reversed(history[:-1]):
        draft.undo()
        assert draft.document == earlier
    assert len(history) > 10 and not draft.can_undo
    while draft.can_redo:
        draft.redo()
    assert draft.document == history[-1]


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_edits_undoes_to_the_start_and_is_saved_as_it_stands(seed, tmp_path):
    edit_at_random(seed, tmp_path)


@pytest.mark.soak
def test_many_more_runs_of_edits(tmp_path):
    for seed in range(8, sized(400, 16)):
        edit_at_random(seed, tmp_path / str(seed))


def test_every_key_of_both_formats_has_a_row_or_a_tool_of_its_own():
    elsewhere = {
        Map: {"terrain", "elevation", "legend", "picture", "format"},
        Scenario: {"map", "ruleset", "format"},
    }
    waiting, seen = [Map, Scenario], set()
    while waiting:
        seen.add(kind := waiting.pop())
        fields = fields_of(kind(*[None] * sum(each.required for each in msgspec.structs.fields(kind))))
        assert set(kind.__struct_fields__) - set(fields) == elsewhere.get(kind, set()), kind
        waiting += {each.type for each in fields.values() if each.kind is Kind.TABLE} - seen
    assert len(seen) > 12


def drawn(map):
    return map.terrain.split()


def test_a_room_has_a_floor_and_a_fill_stops_at_its_walls():
    room = ground_edits.with_room(Map("A", ".....\n" * 4), Area(1, 0, 4, 4), WALL)
    assert drawn(room) == [".####", ".#__#", ".#__#", ".####"]
    filled = ground_edits.filled(room, (2, 1), Paint(TileKind.WATER)).tiles()
    assert sum(tile.kind is TileKind.WATER for row in filled for tile in row) == 4


def test_a_slanting_line_leaves_no_gap_at_its_corners():
    line = ground_edits.painted(Map("A", "...\n" * 3), shapes.line((3, 3), (0, 0), (2, 2)), WALL)
    assert drawn(line) == ["##.", ".##", "..#"]


def test_a_mirrored_copy_takes_its_elevation_and_props_with_it():
    map = Map("A", "#.....\n", elevation="120000\n", props=(Prop(PropKind.CRATER, (0, 0), (1, 1)),))
    clip = ground_edits.mirrored(ground_edits.clip_of(map, Area(0, 0, 3, 1)), top_to_bottom=False)
    both = ground_edits.pasted(map, clip, (3, 0))
    assert (drawn(both), both.elevation.split()) == (["#....#"], ["120021"])
    assert [each.at for each in both.props] == [(0, 0), (5, 0)]


def test_the_picker_gives_back_a_wall_of_an_unusual_height():
    tall = Paint(TileKind.WALL, 7.5)
    map = ground_edits.painted(Map("A", "..\n"), shapes.rectangle((2, 1), Area(1, 0, 1, 1)), tall)
    assert (ground_edits.paints_at(map, (1, 0))[0], map.tiles()[0][1].height) == (tall, 7.5)


def test_growing_the_map_leaves_everyone_on_the_ground_that_they_had():
    draft = open_draft(shipped_scenarios()["first-contact"])
    before, (width, height) = draft.document, draft.document.map.size
    after = resized(before, Area(-3, -2, width + 3, height + 2), draft.units)
    x, y = before.at((*SIDES, 0, "units", 0, "at"))
    assert after.at((*SIDES, 0, "units", 0, "at")) == (x + 3, y + 2)
    assert [row[3:] for row in drawn(after.map)[2:]] == drawn(before.map)


def test_a_fault_leads_to_the_part_that_has_it():
    draft = open_draft(shipped_scenarios()["first-contact"])
    place = (*SIDES, 0, "units", 1, "at")
    findings = check(draft.document.with_part(place, (999, 0)), draft.sources.naming_file)
    assert ([each.address for each in findings.faults], findings.setup) == ([place], None)


def test_two_objectives_of_one_id_that_wait_for_it_are_a_fault():
    draft = open_draft(shipped_scenarios()["first-contact"])
    twins = (Objective(Goal.ELIMINATE, "a", after="a"),) * 2
    findings = check(draft.document.with_part((*SIDES, 0, "objectives"), twins), draft.sources.naming_file)
    assert "'a' would come after itself." in [each.text for each in findings.faults]
