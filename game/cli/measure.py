"""This module implements `ashaegis measure`."""

import math
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.flags import AsJson, RulesFolder, house_rules
from game.cli.output import print_json, print_table
from game.content.maps import load_map
from game.engine.ruleset import TapeMeasure
from game.files.reading import BadInput
from game.grid.cells import Footprint, distance
from game.rulesets import DEFAULT_RULESET, RULESETS
from rules.names import UnknownName

if TYPE_CHECKING:
    from game.grid.terrain import Terrain


def measure(
    map: Annotated[str, typer.Argument(metavar="MAP", help="A map's id or file.")],
    cells: Annotated[list[str] | None, typer.Argument(metavar="[X1 Y1 X2 Y2]")] = None,
    rules: RulesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Run a tape measure between two standing people. With no cells, read one query a line."""
    from game.grid.terrain import Terrain

    # Unknown flags are let through to here so that -1 can be read as a number.
    for word in (map, *(cells or ())):
        if word.startswith("--"):
            raise UnknownName("flag", word, ["--json", "--rules", "--help"])
    tape = RULESETS[DEFAULT_RULESET].tape_measure(house_rules(rules))
    assert tape is not None
    terrain = Terrain.of(load_map(map))
    queries = iter([("measure", " ".join(cells))]) if cells else _typed_queries()
    readings = (
        (query, _measure(tape, terrain, *_parse_footprints(terrain, place, query)))
        for place, query in queries
    )
    if as_json:
        for _, reading in readings:
            print_json(reading)
    else:
        rows = [(query, *(_format_value(value) for value in reading.values())) for query, reading in readings]
        print_table(["Cells", "Range", "Path", "Sight", "Cover"], rows)


def _typed_queries() -> Iterator[tuple[str, str]]:
    for number, line in enumerate(sys.stdin.buffer, 1):
        if query := line.decode("utf-8-sig", errors="replace").strip():
            yield f"standard input, line {number}", query


def _parse_footprints(terrain: "Terrain", place: str, query: str) -> tuple[Footprint, Footprint]:
    try:
        x1, y1, x2, y2 = (int(word) for word in query.replace(",", " ").split())
    except ValueError:
        raise BadInput(place, "", f"'{query[:80]}' should be four whole numbers, X1 Y1 X2 Y2") from None
    for x, y in ((x1, y1), (x2, y2)):
        if (x, y) not in terrain:
            raise BadInput(place, "", f"cell {x}, {y} is outside the {terrain.width}×{terrain.height} map")
    return Footprint(x1, y1), Footprint(x2, y2)


def _measure(tape: TapeMeasure, terrain: "Terrain", a: Footprint, b: Footprint) -> dict[str, object]:
    from game.grid.footing import fits
    from game.grid.line_of_sight import line
    from game.grid.pathfinding import distance_field

    path = float(distance_field(terrain, [a.cell], tape.on_foot)[b.y, b.x])
    walkable = math.isfinite(path) and fits(terrain.with_all_doors_open, a)
    cover = tape.cover.get(line(terrain, a, b))
    return {
        "range": round(distance(a, b), 4),
        "path": round(path, 4) if walkable else None,
        "sight": cover is not None,
        "cover": cover or "full",
    }


def _format_value(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1f} m"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value or "none")
