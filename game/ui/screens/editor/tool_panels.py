"""The panel at the left has the tools of the ground or of the scenario, above the choice of overlay."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.editor.document import SCENARIO, SIDES, Address, Document
from game.editor.fields import field_at
from game.editor.ground_edits import HIGHEST_ELEVATION, Paint
from game.editor.parts import in_words
from game.editor.unit_catalogue import UnitCatalogue
from game.engine.scenario import RulesetName
from game.grid.maps import ELEVATION_STEP, MAX_HEIGHT, Theme
from game.grid.tiles import TILES, Passage, Tile, TileKind
from game.render.terrain.flat_plan import tile_colour
from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, INK, SIDE_COLOURS, TEXT
from game.rulesets import RULESETS
from game.ui.screens.editor.field_actions import FieldActions
from game.ui.screens.editor.ground_tools import GroundTools, Tool, ToolSettings
from game.ui.screens.editor.overlays import Overlay, traced_colour
from game.ui.toolkit.buttons import Button, Pressable, SmallButton
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.choices_and_sliders import Choices, FormRow, Option, Stepper
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.layout import Column, Grid, Row, Spacer, Widget
from game.ui.toolkit.lists import ListBox
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.style import MUTED, OPAQUE_FILL, SMALL, STRONG, TIGHT
from game.ui.toolkit.text import Paragraph, Section, Text

WIDTHS, SIZES = (1, 2, 3, 5, 9), (1, 2, 3, 4, 5, 7)
LABEL_WIDTH, TILE_HEIGHT = 84, 30
SIDE_THINGS = {
    "Unit": "units",
    "Objective": "objectives",
    "Wave": "waves",
    "Deployment": "zone",
    "Director": "director",
    "Lure": "lures",
}
SCENARIO_THINGS = {"Lamp": "lamps", "Hazard": "hazards"}
OVERLAYS = (
    Option(Overlay.NONE, "None"),
    Option(Overlay.SIGHT, "Sight", "Darkens whatever can't be seen from the cell under the pointer."),
    Option(
        Overlay.MOVEMENT,
        "Movement",
        "A unit of this size can get from the pointer to the blue cells, and not to the red.",
    ),
)


class ViewSettings(NamedTuple):
    overlay: Overlay = Overlay.NONE
    size: int = 1
    grid: bool = True
    lit: bool = True


def ground_panel(
    settings: ToolSettings, theme: Theme | None, tools: GroundTools, on_resize: Handler
) -> Widget:
    """With no `theme`, each paint has the tint that it is traced in."""
    buttons = [
        SmallButton(
            each.label,
            partial(tools.choose_tool, each),
            id=f"tool:{each.name}",
            key=each.key,
            tip=(f"{each.label} · {key_name(each.key)}", each.hint),
            selected=each is settings.tool,
        )
        for each in Tool
    ]
    resize = SmallButton(
        "Resize", on_resize, id="resize", meaning="Adds or removes ground at each edge of the map."
    )
    below = (
        _selection_buttons(settings, tools)
        if settings.tool is Tool.SELECT
        else _paints(settings, theme, tools)
    )
    return Panel(Column([Section("Tool", [Grid([*buttons, resize], 3, TIGHT)]), below]), fill=OPAQUE_FILL)


def _selection_buttons(settings: ToolSettings, tools: GroundTools) -> Widget:
    idle = not (settings.selection or settings.pasting)
    buttons = [
        SmallButton("Copy", tools.copy, id="copy", key=pygame.K_c, dimmed=not settings.selection),
        SmallButton(
            "Mirror left to right", partial(tools.mirror, False), id="mirror", key=pygame.K_m, dimmed=idle
        ),
        SmallButton("Mirror top to bottom", partial(tools.mirror, True), id="flip", dimmed=idle),
        SmallButton("Clear", tools.clear, id="clear", key=pygame.K_DELETE, dimmed=not settings.selection),
    ]
    return Section("Selection", [*buttons, Paragraph("Drag the selection to move it.", MUTED)])


def _paints(settings: ToolSettings, theme: Theme | None, tools: GroundTools) -> Widget:
    paint = settings.paint
    cells = [
        _swatch(
            in_words(kind),
            tile_colour(theme, kind) if theme else "#{:02X}{:02X}{:02X}".format(*traced_colour(tile)),
            _meaning(tile),
            paint.tile is kind,
            partial(tools.choose_paint, Paint(kind)),
        )
        for kind, tile in sorted(
            TILES.items(), key=lambda pair: pair[0] not in (TileKind.WALL, TileKind.DOOR, TileKind.GROUND)
        )
    ]
    raise_ground = partial(tools.choose_paint, Paint(None, 1))
    cells.append(
        _swatch(
            "Elevation",
            HIGHLIGHT,
            "It sets the level of the ground, and keeps the tile.",
            paint.tile is None,
            raise_ground,
        )
    )
    widths = Choices(
        [Option(each, str(each)) for each in WIDTHS], settings.width, tools.choose_width, "width"
    )
    return Section("Paint", [Grid(cells, 3, 2), _metres(paint, tools), FormRow("Width", widths, LABEL_WIDTH)])


def _swatch(name: str, colour: str, meaning: str, chosen: bool, on_press: Handler) -> Widget:
    face = Row(
        [
            Tint(Spacer(), fill=colour, width=12, height=18),
            Text(name, STRONG, INK if chosen else TEXT, size=16, grow=1),
        ],
        5,
    )
    return Pressable(
        Tint(face, padding=(5, 0), fill=TEXT if chosen else INK),
        on_press,
        id=f"paint:{name}",
        tip=(name, meaning),
        height=TILE_HEIGHT,
    )


def _meaning(tile: Tile) -> str:
    if tile.roof:
        return "It is solid, and can be climbed and stood on."
    return {
        Passage.OPEN: "It is open ground. Painting it rubs out whatever was there.",
        Passage.DIFFICULT: "It is slow to cross.",
        Passage.DOOR: "It can be opened and shut, and blocks sight while it is shut.",
        Passage.VAULT: "It gives cover, and can be vaulted.",
        Passage.BLOCKED: "It blocks the way, but not sight."
        if tile.see_through
        else "It blocks the way, and sight up to its height.",
    }[tile.passage]


def _metres(paint: Paint, tools: GroundTools) -> Widget:
    usual = TILES[paint.tile].height if paint.tile else 0
    if paint.tile and not usual:
        return Spacer(height=34)
    metres = usual if paint.metres is None else paint.metres
    low, high = (ELEVATION_STEP, MAX_HEIGHT) if paint.tile else (0, HIGHEST_ELEVATION)

    def step(way: int) -> None:
        stepped = (round(metres / ELEVATION_STEP) + way) * ELEVATION_STEP
        tools.choose_paint(paint._replace(metres=min(max(stepped, low), high)))

    return FormRow("Height" if paint.tile else "Level", Stepper(f"{metres:g} m", step, "metres"), LABEL_WIDTH)


def scenario_panel(document: Document, side: int, units: UnitCatalogue, actions: FieldActions) -> Widget:
    def add_buttons(owner: Address, things: dict[str, str]) -> Widget:
        buttons = [
            SmallButton(
                f"+ {label}",
                partial(actions.add, (*owner, key)),
                id=f"new:{key}",
                tip=(label, field_at(document, (*owner, key)).meaning),
                height=40,
            )
            for label, key in things.items()
            if key not in units.loader.UNSUPPORTED_KEYS
            and not (key == "director" and document.at((*owner, key)))
        ]
        return Grid(buttons, 2, TIGHT)

    sides = document.at(SIDES)
    options = [
        Option(index, each.title, each.controller, SIDE_COLOURS[index]) for index, each in enumerate(sides)
    ]
    story = [
        SmallButton("Name, rounds and light", partial(actions.select, SCENARIO), id="settings", height=40),
        SmallButton(
            "Write the briefing", partial(actions.change, (*SCENARIO, "briefing")), id="briefing", height=40
        ),
        add_buttons(SCENARIO, SCENARIO_THINGS),
    ]
    parts = [
        Section("Side", [ListBox(options, side, lambda index: actions.select((*SIDES, index)), "side")]),
        Section(f"Add to {sides[side].title}", [add_buttons((*SIDES, side), SIDE_THINGS)]),
        Section("The scenario", story),
    ]
    return Panel(Column(parts, 14), fill=OPAQUE_FILL)


def no_scenario_panel(on_start: Callable[[RulesetName], None]) -> Widget:
    buttons = [
        Button(each.title, partial(on_start, name), id=f"game:{name}") for name, each in RULESETS.items()
    ]
    return Panel(
        Column([Paragraph("This is a map alone. Start a scenario on it for:"), *buttons]), fill=OPAQUE_FILL
    )


def view_panel(settings: ViewSettings, on_change: Callable[[ViewSettings], None]) -> Widget:
    overlays = Choices(
        OVERLAYS, settings.overlay, lambda overlay: on_change(settings._replace(overlay=overlay)), "overlay"
    )
    sizes = [
        Option(each, f"{each} m", "A person is 1 m across, and machines and large Chimera are more.")
        for each in SIZES
    ]
    switches = [
        SmallButton(
            "Grid",
            partial(on_change, settings._replace(grid=not settings.grid)),
            id="grid",
            key=pygame.K_g,
            selected=settings.grid,
            grow=1,
        ),
        SmallButton(
            "Daylight",
            partial(on_change, settings._replace(lit=not settings.lit)),
            id="daylight",
            meaning="Shows a dark scenario by day, to work on it.",
            selected=not settings.lit,
            grow=1,
        ),
    ]
    last = (
        Choices(sizes, settings.size, lambda size: on_change(settings._replace(size=size)), "size")
        if settings.overlay is Overlay.MOVEMENT
        else Row(switches, TIGHT)
    )
    return Panel(
        Section("Show", [overlays, last]), (16, SMALL, 16, 12), fill=OPAQUE_FILL, edge=DIVIDER_COLOUR
    )
