"""A sprite is a unit's figure on the board, as it is shown at this instant of an animation."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from pygame import Rect, Surface, Vector2

from game.engine.components import Aboard, Identity
from game.engine.unit import Unit
from game.grid.cells import Cell, Footprint
from game.grid.terrain import Terrain
from game.render import miniature_sprites, vehicle_sprites
from game.render.faces import Face
from game.render.miniature_sprites import Pose
from game.render.projection import LIFT
from game.render.sprite import AnchoredSprite, silhouette
from game.render.theme import ALLY, WHITE, unit_mark
from game.render.unit_looks import unit_colour, unit_face
from game.render.wound_marks import WoundMarks
from game.ui.board.camera import Camera
from game.ui.board.figure_size import SMALLEST_ZOOM, cell_pixels, hull_zoom, miniature_zoom, opaque_bounds
from game.ui.board.label_chips import health_tag

HIDDEN_OPACITY = 140
HEADINGS = 16
FOOT_DROP = 0.34
"""A figure stands this share of its footprint below the middle, so that its body is over its own cells."""
BASE_RISE = 0.12
"""The middle of a base is this many metres behind the feet."""
BASE_SHARE = 0.5
"""A base's zoom is at most this share of the figure's width."""
WIDEST_TAG = 52
TAG_ROOM, TAG_RISE, TAG_GAP = 2, 4, 7
"""A tag goes these last pixels clear of its figure, on a side where nobody is within so many metres."""
SEATS = ((0.4, -0.45), (0.4, 0.45), (-0.9, -0.45), (-0.9, 0.45))
"""Where those in an open vehicle sit, in metres forward and to the right."""
MOUND_ASIDE = 0.35
"""A mound with someone on it is drawn this share of its width to one side."""

Tag = tuple[Surface, Rect]


class TagPlace(Enum):
    AT_FEET = auto()
    BELOW = auto()
    ABOVE = auto()


def map_position(terrain: Terrain, cell: Cell, size: int = 1) -> Vector2:
    """Return where the middle of a footprint is drawn, in metres. Higher ground lies further up."""
    return Vector2(cell[0] + size / 2, cell[1] + size / 2 - terrain.level(cell) * LIFT)


@dataclass
class UnitSprite:
    identity: Identity
    colour: str
    """The colour of its side."""
    size: int
    at: Vector2
    faces_left: bool
    pose: Pose = Pose.STANDING
    health: float = 1
    hidden: bool = False
    burrowed: bool = False
    flashing: bool = False
    hop: float = 0
    """Its height off the ground, in metres."""
    heading: int = 0
    """A vehicle's heading, in sixteenths of a turn from east."""
    aboard: Aboard | None = None
    shut_in: bool = False
    wounds: WoundMarks = ()
    offset: Vector2 = field(default_factory=Vector2)
    """How far a lunge or a recoil has taken the figure off its base, in metres."""
    tilt: float = 0
    """How far the figure leans, in degrees clockwise."""
    aside: Vector2 = field(default_factory=Vector2)
    """How far a burrowed unit's mound is drawn from its middle, in metres, to show it past those on top."""
    tag_place: TagPlace = TagPlace.AT_FEET
    """This is where a numbered tag hides least of it and of its neighbours."""

    @cached_property
    def own_colour(self) -> str:
        return unit_colour(self.identity, self.colour)

    @cached_property
    def own_face(self) -> Face | None:
        return unit_face(self.identity)

    @staticmethod
    def placed(
        terrain: Terrain,
        identity: Identity,
        colour: str,
        footprint: Footprint,
        able: bool,
        burrowed: bool = False,
    ) -> "UnitSprite":
        at = map_position(terrain, footprint.cell, footprint.size)
        pose = Pose.STANDING if able else Pose.FALLEN
        faces_left = footprint.x > terrain.width / 2
        return UnitSprite(
            identity,
            colour,
            footprint.size,
            at,
            faces_left,
            pose,
            burrowed=burrowed,
            heading=HEADINGS // 2 if faces_left else 0,
        )

    def fit_among(self, living: Iterable["UnitSprite"]) -> None:
        """Place its tag and its mound clear of its neighbours, and turn to any enemy that it is fighting."""
        others = [each for each in living if each is not self]
        near = [each.at - self.at for each in others if each.at.distance_to(self.at) < TAG_ROOM + each.size]
        if all(way.y <= 0 for way in near):
            self.tag_place = TagPlace.BELOW
        else:
            self.tag_place = TagPlace.ABOVE if all(way.y >= 0 for way in near) else TagPlace.AT_FEET
        self._face_melee(others)
        self._move_mound_aside(others)

    def _face_melee(self, others: Iterable["UnitSprite"]) -> None:
        foes = [
            each.at
            for each in others
            if each.identity.side != self.identity.side
            and each.pose is not Pose.FALLEN
            and each.at.distance_to(self.at) < 0.75 * (self.size + each.size)
        ]
        behind = [at for at in foes if at.x != self.at.x and (at.x < self.at.x) != self.faces_left]
        if foes and behind == foes and self.pose is Pose.STANDING:
            self.face(foes[0])

    def _move_mound_aside(self, others: Iterable["UnitSprite"]) -> None:
        """Move a mound to whichever part of its ground is farthest from the figures that are above ground."""
        self.aside = Vector2()
        if not self.burrowed:
            return
        # A figure stands up the screen from its place.
        bodies = [each.at - (0, 0.2 * each.size) for each in others if not each.burrowed]
        if near := [each for each in bodies if each.distance_to(self.at) < self.size]:
            ways = (Vector2(MOUND_ASIDE * self.size, 0).rotate(turn) for turn in range(0, 360, 45))
            self.aside = max(ways, key=lambda way: min(each.distance_to(self.at + way) for each in near))

    def board(self, aboard: Aboard | None, size: int, carried: bool = False) -> None:
        """Get into a carrier, or with None get out and go back to the unit's own `size`."""
        self.aboard, self.shut_in = aboard, aboard is not None
        self.size = size if aboard is None else 2 if carried else 1

    def ride(self, carrier: "UnitSprite", seat: int, carried: bool) -> None:
        """Move to a seat of a carrier, wherever that now is."""
        offset = Vector2() if self.shut_in or carrier.size < 3 else Vector2(SEATS[seat % len(SEATS)])
        self.at = carrier.at + offset.rotate(carrier.heading * 360 / HEADINGS) + Vector2(0, 0.01)
        self.hop = carrier.hop + (0 if self.shut_in else 2.5 if carried else 0.5)

    def sync(self, terrain: Terrain, unit: Unit, carried: bool) -> None:
        """Take the place and the pose that a view gives the unit."""
        self.board(unit.aboard, unit.footprint.size, carried)
        self.at, self.shut_in = map_position(terrain, unit.footprint.cell, unit.footprint.size), unit.shut_in
        self.pose = Pose.FALLEN if not unit.able else Pose.PRONE if unit.prone else Pose.STANDING
        self.health, self.hidden, self.flashing, self.hop = unit.health, unit.hidden, False, 0
        self.burrowed = unit.burrowed

    def face(self, toward: Vector2) -> None:
        if toward.x != self.at.x:
            self.faces_left = toward.x < self.at.x

    def steer(self, toward: Vector2) -> None:
        if toward != self.at:
            self.heading = round((toward - self.at).as_polar()[1] * HEADINGS / 360) % HEADINGS

    @cached_property
    def _is_vehicle(self) -> bool:
        return vehicle_sprites.is_vehicle_art(self.identity.miniature)

    def zoom(self, camera: Camera) -> int:
        """Return the zoom of its base."""
        zoom = max(SMALLEST_ZOOM, camera.zoom * self.size)
        return zoom if self._is_vehicle else min(zoom, round(BASE_SHARE * cell_pixels(camera) * self.size))

    def figure_zoom(self, camera: Camera) -> float:
        name = "burrowed" if self.burrowed else self.identity.miniature
        return miniature_zoom(name, self.size, self.identity.stature, camera)

    def image(self, camera: Camera) -> AnchoredSprite:
        if self._is_vehicle and (token := self.identity.looks.token):
            width = round(cell_pixels(camera) * self.size)
            if sprite := miniature_sprites.vehicle_token(token, self.colour, width, self.pose):
                return sprite
        if self._is_vehicle:
            wrecked = self.pose is Pose.FALLEN
            return vehicle_sprites.vehicle_sprite(
                self.identity.miniature,
                self.colour,
                hull_zoom(self.identity.miniature, self.size, camera),
                self.heading,
                wrecked,
            )
        name, pose = ("burrowed", Pose.STANDING) if self.burrowed else (self.identity.miniature, self.pose)
        wounds = () if self.burrowed else self.wounds
        return miniature_sprites.figure_sprite(
            name, self.own_colour, self.figure_zoom(camera), self.faces_left, pose, self.own_face, wounds
        )

    def feet(self, camera: Camera) -> Vector2:
        """Return the middle of its base."""
        upright = self.pose is Pose.STANDING and not (self._is_vehicle or self.aboard or self.burrowed)
        drop = FOOT_DROP * self.size - BASE_RISE if upright else 0
        x, y = self.at + self.aside if self.burrowed else self.at
        return Vector2(camera.to_screen(x, y + drop))

    def _anchor(self, camera: Camera) -> Vector2:
        return self.feet(camera) + Vector2(0, (BASE_RISE - self.hop) * camera.zoom)

    def chest(self, camera: Camera) -> Vector2:
        return self.feet(camera) - Vector2(0, self.image(camera).anchor.y * 0.45)

    def crown(self, camera: Camera) -> Vector2:
        return self.feet(camera) - Vector2(0, self.image(camera).anchor.y)

    def body(self, camera: Camera) -> Rect:
        """Return the bounds of the figure alone."""
        image = self.image(camera)
        return opaque_bounds(image.surface).move(self._anchor(camera) - image.anchor)

    def box(self, camera: Camera, scale: float) -> Rect:
        """Return what a label should leave clear: the figure and its tag."""
        return with_tag(self.body(camera), self.tag(camera, scale))

    def contains(self, camera: Camera, pixel: tuple[float, float]) -> bool:
        return self.image(camera).contains(Vector2(pixel) - self._anchor(camera))

    def draw_base(self, screen: Surface, camera: Camera, active: bool = False) -> None:
        if self.aboard:
            return
        (x, y), zoom = self.feet(camera), self.zoom(camera)
        feet = x, y
        upright = self.pose is Pose.STANDING and not self._is_vehicle
        if upright and not self.hidden and not self.burrowed:
            miniature_sprites.shadow_sprite(
                self.identity.miniature, self.colour, self.figure_zoom(camera), self.faces_left
            ).draw(screen, feet)
        # Close in, an enemy's numbered diamond is at its feet, and a second diamond would only blur it.
        marked = self.colour != ALLY and not active and cell_pixels(camera) == camera.zoom
        if self.pose is not Pose.FALLEN and not marked:
            miniature_sprites.base_sprite(self.colour, zoom, self.colour == ALLY, active, self.size).draw(
                screen, feet
            )

    def draw(self, screen: Surface, camera: Camera, opacity: int = 255) -> None:
        image, (x, y) = self.image(camera), self._anchor(camera) + self.offset * camera.zoom
        if self.flashing:
            image = AnchoredSprite(silhouette(image.surface, WHITE), image.anchor)
        if self.tilt:
            image = image.tilted(self.tilt)
        image.draw(screen, (x, y), HIDDEN_OPACITY if self.hidden else opacity)

    def tag(self, camera: Camera, scale: float) -> Tag | None:
        """Return its health bar and numeral, and their place at its feet."""
        if self.pose is Pose.FALLEN or (self.aboard and self.health == 1):
            return None
        width = round(min(WIDEST_TAG, 0.95 * cell_pixels(camera) * self.size / scale))
        number = unit_mark(self.colour, self.identity.number)
        tag = health_tag(
            scale, self.colour if number else self.own_colour, round(self.health, 2), number, width
        )
        foot = camera.to_screen(self.at.x, self.at.y + self.size / 2 - (self.hop if self.aboard else 0))
        place, y = self.tag_place if number else TagPlace.AT_FEET, foot[1] - TAG_RISE * scale
        if place is TagPlace.BELOW:
            y = foot[1] + TAG_GAP * scale
        elif place is TagPlace.ABOVE:
            y = self.body(camera).top - TAG_GAP * scale
        return tag, tag.get_rect(center=(foot[0], y))


def with_tag(body: Rect, tag: Tag | None) -> Rect:
    return body.union(tag[1]) if tag else body
