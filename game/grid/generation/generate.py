"""This module generates a map from a recipe."""

from collections.abc import Sequence
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.grid.cells import Area
from game.grid.generation import country, town
from game.grid.generation.map_builder import LEGEND, MapBuilder
from game.grid.generation.recipe import Landscape, MapRecipe
from game.grid.generation.relief import levels
from game.grid.generation.sites import Site, build_sites, reserve_plots
from game.grid.generation.start_zones import choose_start_zones
from game.grid.maps import ELEVATION_DIGITS, Map, Prop, Theme

STYLES = {
    Landscape.BADLANDS: (country.badlands, Theme.BADLANDS, "Badlands"),
    Landscape.WARD: (town.ward, Theme.WARD, "Ward Streets"),
    Landscape.INDUSTRIAL: (town.industrial, Theme.INDUSTRIAL, "Industrial Ruin"),
    Landscape.CRADLE: (country.cradle, Theme.INDUSTRIAL, "Cradle Site"),
}


def generate(recipe: MapRecipe) -> Map:
    """Return a map whose two zones can't see each other, and are joined by a way that any unit can take."""
    return generate_with_sites(recipe, ())[0]


def generate_with_sites(recipe: MapRecipe, sites: Sequence[Site]) -> tuple[Map, list[Area]]:
    """Return a map that is built round some sites, and the open ground in the middle of each.

    A site may take the place of part of a road or of a screen, so nothing is promised of the zones.
    """
    build, theme, title = STYLES[recipe.landscape]
    breadth, length = sorted((recipe.width, recipe.height))
    builder = MapBuilder(length, breadth, Random(f"{recipe.landscape} {recipe.seed}"), recipe.mirror)
    start_zone = choose_start_zones(builder)
    plots = reserve_plots(builder, start_zone, len(sites))
    build(builder, start_zone)
    middles = build_sites(builder, sites, plots)
    cells, heights, props = builder.cells, np.array(list(ELEVATION_DIGITS))[levels(builder)], builder.props
    zones = [start_zone.zone, builder.twin(start_zone.zone)]
    # Every map is built lying east to west.
    if recipe.height > recipe.width:
        cells, heights, props = cells.T, heights.T, [_transposed(each) for each in props]
        zones, middles = (
            [Area(y, x, down, across) for x, y, across, down in each] for each in (zones, middles)
        )
    terrain = _text(cells)
    map = Map(
        f"{title} {recipe.seed}",
        terrain,
        theme=theme,
        elevation=_text(heights),
        legend={symbol: entry for symbol, entry in LEGEND.items() if symbol in terrain},
        props=tuple(props),
        zones=tuple(zones),
    )
    return map, middles


def _text(grid: NDArray[np.str_]) -> str:
    return "".join("".join(row) + "\n" for row in grid.tolist())


def _transposed(prop: Prop) -> Prop:
    through = tuple((y, x) for x, y in prop.through)
    return replace(prop, at=prop.at[::-1], size=prop.size[::-1], through=through)
