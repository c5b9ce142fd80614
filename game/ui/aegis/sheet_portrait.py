"""A sheet is pictured with its person's own face and colour."""

from game.render.faces import face_of
from game.render.theme import ALLY
from game.ui.aegis.unit_preview import miniature_of
from game.ui.shared.portrait import Portrait, person_portrait
from rules.aegis.schema.sheet import Sheet


def sheet_portrait(sheet: Sheet, size: float | None = None) -> Portrait:
    if sheet.kind == "character":
        return person_portrait(sheet, size=size)
    face = face_of(sheet.name, sheet.looks) if sheet.looks.portrait or sheet.looks.token else None
    return Portrait(miniature_of(sheet), ALLY, face, width=size, height=size)
