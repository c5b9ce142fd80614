"""This prompt asks what a unit will do about an action that it has begun."""

from functools import partial

import pygame

from game.engine.card_and_action_types import percent
from game.engine.decisions import Decision, DilemmaChoice
from game.render.theme import DIVIDER_COLOUR, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.parts import CUT, DETAIL, HEADLINE, LINE, prompt_panel
from game.ui.toolkit.buttons import Pressable, Shortcut
from game.ui.toolkit.layout import Column, Row, Spacer, Stack, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.style import MEDIUM, SMALL, STRONG, SUBHEADING
from game.ui.toolkit.text import KeyCap, Text

KEY_WIDTH, LONGEST_LABEL = 46, 400


def dilemma_prompt(decision: Decision, handlers: HudHandlers) -> Widget:
    """Return a button for each choice, on a number key. Enter also takes the usual one."""
    dilemma = decision.dilemma
    assert dilemma is not None
    buttons = [
        _choice_button(way, pygame.K_1 + index, way.choice == dilemma.usual, handlers)
        for index, way in enumerate(dilemma.ways)
    ]
    return prompt_panel([Text(decision.prompt, HEADLINE), Column(buttons, gap=6)])


def _choice_button(way: DilemmaChoice, number_key: int, usual: bool, handlers: HudHandlers) -> Widget:
    fill, edge, ink, faint = (
        (HIGHLIGHT, HIGHLIGHT, INK, INK) if usual else (INK, DIVIDER_COLOUR, TEXT, SECONDARY)
    )
    key = pygame.K_RETURN if usual else number_key
    warning = Tint(Text(way.warning, STRONG, INK), padding=(SMALL, 0), fill=ENEMY) if way.warning else None
    label = Text(way.label, SUBHEADING, ink, max_width=LONGEST_LABEL)
    risk = Text(f"{percent(way.risk)} backlash", DETAIL, faint) if way.risk else None
    lines = [
        Row([label, warning, Spacer(), Text(way.price, SUBHEADING, ink)], gap=MEDIUM, height=LINE),
        Row([Text(way.detail, DETAIL, faint, grow=1), risk], height=20),
    ]
    contents = Row([Row([KeyCap(key, usual)], min_width=KEY_WIDTH), Column(lines, gap=0, grow=1)])
    answer, id = partial(handlers.answer, way.choice), f"answer:{way.choice}"
    button = Pressable(Panel(contents, (MEDIUM, 4), fill=fill, edge=edge, cut=CUT), answer, id=id, key=key)
    return Stack([Shortcut(number_key, answer, id), button]) if usual else button
