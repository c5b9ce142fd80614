"""The buttons over the map's picture: the list of maps, and what a generated one is made from."""

from msgspec.structs import replace

from game.grid.generation.recipe import Landscape, MapRecipe, fresh_seed
from game.skirmish.choices import MapSource
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import ROW

INSET, NARROWEST, WIDEST = 10, 300, 760
SIZES = ((48, 32), (60, 40), (80, 60), (100, 70), (120, 80), (120, 120), (160, 120), (240, 160))
LANDSCAPES = {
    Landscape.BADLANDS.value: ("Badlands", "A roadside settlement among buttes and dunes."),
    Landscape.WARD.value: ("Ward", "Streets, alleys and tenements round a square."),
    Landscape.INDUSTRIAL.value: ("Industrial", "Ruined halls, tank farms and container yards."),
    Landscape.CRADLE.value: ("Cradle", "An abandoned station round a basin of Chimera growth."),
}


def amended(recipe: MapRecipe, choice: str) -> MapRecipe:
    """After a press of `generate:` and this."""
    kind, _, value = choice.partition(":")
    match kind:
        case "theme":
            return replace(recipe, landscape=Landscape(value))
        case "mirror":
            return replace(recipe, mirror=not recipe.mirror)
        case "size":
            size = recipe.width, recipe.height
            beyond = (
                each for each in SIZES[:: int(value)] if each != size and (each > size) == (value == "1")
            )
            width, height = next(beyond, size)
            return replace(recipe, width=width, height=height)
    return replace(recipe, seed=fresh_seed())


def paint_map_bar(scale: float, width: float, map: MapSource, kept: bool) -> Canvas:
    recipe = map if isinstance(map, MapRecipe) else None
    # The buttons keep their places as the bar grows, so that a second press gives another map.
    step = (min(max(width, NARROWEST), WIDEST) - 2 * INSET + 4) / 4
    inner = step * (4 if recipe else 2) - 4
    canvas = Canvas(scale, inner + 2 * INSET, 2 * INSET + ROW * (2 if recipe else 1) - 8)
    canvas.plate()

    def button(column: int, id: str, label: str, meaning: str, lit: bool = False) -> None:
        widgets.tab(
            canvas, id, label, (INSET + step * column, INSET, step - 4, ROW - 8), lit, (label, meaning)
        )

    button(0, "maps", "All maps", "Those that ship, and those in your maps folder.")
    button(1, "generate:seed", "Another" if recipe else "Generate", "A map that nobody has seen before.")
    if recipe:
        button(
            2,
            "generate:mirror",
            "Mirrored",
            "The same when turned 180°, so fair to both sides.",
            recipe.mirror,
        )
        button(3, "keep", "Kept" if kept else "Keep", "Saves this map in your maps folder.", kept)
        y, themes = INSET + ROW, inner * 0.66
        widgets.choices(canvas, "generate:theme", "", LANDSCAPES, recipe.landscape, (INSET, y, themes, ROW))
        box = INSET + themes + 8, y, inner - themes - 8, ROW
        widgets.stepper(canvas, "generate:size", "", f"{recipe.width}×{recipe.height} m", box)
    return canvas
