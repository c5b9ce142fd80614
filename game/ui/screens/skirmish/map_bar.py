"""The bar over the map opens the list of maps, and sets what a generated one is made from."""

from game.grid.generation.recipe import Landscape, MapRecipe, fresh_seed
from game.skirmish.choices import MapSource
from game.skirmish.draft import SkirmishDraft
from game.ui.screens.skirmish.map_list import MapListPopup
from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.choices_and_sliders import Choices, Option, Stepper
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import TIGHT
from game.ui.toolkit.window import Window

PADDING, MIN_WIDTH, MAX_WIDTH = 10, 300, 760
LANDSCAPES = (
    Option(Landscape.BADLANDS, "Badlands", "A roadside settlement among buttes and dunes."),
    Option(Landscape.WARD, "Ward", "Streets, alleys and tenements round a square."),
    Option(Landscape.INDUSTRIAL, "Industrial", "Ruined halls, tank farms and container yards."),
    Option(Landscape.CRADLE, "Cradle", "An abandoned station round a basin of Chimera growth."),
)
ALL_MAPS = "Those that ship, and those in your maps folder."
NEW_MAP = "A map that nobody has seen before."
MIRRORED = "The same when turned 180°, so fair to both sides."
KEEP = "Saves this map in your maps folder."


def map_bar(window: Window, draft: SkirmishDraft, map: MapSource, kept: bool, room: float) -> Widget:
    # The buttons keep their places as the bar grows, so that a second press gives another map.
    width = (min(max(room, MIN_WIDTH), MAX_WIDTH) - 2 * PADDING - 3 * TIGHT) / 4

    def button(id: str, label: str, meaning: str, on_press: Handler, selected: bool = False) -> Widget:
        return SmallButton(label, on_press, id=id, tip=(label, meaning), selected=selected, width=width)

    label = "Another" if isinstance(map, MapRecipe) else "Generate"
    buttons = [
        button("maps", "All maps", ALL_MAPS, lambda: window.open(MapListPopup(window, draft))),
        button("generate:seed", label, NEW_MAP, lambda: draft.generate_map(seed=fresh_seed())),
    ]
    if not isinstance(map, MapRecipe):
        return Panel(Row(buttons, TIGHT), PADDING)
    buttons += [
        button("generate:mirror", "Mirrored", MIRRORED, draft.toggle_mirror, map.mirror),
        button("keep", "Kept" if kept else "Keep", KEEP, draft.keep_map, kept),
    ]
    recipe = [
        Choices(
            LANDSCAPES, map.landscape, lambda to: draft.generate_map(landscape=to), "generate:theme", grow=2
        ),
        Stepper(f"{map.width}×{map.height} m", draft.step_map_size, "generate:size", grow=1),
    ]
    return Panel(Column([Row(buttons, TIGHT), Row(recipe)], width=4 * width + 3 * TIGHT), PADDING)
