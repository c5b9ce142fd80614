"""This module paints the colour and small relief of the ground, before any obstacle or light."""

import numpy as np
from PIL import Image

from game.grid.maps import ELEVATION_STEP, Prop, PropKind, Theme
from game.grid.tiles import TileKind
from game.render.terrain.image_maths import Field, Mask, blend, hash_noise, neighbours, ramp, rgb
from game.render.terrain.landform import Land
from game.render.terrain.light import SKY, SUN
from game.render.terrain.map_arrays import overlaps
from game.render.terrain.noise import DENSITY
from game.render.terrain.palette import PALETTES, RUST
from game.render.terrain.patch import Patch
from game.render.terrain.picture_marks import add_marks
from game.render.terrain.props import footprint, ground_markings


class GroundLayer:
    def __init__(self, patch: Patch, land: Land) -> None:
        self._patch = patch
        self._theme = patch.arrays.map.theme
        self._palette = PALETTES[self._theme]
        self.colour = self._earth_colour()
        self.relief: Field = patch.grain * 0.0022 + patch.mottle * 0.016
        """These bumps, in metres, catch the light but cast no shadow."""
        if self._palette.paving:
            self._paint_paving(self._palette.paving)
        else:
            self._paint_desert()
        if land.rock_depth is not None:
            self._paint_rock(land.rock_depth)
        for paint, cells in (
            (self._paint_road, patch.surfaced_with(TileKind.ROAD)),
            (self._paint_floor, patch.surfaced_with(TileKind.FLOOR)),
            (self._paint_scrub, patch.made_of(TileKind.SCRUB)),
            (self._paint_rubble, patch.made_of(TileKind.RUBBLE)),
            (self._paint_oil, patch.made_of(TileKind.WRECK, TileKind.MACHINERY, TileKind.BARRELS)),
        ):
            if cells.any():
                paint(cells)
        self._paint_props()
        if land.elevation.any():
            self._paint_contours(land.elevation)
        for paint, kind in ((self._paint_growth, TileKind.GROWTH), (self._paint_water, TileKind.WATER)):
            if (cells := patch.surfaced_with(kind)).any():
                paint(cells)
        if patch.arrays.picture:
            self._paint_picture(patch.arrays.picture)
            add_marks(self.colour, patch)

    def _paint_picture(self, picture: Image.Image) -> None:
        """Paint the map's own picture. It is already lit, so it is dimmed by as much as the sun will add."""
        patch = self._patch
        across, down = picture.width / patch.arrays.width, picture.height / patch.arrays.height
        inverse = across / DENSITY, 0, patch.area.x * across, 0, down / DENSITY, patch.area.y * down
        part = picture.transform(
            patch.shape[::-1], Image.Transform.AFFINE, inverse, Image.Resampling.BILINEAR
        )
        *channels, alpha = np.asarray(part, np.float32).transpose(2, 0, 1)
        opacity = alpha / np.float32(255)
        if (blasted := patch.arrays.cut(patch.arrays.blasted, patch.padded_area)).any():
            # The picture still shows the wall that stood there.
            opacity *= 1 - patch.per_pixel(blasted)
        for plane, channel, sky, sun in zip(self.colour, channels, SKY, SUN, strict=True):
            plane += (channel / np.float32(sky + sun) - plane) * opacity
        self.relief *= 1 - opacity

    def _earth_colour(self) -> Field:
        patch, palette = self._patch, self._palette
        tone, stains = patch.clouds(0), patch.clouds(1)
        colour = rgb(palette.soil)[:, None, None] * np.ones_like(tone)
        blend(colour, palette.pale_soil, ramp(tone, -1.5, 0.9))
        blend(colour, palette.stain, ramp(stains, 0.3, 1.9, 0.6))
        blend(colour, palette.gravel, ramp(stains, -0.6, -1.6, 0.6))
        return np.array([patch.upsample(channel) for channel in colour])

    def _paint_desert(self) -> None:
        patch = self._patch
        hills = patch.hills(0)
        fine_hills = patch.upsample(hills)
        dryness = fine_hills + patch.mottle * 0.25
        blend(self.colour, "#BBA888", ramp(dryness, 0.5, 0.9, 0.5))
        cracks = ramp(patch.small_cracks, 0.075, 0.015) * ramp(dryness, 0.2, 1)
        blend(self.colour, self._palette.crack, cracks * 0.45)
        ripples = np.sin((patch.x + patch.y * 0.45 + fine_hills * 1.7 + patch.mottle * 0.13) * 9)
        self.relief += ripples * ramp(fine_hills, 0.1, -0.9, 0.017) - cracks * 0.012
        self.relief += patch.upsample(hills * 0.13 + patch.hills(1) * 0.16)

    def _paint_paving(self, colour: str) -> None:
        patch, decay = self._patch, self._palette.decay
        unpaved = patch.blur_cells(patch.made_of(TileKind.SCRUB, TileKind.ROCK), 2) * 4 + patch.clouds(2) * (
            decay * 0.7
        )
        paved = ramp(patch.upsample(unpaved) + patch.mottle * 0.3, 1.25, 0.85)
        slabs = self._slabs(colour, 2 if self._theme is Theme.WARD else 4, 0.06)
        blend(slabs, self._palette.stain, patch.upsample(ramp(patch.clouds(1), 0, 2, 0.25 + 0.3 * decay)))
        blend(slabs, "#6A6868", patch.upsample(ramp(patch.clouds(0), 0.2, -2, 0.45)))
        damage = patch.upsample(patch.hills(0))
        self._add_cracks(slabs, damage + decay - 1.1)
        if self._theme is Theme.INDUSTRIAL:
            blend(slabs, RUST, ramp(patch.mottle - damage * 0.9, 0.8, 3.4, 0.5))
            blend(slabs, "#26242A", ramp(damage - patch.mottle * 0.45, 1.5, 2.1, 0.5))
        self._cover_with(slabs, paved, 0.02)

    def _slabs(self, colour: str, size: int, variety: float) -> Field:
        patch, around = self._patch, self._patch.padded_area
        y, x = np.mgrid[around.y : around.y + around.height, around.x : around.x + around.width]
        tone = patch.per_pixel(1 + (hash_noise(x // size, y // size, patch.arrays.seed) - 0.5) * 2 * variety)
        for along in (patch.x, patch.y):
            joint = along % size * DENSITY
            tone *= np.where(joint < 1, 0.66, np.where(joint < 3, 1.05, 1)).astype(np.float32)
        return rgb(colour)[:, None, None] * tone

    def _add_cracks(self, layer: Field, damage: Field) -> None:
        cracks = ramp(self._patch.large_cracks, 0.075, 0.01) * ramp(damage, -1.2, 0.2, 0.55)
        cracks += ramp(self._patch.small_cracks, 0.06, 0.01) * ramp(damage, 0.6, 1.4, 0.4)
        blend(layer, "#25232A", cracks)

    def _cover_with(self, layer: Field, opacity: Field, thickness: float) -> None:
        """Cover the ground with something flat. The layer is overwritten."""
        for below, above in zip(self.colour, layer, strict=True):
            above -= below
            above *= opacity
            below += above
        self.relief += (thickness - self.relief * 0.75) * opacity

    def _paint_rock(self, depth: Field) -> None:
        patch = self._patch
        cells = patch.made_of(TileKind.ROCK)
        blend(self.colour, self._palette.rock, patch.upsample(ramp(patch.blur_cells(cells, 3), 0, 0.5, 0.55)))
        top = ramp(depth, 0.3, 0.5)
        blend(self.colour, self._palette.rock, top)
        blend(self.colour, self._palette.pale_rock, ramp(patch.mottle * 0.5 + depth, -0.8, 3, 0.55) * top)
        cracks = ramp(patch.large_cracks, 0.1, 0) * top
        blend(self.colour, self._palette.crack, cracks * 0.6)
        self.relief += (patch.mottle * 0.02 - self.relief * 0.4 - cracks * 0.02) * top

    def _paint_road(self, cells: Mask) -> None:
        patch, palette = self._patch, self._palette
        inside = patch.upsample(patch.blur_cells(cells, 1 if palette.paving else 3))
        if not palette.paving:
            # A track one cell wide would be lost in the blur that straightens a broad road's edge.
            narrow = cells & ~np.any(neighbours(np.all(neighbours(cells), 0)), 0)
            inside = np.maximum(inside, patch.upsample(patch.blur_cells(narrow, 1)) * 0.8 + inside * 0.3)
            blend(self.colour, "#A89880", ramp(inside, 0, 0.4, 0.6))
        asphalt = rgb(palette.road)[:, None, None] * (1 + patch.mottle * 0.045 + patch.grain * 0.02)
        damage = patch.upsample(patch.clouds(3))
        self._add_cracks(asphalt, damage + palette.decay - 0.7)
        if palette.paving:
            blend(self.colour, "#C4C2BA", ramp(inside, 0.2, 0.26, 0.8))
            blend(asphalt, "#26262E", ramp(inside, 0.75, 0.5, 0.45))
            self._cover_with(asphalt, ramp(inside, 0.46, 0.5), -0.03)
            return
        edge_line = ramp(abs(inside - 0.85), 0.028, 0.012) * ramp(patch.mottle + patch.grain, -1, 1, 0.45)
        blend(asphalt, "#CFC8BA", edge_line)
        swept = ramp(patch.mottle * 0.3 - damage, 1.9, 0.6, 0.8) + 0.2
        self._cover_with(
            asphalt, ramp(inside + patch.mottle * 0.045 + patch.grain * 0.006, 0.42, 0.5) * swept, 0.025
        )

    def _paint_floor(self, cells: Mask) -> None:
        patch, decay = self._patch, self._palette.decay
        tiles = self._slabs(self._palette.floor, 2 if self._theme is Theme.BADLANDS else 1, 0.07)
        dust = patch.upsample(patch.clouds(4))
        self._add_cracks(tiles, dust + decay - 1.2)
        swept = 1 - ramp(patch.mottle * 0.6 + dust * 0.6, 0.3, 1.8, 0.75 * decay)
        self._cover_with(tiles, patch.per_pixel(cells) * swept, 0.015)

    def _paint_contours(self, elevation: Field) -> None:
        """Make higher ground paler, and mark each half metre up with a soft bank."""
        steps = elevation * np.float32(1 / ELEVATION_STEP)
        bank = steps - np.floor(steps) + self._patch.mottle * 0.025
        self.colour *= 1 + np.minimum(elevation, 2.5) * 0.045 - ramp(abs(bank - 0.45), 0.16, 0, 0.13)
        self.relief += (ramp(bank, 0.3, 0.7) - ramp(bank, 0.05, 0.95)) * 0.22

    def _ragged_mask(self, cells: Mask, softness: int = 1) -> Field:
        """Return a field above a half in some cells and below it outside them, with a ragged edge."""
        inside = self._patch.upsample(self._patch.blur_cells(cells, softness))
        return inside + self._patch.mottle * ramp(inside, 0, 0.3, 0.08)

    def _paint_scrub(self, cells: Mask) -> None:
        blend(self.colour, "#454A30", ramp(self._ragged_mask(cells), 0.15, 0.6, 0.7))

    def _paint_rubble(self, cells: Mask) -> None:
        heap = ramp(self._ragged_mask(cells), 0.15, 0.6)
        blend(self.colour, "#5E5650", heap * 0.75)
        self.relief += heap * (self._patch.grain * 0.012 + 0.06)

    def _paint_oil(self, cells: Mask) -> None:
        blend(self.colour, "#2C2626", ramp(self._ragged_mask(cells, 2), 0.05, 0.7, 0.55))

    def _paint_growth(self, cells: Mask) -> None:
        patch = self._patch
        mat = ramp(self._ragged_mask(cells), 0.25, 0.6)
        reach = patch.upsample(patch.blur_cells(cells, 5))
        near = ramp(reach + patch.mottle * 0.03, 0.02, 0.5) * ramp(reach, 0, 0.03)
        blend(self.colour, "#4A3044", near * 0.35)
        blend(self.colour, "#38243F", mat * 0.94)
        near = np.maximum(near, mat)
        veins = ramp(patch.large_cracks - near * 0.2, 0.02, -0.1) * ramp(near, 0, 0.15)
        capillaries = ramp(patch.small_cracks, 0.13, 0.03) * ramp(near, 0.4, 1)
        blend(self.colour, "#693A5C", capillaries * 0.85)
        blend(self.colour, "#5A2C4C", veins * 0.9)
        blend(self.colour, "#8C4670", veins * mat * ramp(patch.large_cracks, 0.16, 0, 0.8))
        self.relief += veins * 0.05 + mat * np.minimum(patch.small_cracks, 0.3) * 0.16

    def _paint_water(self, cells: Mask) -> None:
        patch = self._patch
        inside = self._ragged_mask(cells)
        blend(self.colour, "#40382F", ramp(inside, 0.05, 0.45, 0.55))
        wet = ramp(inside, 0.42, 0.48)
        blend(self.colour, "#4C7C80", wet * 0.85)
        blend(
            self.colour,
            self._palette.water,
            wet * patch.upsample(ramp(patch.blur_cells(cells, 3), 0.3, 0.95)),
        )
        glints = ramp(patch.small_cracks, 0.1, 0) * ramp(patch.mottle, -0.5, 1.5, 0.2)
        blend(self.colour, "#C4E6E0", wet * (glints + ramp(inside, 0.56, 0.46, 0.3)))
        self.relief += (patch.mottle * 0.012 - 0.03 - self.relief) * wet

    def _paint_props(self) -> None:
        patch = self._patch
        for kind, colour, opacity in (
            (PropKind.TRACKS, "#3E3028", 0.4),
            (PropKind.ROAD_LINE, "#DCC272", 0.85),
        ):
            if (marks := ground_markings(patch, kind)) is not None:
                blend(self.colour, colour, ramp(patch.mottle + patch.grain * 0.6, -2.2, 0.3, opacity) * marks)
        for prop in patch.arrays.map.props:
            if prop.kind in (PropKind.CRATER, PropKind.FIRE):
                self._paint_scorch(prop)

    def _paint_scorch(self, prop: Prop) -> None:
        patch, area = self._patch, footprint(prop)
        scorched = area.grown(max(prop.size) + 1)
        if not overlaps(scorched, patch.area):
            return
        rows, columns = window = patch.window(scorched)
        dx = (patch.x[columns] - (area.x + area.width / 2)) / (area.width / 2 + 0.2)
        dy = (patch.y[rows] - (area.y + area.height / 2)) / (area.height / 2 + 0.2)
        distance = np.hypot(dx, dy) + patch.mottle[window] * 0.035
        bearing = np.arctan2(dy, dx)
        rays = np.sin(bearing * 11 + area.x) * 0.13 + np.sin(bearing * 23) * 0.11 + patch.grain[window] * 0.04
        colour = self.colour[:, rows, columns]
        colour += (rgb("#302828")[:, None, None] - colour) * ramp(distance + rays, 2, 0, 0.7)
        if prop.kind is PropKind.CRATER:
            bowl = ramp(abs(distance - 0.9), 0.4, 0, 0.09) - ramp(distance, 0.9, 0.1, 0.24)
            self.relief[window] += bowl * min(prop.size)
