"""This module implements `ashaegis render`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.flags import Force, RulesFolder, choice, house_rules, note_own_rules
from game.cli.output import printable, show_error
from game.content.maps import load_map
from game.engine.match_config import MatchConfig
from game.files.find_by_name import file_named
from game.files.reading import BadInput, as_bad_input
from game.files.writing import check_output, write_whole
from game.grid.cells import Area
from game.grid.maps import Map
from game.rulesets import ruleset_for
from rules.names import known_spelling

if TYPE_CHECKING:
    from game.content.save_format import Save
    from game.engine.scenario import Setup
    from game.engine.view import View
    from game.grid.terrain import Terrain
    from game.printing.map_page_cuts import Tiling
    from rules.house_rules import HouseRules


def render(
    source: Annotated[str, typer.Argument(metavar="MAP|SCENARIO|SAVE", help="An id or a file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PNG or PDF to write.")],
    paper: Annotated[
        str | None, typer.Option("--paper", metavar="a4|letter", help="A PDF's paper, if not A4.")
    ] = None,
    scale: Annotated[
        float | None,
        typer.Option(
            "--scale",
            metavar="MM",
            help="A PDF's millimetres a metre: 25, the default, for 28 mm miniatures; 15 for 15 mm.",
        ),
    ] = None,
    area: Annotated[
        str | None, typer.Option("--area", metavar="X,Y,W,H", help="Put only these cells in a PDF.")
    ] = None,
    grey: Annotated[bool, typer.Option("--grey", help="Make a PDF a grey plan, to save ink.")] = False,
    side: Annotated[
        str | None,
        typer.Option("--side", metavar="ID", help="Of a scenario or a save, only what this side knows."),
    ] = None,
    force: Force = False,
    rules: RulesFolder = None,
) -> None:
    """Paint a map, a scenario or a save to a PNG, or to scale over the pages of a PDF."""
    from game.grid.terrain import Terrain

    suffix = output.suffix.lower()
    if suffix not in (".png", ".pdf"):
        raise BadInput(output, "", "its name should end in .png, for a picture, or .pdf, for pages to scale")
    for flag, given in {"--paper": paper, "--scale": scale, "--area": area, "--grey": grey or None}.items():
        if given is not None and suffix == ".png":
            raise BadInput(flag, "", "this is for a PDF, and the output is a PNG")
    check_output(output, force)
    map, setup, save = _read(source, house_rules(rules))
    check_output(output, force)
    viewer = None if side is None else _side(side, setup)
    if suffix == ".png":
        _write_picture(output, source, map, setup, save, viewer)
    else:
        tiling = _tiling(source, map, paper, scale, area)
        _write_pages(
            output,
            tiling,
            _saved_view(source, save, viewer).terrain if save else Terrain.of(map),
            setup,
            grey,
        )


def _side(typed: str, setup: "Setup | None") -> str:
    if setup is None:
        raise BadInput("--side", "", "only a scenario or a save has sides")
    with as_bad_input("--side"):
        return known_spelling("side", typed, [each.id for each in setup.scenario.sides])


def _saved_view(source: str, save: "Save", side: str | None) -> "View":
    """Return a side's view of a save, or else what its players know. Raises BadInput if they differ."""
    from game.engine.battle import Battle

    battle = Battle.resume(save.snapshot, ruleset=ruleset_for(save.snapshot.setup))
    people = save.config.people
    if side is not None or battle.outcome:
        return battle.view(side)
    if save.config.has_curtain(bool(battle.view(None).deploying)):
        choices = " or ".join(f"--side {each}" for each in people)
        raise BadInput(source, "", f"this battle's players keep secrets from each other: give {choices}")
    return battle.view(people[0] if len(people) == 1 else None)


def _read(source: str, tables: "HouseRules") -> tuple[Map, "Setup | None", "Save | None"]:
    from game.cli.file_kinds import FileKind, kind_of
    from game.content.save_format import read_save
    from game.content.scenarios import load_scenario

    match kind_of(source, tables):
        case FileKind.SCENARIO:
            setup = load_scenario(source, rules=tables)
            return setup.map, setup, None
        case FileKind.SAVE:
            save = read_save(file_named(source))
            note_own_rules(source, save.snapshot.setup.rules, tables)
            return save.snapshot.setup.map, save.snapshot.setup, save
        case FileKind.MAP:
            return load_map(source), None, None
    raise BadInput(source, "", "this is not a map, a scenario or a save")


def _write_picture(
    output: Path, source: str, map: Map, setup: "Setup | None", save: "Save | None", side: str | None
) -> None:
    from game.engine.battle import Battle, opening_view
    from game.ui.shared.still_picture import battle_poster, map_poster, png

    if save:
        poster = battle_poster(save.snapshot.setup, _saved_view(source, save, side), save.config.sides)
    elif setup:
        ruleset = ruleset_for(setup)
        view = opening_view(setup, side, ruleset) if side else Battle(setup, ruleset=ruleset).view(None)
        poster = battle_poster(setup, view, MatchConfig.of(setup).sides)
    else:
        poster = map_poster(map)
    write_whole(output, png(poster))
    print(printable(f"{output}: {poster.width}×{poster.height} pixels"))


def _write_pages(
    output: Path, tiling: "Tiling", terrain: "Terrain", setup: "Setup | None", grey: bool
) -> None:
    from game.printing.play_mat import write_mat
    from game.printing.writing import missing_characters_note

    missing = write_mat(output, tiling, terrain, setup.scenario if setup else None, grey)
    print(
        f"{printable(str(output))}: {tiling.pages + 1} pages, {tiling.paper.capitalize()} "
        f"{'landscape' if tiling.landscape else 'portrait'}: an overview, then {tiling.columns} across "
        f"and {tiling.rows} down at {tiling.scale:g} mm a metre. Print at 100%."
    )
    if missing:
        show_error(f"{output}: {missing_characters_note(missing)}")


def _tiling(source: str, map: Map, paper: str | None, scale: float | None, area: str | None) -> "Tiling":
    from game.printing.map_page_cuts import DEFAULT_SCALE, LARGEST_SCALE, MAX_PAGES, SMALLEST_SCALE, Tiling
    from game.printing.paper import Paper

    scale = DEFAULT_SCALE if scale is None else scale
    if not SMALLEST_SCALE <= scale <= LARGEST_SCALE:
        raise BadInput("--scale", "", f"give {SMALLEST_SCALE} to {LARGEST_SCALE} mm a metre, not {scale:g}")
    size = Paper.A4 if paper is None else choice("--paper", paper, Paper)
    tiling = Tiling.of(_area(area, *map.size), scale, size)
    if tiling.pages > MAX_PAGES:
        smaller, part = tiling.scaled_to_fit(), tiling.cropped_to_fit()
        cells = ",".join(str(each) for each in part.area)
        raise BadInput(
            source,
            "",
            f"at {scale:g} mm a metre this takes {tiling.pages:,} pages, and the limit is {MAX_PAGES}; "
            f"try --scale {smaller.scale:g} ({smaller.pages} pages) or --area {cells} ({part.pages} pages)",
        )
    return tiling


def _area(typed: str | None, width: int, height: int) -> Area:
    if typed is None:
        return Area(0, 0, width, height)
    if not (numbers := re.fullmatch(",".join([r"\s*(-?\d{1,9})\s*"] * 4), typed)):
        raise BadInput("--area", "", f"'{typed}' should be four whole numbers, X,Y,W,H, such as 10,0,30,20")
    x, y, across, down = area = Area(*map(int, numbers.groups()))
    if min(across, down) < 1:
        raise BadInput("--area", "", "its width and height are each 1 or more")
    if min(x, y, width - x - across, height - y - down) < 0:
        raise BadInput("--area", "", f"{typed} is not inside the {width}×{height} map")
    return area
