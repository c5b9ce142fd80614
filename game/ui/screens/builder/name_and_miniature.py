"""The first page of a character or a Frame begins with its name and its miniature."""

from functools import partial

import pygame
from msgspec.structs import replace

from game.aegis.character_editing.edits import SetMiniature
from game.render.theme import ALLY, DIVIDER_COLOUR, INK, mix_colours
from game.ui.aegis.sheet_portrait import sheet_portrait
from game.ui.aegis.unit_preview import miniature_of
from game.ui.screens.builder.page_context import PageContext
from game.ui.shared.miniature_art import draw_miniature
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel, Tile
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import LARGE, MEDIUM, NOTE, RAISED_FILL, STRONG, SUBHEADING, TIGHT, WIDE
from game.ui.toolkit.text import Heading, Text

NAME_WIDTH, LOOKS_WIDTH = 330, 104
CHOSEN_FILL = mix_colours(ALLY, INK, 0.65)


def name_and_miniature(context: PageContext) -> Widget:
    book, sheet = context.draft.book, context.draft.sheet
    words = Column([Text(sheet.name, SUBHEADING, size=30), Text("Press to rename", NOTE)], 0, justify=CENTRE)
    name = Pressable(Tile(words, (LARGE, 0)), context.on_rename, id="rename", grow=1)
    looks = _looks_button(context)
    miniatures = dict.fromkeys(miniature_of(each) for each in book.units.values() if each.kind == sheet.kind)
    buttons = Row([_miniature_button(context, each) for each in miniatures], gap=TIGHT, grow=1)
    columns = [
        Column([Heading("Name"), Row([name, looks], gap=TIGHT, grow=1)], gap=MEDIUM, width=NAME_WIDTH),
        Column([Heading("Miniature", "It changes only the look"), buttons], gap=MEDIUM, grow=1),
    ]
    return Row(columns, gap=WIDE, grow=1)


def _looks_button(context: PageContext) -> Widget:
    face = sheet_portrait(context.draft.sheet)
    face.grow = 1
    tile = Tile(Column([face, Text("Looks", STRONG, align=CENTRE)], gap=0), (TIGHT, TIGHT, TIGHT, 0))
    tip = "Name and looks", "Choose a face or a picture of your own, a colour and a callsign."
    if context.draft.sheet.machine:
        tip = "Looks", "Choose a picture of your own, as its portrait or its token."
    return Pressable(tile, context.on_edit_looks, id="looks", key=pygame.K_l, tip=tip, width=LOOKS_WIDTH)


def _miniature_button(context: PageContext, miniature: str) -> Widget:
    chosen = miniature == miniature_of(context.draft.sheet)
    fill, edge = (CHOSEN_FILL, ALLY) if chosen else (RAISED_FILL, DIVIDER_COLOUR)
    who = sheet_portrait(
        replace(context.draft.sheet, miniature=miniature, looks=replace(context.draft.sheet.looks, token=""))
    )
    picture = Panel(Drawing(partial(draw_miniature, who)), 0, fill=fill, edge=edge, cut=6)
    choose = partial(context.on_edit, SetMiniature(miniature))
    return Pressable(picture, choose, id=f"miniature:{miniature}", grow=1)
