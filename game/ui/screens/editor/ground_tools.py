"""The ground tools turn presses and drags on the map into edits of its tiles and elevation."""

from enum import Enum
from typing import NamedTuple

import pygame

from game.editor import ground_edits, shapes
from game.editor.document import MAP, Document
from game.editor.draft import Draft
from game.editor.ground_edits import Clip, Paint
from game.grid.cells import Area, Cell, Footprint
from game.grid.maps import Map
from game.grid.terrain import Mask
from game.grid.tiles import TileKind


class Tool(Enum):
    BRUSH = "Brush", pygame.K_b, "Click or drag to paint."
    LINE = "Line", pygame.K_l, "Drag from one end of the line to the other."
    RECTANGLE = "Rectangle", pygame.K_r, "Drag from corner to corner."
    ROOM = "Room", pygame.K_o, "Drag from corner to corner, for a floor with walls round it."
    FILL = "Fill", pygame.K_f, "Click to paint all of the like cells that are joined to one."
    PICKER = "Picker", pygame.K_i, "Click a cell to paint with what it is made of."
    SELECT = "Select", pygame.K_v, "Drag to select ground. Drag the selection to move it."
    PROPS = "Props", pygame.K_n, "Click a prop or a zone to change it, or drag it. Add them at the right."

    def __init__(self, label: str, key: int, hint: str) -> None:
        self.label, self.key, self.hint = label, key, hint


class ToolSettings(NamedTuple):
    tool: Tool = Tool.BRUSH
    paint: Paint = Paint(TileKind.WALL)
    width: int = 1
    selection: Area | None = None
    pasting: bool = False


class _Drag(NamedTuple):
    since: Document
    start: Cell
    end: Cell


class GroundTools:
    def __init__(self, draft: Draft) -> None:
        self.settings = ToolSettings()
        self._draft = draft
        self._drag: _Drag | None = None
        self._clip: Clip | None = None

    @property
    def _map(self) -> Map:
        return self._draft.document.map

    @property
    def hint(self) -> str:
        return "Click to lay the copy down. Esc stops." if self.settings.pasting else self.settings.tool.hint

    def choose_tool(self, tool: Tool) -> None:
        self.settings = self.settings._replace(tool=tool, selection=None, pasting=False)

    def choose_paint(self, paint: Paint) -> None:
        if self.settings.tool in (Tool.PICKER, Tool.SELECT, Tool.PROPS):
            self.choose_tool(Tool.BRUSH)
        self.settings = self.settings._replace(paint=paint)

    def choose_width(self, width: int) -> None:
        self.settings = self.settings._replace(width=width)

    def cancel(self) -> bool:
        """Drop the drag, the copy or the selection, and return whether there was one."""
        had = bool(self._drag or self.settings.pasting or self.settings.selection)
        self._drag = None
        self.choose_tool(self.settings.tool)
        return had

    def press(self, cell: Cell) -> None:
        tool, paint, _, _, pasting = self.settings
        if pasting and self._clip:
            self._edit(ground_edits.pasted(self._map, self._clip, cell))
        elif tool is Tool.FILL:
            self._edit(ground_edits.filled(self._map, cell, paint))
        elif tool is Tool.PICKER:
            self.choose_paint(ground_edits.paints_at(self._map, cell)[paint.tile is None])
        else:
            self._drag = _Drag(self._draft.document, cell, cell)
            self._paint_stroke(cell)

    def drag(self, cell: Cell) -> None:
        if self._drag and cell != self._drag.end:
            self._paint_stroke(cell)
            self._drag = self._drag._replace(end=cell)

    def release(self) -> None:
        cells, area, moving, self._drag = self.dragged_cells(), self.outline(None), self._is_moving, None
        tool, paint, _, selection, _ = self.settings
        if tool is Tool.ROOM and area:
            self._edit(ground_edits.with_room(self._map, area, paint))
        elif cells is not None:
            self._edit(ground_edits.painted(self._map, cells, paint))
        elif tool is Tool.SELECT and area and not self.settings.pasting:
            if moving and selection and area != selection:
                clip = ground_edits.clip_of(self._map, selection)
                self._edit(ground_edits.pasted(ground_edits.cleared(self._map, selection), clip, area[:2]))
            self.settings = self.settings._replace(selection=area)

    def dragged_cells(self) -> Mask | None:
        """Return the cells that a line or a rectangle would paint if it were let go now."""
        drag, (tool, _, width, _, _) = self._drag, self.settings
        if drag and tool is Tool.LINE:
            return shapes.line(self._map.size, drag.start, drag.end, width)
        if drag and tool is Tool.RECTANGLE:
            return shapes.rectangle(self._map.size, shapes.between(drag.start, drag.end))
        return None

    def outline(self, hovered: Cell | None) -> Area | None:
        """Return the area that the tool is about to act on."""
        drag, (tool, _, width, selection, pasting) = self._drag, self.settings
        if pasting and self._clip:
            return Area(*hovered, *self._clip.size) if hovered else None
        if drag and selection and self._is_moving:
            x, y = (
                max(0, min(selection[axis] + drag.end[axis] - drag.start[axis], room - selection[axis + 2]))
                for axis, room in enumerate(self._map.size)
            )
            return selection._replace(x=x, y=y)
        if drag and tool in (Tool.RECTANGLE, Tool.ROOM, Tool.SELECT):
            return shapes.between(drag.start, drag.end)
        if selection or not hovered:
            return selection
        width = width if tool in (Tool.BRUSH, Tool.LINE) else 1
        return Area(hovered[0] - (width - 1) // 2, hovered[1] - (width - 1) // 2, width, width)

    def copy(self) -> None:
        if selection := self.settings.selection:
            self._clip = ground_edits.clip_of(self._map, selection)
        self.settings = self.settings._replace(tool=Tool.SELECT, selection=None, pasting=bool(self._clip))

    def mirror(self, top_to_bottom: bool) -> None:
        """Mirror the copy that is being laid down, or else the selection where it is."""
        if self.settings.pasting and self._clip:
            self._clip = ground_edits.mirrored(self._clip, top_to_bottom)
        elif area := self.settings.selection:
            clip = ground_edits.mirrored(ground_edits.clip_of(self._map, area), top_to_bottom)
            self._edit(ground_edits.pasted(ground_edits.cleared(self._map, area), clip, area[:2]))

    def clear(self) -> None:
        if area := self.settings.selection:
            self._edit(ground_edits.cleared(self._map, area))

    @property
    def _is_moving(self) -> bool:
        selection = self.settings.selection
        return bool(self._drag and selection and selection.touches(Footprint(*self._drag.start)))

    def _paint_stroke(self, cell: Cell) -> None:
        if self._drag and self.settings.tool is Tool.BRUSH:
            cells = shapes.line(self._map.size, self._drag.end, cell, self.settings.width)
            self._edit(ground_edits.painted(self._map, cells, self.settings.paint), self._drag.since)

    def _edit(self, map: Map, since: Document | None = None) -> None:
        if map != self._map:
            self._draft.edit(self._draft.document.with_part(MAP, map), since)
