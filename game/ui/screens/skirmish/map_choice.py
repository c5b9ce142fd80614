"""The bar over the map sets what a generated one is made from, and opens the list of all maps."""

from functools import partial

from game.files.player_folder import MAPS, home
from game.files.reading import BadInput
from game.grid.generation.recipe import Landscape, MapRecipe, fresh_seed
from game.render.theme import DISABLED, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, SECONDARY, TEXT
from game.skirmish.choices import MapSource
from game.skirmish.draft import SkirmishDraft
from game.skirmish.map_sources import MapOffer, map_offers
from game.ui.toolkit.buttons import Pressable, SmallButton
from game.ui.toolkit.choices_and_sliders import Choices, Option, Stepper
from game.ui.toolkit.layout import END, Column, Row, Widget
from game.ui.toolkit.paged_popup import PagedPopup
from game.ui.toolkit.panels import Panel, Tile
from game.ui.toolkit.style import LARGE, SUBHEADING, TIGHT
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Window

PADDING, MIN_WIDTH, MAX_WIDTH, LINE_HEIGHT = 10, 300, 760, 44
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
    width = min(max(room, MIN_WIDTH), MAX_WIDTH) - 2 * PADDING
    button = partial(SmallButton, width=(width - 3 * TIGHT) / 4)
    label = "Another" if isinstance(map, MapRecipe) else "Generate"
    buttons = [
        button("All maps", lambda: window.open(MapListPopup(window, draft)), id="maps", meaning=ALL_MAPS),
        button(label, lambda: draft.generate_map(seed=fresh_seed()), id="generate:seed", meaning=NEW_MAP),
    ]
    if not isinstance(map, MapRecipe):
        return Panel(Row(buttons, TIGHT), PADDING)
    buttons += [
        button("Mirrored", draft.toggle_mirror, id="generate:mirror", meaning=MIRRORED, selected=map.mirror),
        button("Kept" if kept else "Keep", draft.keep_map, id="keep", meaning=KEEP, selected=kept),
    ]
    landscape = Choices(LANDSCAPES, map.landscape, draft.set_landscape, "generate:theme", grow=2)
    size = Stepper(f"{map.width}×{map.height} m", draft.step_map_size, "generate:size", grow=1)
    return Panel(Column([Row(buttons, TIGHT), Row([landscape, size])], width=width), PADDING)


class MapListPopup(PagedPopup[MapOffer]):
    title, width, gap = "Maps", 960, 6

    def __init__(self, window: Window, draft: SkirmishDraft) -> None:
        super().__init__(window, map_offers(), f"Yours are in {home() / MAPS}")
        self._draft = draft

    def cell(self, offer: MapOffer) -> Widget:
        source, name, note, error = offer.listing()
        words = [
            Text(name, SUBHEADING, DISABLED if error else TEXT, grow=1),
            Text(error or note, colour=ENEMY if error else SECONDARY, align=END, grow=3 if error else 0),
        ]
        edge = HIGHLIGHT if source == self._draft.skirmish.map else DIVIDER_COLOUR
        line = Tile(Row(words, LARGE), (LARGE, 0), edge=edge, cut=6)
        tip = (note, error) if error else ()
        return Pressable(line, partial(self._choose, offer), id=f"map:{source}", tip=tip, height=LINE_HEIGHT)

    def _choose(self, offer: MapOffer) -> None:
        if offer.foreign:
            try:
                self.window.notify(self._draft.import_map(offer.source, self.window.rules))
                self.window.back()
            except BadInput as error:
                self.window.show_error(error)
        elif not offer.listing().error:
            self._draft.change(map=offer.source)
            self.window.back()
