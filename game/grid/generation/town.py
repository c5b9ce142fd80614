"""Streets, and the plots between them: a Ward, or an industrial quarter."""

from collections.abc import Iterator
from itertools import pairwise

from game.grid.cells import Area
from game.grid.generation import yards
from game.grid.generation.buildings import block, house
from game.grid.generation.map_builder import Builder, MapBuilder, Mask, cut
from game.grid.generation.roads import keep_lane, litter, street
from game.grid.generation.start_zones import FRONTAGE, StartZone, furnish

STREET, AVENUE = 5, 6
LEAST_PLOT = 7


def ward(draft: MapBuilder, camp: StartZone) -> None:
    _lay_out(draft, camp, _dwelling, (9, 14))
    litter(draft, "CYYB", "VVVS=")
    for x, y in draft.spots(70):
        if not draft.clear[cut(area := Area(x, y, 2, 3))].any() and draft.only(area, ".BHG#W"):
            draft.blot(area, ";", ".")
    yards.cover(draft, "XOS=")
    yards.shell_holes(draft, 200)


def industrial(draft: MapBuilder, camp: StartZone) -> None:
    _lay_out(draft, camp, _works, (12, 18))
    litter(draft, "CCYM", "VVS=O")
    draft.wash((draft.noise(5) > 0.8) & ~draft.clear, ";", ".")
    for x, y in draft.spots(450):
        draft.blot(Area(x, y, *draft.either_way(5, 4)), draft.dice.choice(",,~"), ".:")
    yards.cover(draft, "XOO=")
    yards.shell_holes(draft, 150)


def _lay_out(draft: MapBuilder, camp: StartZone, build: Builder, sizes: tuple[int, int]) -> None:
    depth = min(8, draft.width // 2 - 3 - camp.screen.x)
    terrace = camp.screen._replace(width=depth)
    for east in (False, True)[: 2 - draft.mirror]:
        _streets(draft, camp, east, sizes[1])
        _terrace(draft, terrace, east)
    furnish(draft, camp)
    _square(draft, draft.width - 2 * (terrace.x + depth))
    for plot in _plots(draft, *sizes):
        if min(plot.width, plot.height) >= LEAST_PLOT:
            build(draft, plot)
        else:
            _sliver(draft, plot)


def _streets(draft: MapBuilder, camp: StartZone, east: bool, plot: int) -> None:
    """Avenues, and between each two of them cross streets that seldom line up with the next."""
    zone, screen = camp

    def lay(area: Area, upright: bool) -> None:
        street(draft, draft.twin(area) if east else area, upright)

    front, middle = Area(screen.x - FRONTAGE, 0, FRONTAGE, draft.height), draft.width // 2 - 3
    avenues = [front, Area(middle, 0, draft.width - 2 * middle, draft.height)]
    while (x := avenues[0].x - AVENUE - draft.dice.randint(plot + 4, 2 * plot)) >= LEAST_PLOT:
        avenues.insert(0, Area(x, 0, AVENUE, draft.height))
    for avenue in avenues[: -1 if east else None]:
        lay(avenue, upright=True)
    for west, other in pairwise([Area(0, 0, 0, 0), *avenues]):
        kept = zone if other is front else screen if west is front else draft.within(other, 1, plot)
        for y in _crossings(draft, kept, plot, needed=west is front):
            lay(Area(west.x, y, other.x + other.width - west.x, STREET), upright=False)
    gate = [(zone.x + 1, zone.middle[1]), (screen.x - 2, zone.middle[1])]
    keep_lane(draft, [(draft.width - 1 - x, draft.height - 1 - y) for x, y in gate] if east else gate)
    draft.fill(draft.twin(zone.grown(-1)) if east else zone.grown(-1), "_")


def _crossings(draft: MapBuilder, kept: Area, plot: int, needed: bool) -> Iterator[int]:
    """The top rows of the streets on either side of something that none may cut."""
    for way, y in ((-1, kept.y - STREET), (1, kept.y + kept.height)):
        margin = 0 if needed else LEAST_PLOT
        y += 0 if needed else way * draft.dice.choice((0, LEAST_PLOT + 3))
        while margin <= y <= draft.height - STREET - margin:
            yield y
            y, margin = y + way * (STREET + draft.dice.randint(plot + 4, 2 * plot)), LEAST_PLOT


def _terrace(draft: MapBuilder, area: Area, east: bool) -> None:
    """The screen: a tall block, with a lower wing if it is deep enough."""
    x, y, width, height = area
    wing = width >= 8 and draft.chance(0.7)
    parts = [(area._replace(width=5 if wing else width), "K")]
    if wing:
        parts.append((draft.within(Area(x + 5, y, width - 5, height), width - 5, height // 2), "H"))
    for part, symbol in parts:
        block(draft, draft.twin(part) if east else part, symbol)


def _square(draft: MapBuilder, room: int) -> None:
    """A paved square in the middle, with planters at its corners and stalls round it."""
    across, down = min(room, 16 + draft.width % 2), 14 + draft.height % 2
    area = Area((draft.width - across) // 2, (draft.height - down) // 2, across, down)
    draft.mark(draft.taken, area)
    x, y, width, height = inner = area.grown(-2)
    if width >= 8:
        draft.fill(inner, "_")
        for i in (x, x + width - 3):
            for j, arm in ((y, y + 1), (y + height - 1, y + height - 2)):
                draft.stand(Area(i, j, 3, 1), "=")
                draft.stand(Area(i if i == x else i + 2, arm, 1, 1), "=")
        for j in (area.y, area.y + down - 2):
            yards.market(draft, Area(area.x, j, across, 3))


def _plots(draft: MapBuilder, least: int, most: int) -> Iterator[Area]:
    """Divides all the ground that isn't taken into rectangles, taking each as it goes."""

    def share(free: Mask) -> int:
        run = int(free.argmin()) if not free.all() else len(free)
        return run if run <= most else min(draft.dice.randint(least, most), max(run // 2, run - least))

    for y in range(draft.height):
        while not draft.taken[y].all():
            x = int(draft.taken[y].argmin())
            width = share(~draft.taken[y, x:])
            plot = Area(x, y, width, share(~draft.taken[y:, x : x + width].max(axis=1)))
            draft.mark(draft.taken, plot)
            yield plot


def _built_on(draft: MapBuilder, plot: Area) -> Area:
    """A plot less its pavement, which it doesn't need at the map's edge."""
    x, y, width, height = plot
    left, top = x + (x > 0), y + (y > 0)
    right, bottom = x + width - (x + width < draft.width), y + height - (y + height < draft.height)
    return Area(left, top, right - left, bottom - top)


def _dwelling(draft: MapBuilder, plot: Area) -> None:
    area, roll = _built_on(draft, plot), draft.dice.random()
    if roll < 0.5 and min(area.width, area.height) >= 6:
        house(draft, area, ruin=0.3)
    elif roll < 0.82:
        block(draft, area, draft.dice.choice("BBHHG"))
    else:
        draft.dice.choice((yards.garden, yards.garden, yards.market, yards.heap))(draft, area)
    yards.stores(draft, plot, 6)


def _works(draft: MapBuilder, plot: Area) -> None:
    area, roll = _built_on(draft, plot), draft.dice.random()
    if roll < 0.36 and min(area.width, area.height) >= 6:
        house(draft, area, room=10, ruin=0.9, machines=True)
    elif roll < 0.48:
        block(draft, area, draft.dice.choice("BHG"))
    else:
        draft.dice.choice((*[yards.tanks] * 3, yards.depot, yards.depot, yards.plant, yards.heap))(
            draft, area
        )
    yards.stores(draft, plot, 6)


def _sliver(draft: MapBuilder, plot: Area) -> None:
    area = _built_on(draft, plot)
    if min(area.width, area.height) >= 3:
        block(draft, area, draft.dice.choice("BBH"))
    elif min(area.width, area.height) == 2 and max(area.width, area.height) >= 6:
        yards.depot(draft, area)
    else:
        draft.blot(draft.within(plot, min(plot.width, 4), min(plot.height, 4)), ";", ".")
    yards.stores(draft, plot, 2)
