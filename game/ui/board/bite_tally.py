"""A pack bites too fast for dice to tumble, so its bites are listed on one plate beside their victim."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import Surface

from game.render.theme import INK, SECONDARY, TEXT, Typeface
from game.ui.board.camera import Camera
from game.ui.board.effects import VisualEffect
from game.ui.board.label_placement import Labels, LastPlace, Rank
from game.ui.board.unit_sprites import UnitSprite
from game.ui.toolkit.canvas import Canvas, capitals
from rules.caches import bounded_cache

TALLY_SECONDS = 2.2
"""How long the plate stays after the last bite."""
MOST_ROWS = 6
WIDTH, HEADING_HEIGHT, ROW_HEIGHT = 236, 28, 30
MARK_X, DICE_X, DIE_STEP, RESULT_X = 21, 52, 26, 98


class Bite(NamedTuple):
    side_colour: str
    mark: str
    """The number on the biter's badge."""
    dice: tuple[int, ...]
    result: str
    colour: str = SECONDARY


@dataclass(kw_only=True)
class BiteTally(VisualEffect):
    victim: UnitSprite
    bites: tuple[Bite, ...] = ()
    _rows: int = 0
    _last: LastPlace = field(default_factory=LastPlace)

    def add(self, bite: Bite, to_come: int) -> None:
        """List a bite. Room is kept for those to come, as a plate that grew would have to move."""
        self.bites, self.age = (*self.bites, bite), 0
        self._rows = min(MOST_ROWS, len(self.bites) + to_come)

    def set_result(self, result: str, colour: str) -> None:
        """Say what the last bite did."""
        self.bites = (*self.bites[:-1], self.bites[-1]._replace(result=result, colour=colour))

    def label(self, labels: Labels, camera: Camera) -> None:
        plate = _tally_plate(labels.scale, self.victim.identity.name, self.bites, self._rows)
        box, colour = self.victim.box(camera, labels.scale), self.bites[-1].side_colour
        labels.place(plate, box, colour=colour, rank=Rank.PLATE, last=self._last)


@bounded_cache(8)
def _tally_plate(scale: float, victim: str, bites: tuple[Bite, ...], rows: int) -> Surface:
    canvas = Canvas(scale, WIDTH, HEADING_HEIGHT + ROW_HEIGHT * rows + 4)
    canvas.plate(fill=INK, edge=bites[-1].side_colour, cut=8)
    count = "1 bite" if len(bites) == 1 else f"{len(bites)} bites"
    canvas.label(f"{victim} · {count}", 10, 21, TEXT, room=WIDTH - 20)
    for row, bite in enumerate(bites[-rows:]):
        y = HEADING_HEIGHT + ROW_HEIGHT * (row + 0.5)
        canvas.diamond(MARK_X, y, 11.5, bite.side_colour, bite.mark)
        for index, face in enumerate(bite.dice):
            canvas.die(face, DICE_X + DIE_STEP * index, y, size=0.9)
        room = WIDTH - RESULT_X - 8
        canvas.text(capitals(bite.result), RESULT_X, y + 7, 20, bite.colour, Typeface.HEADING, room=room)
    return canvas.surface
