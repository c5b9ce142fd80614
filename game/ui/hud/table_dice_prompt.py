"""This prompt asks for a die that has been rolled on the table."""

from functools import partial

import pygame

from game.engine.decisions import Decision
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.parts import HEADLINE, prompt_panel
from game.ui.toolkit.buttons import Button, Pressable, SmallButton
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import MEDIUM, MUTED, TIGHT
from game.ui.toolkit.text import Text

FACES_IN_A_ROW, DIE_HEIGHT = 10, 63
MOST_FACES_LISTED = 8


def face_of(key: int) -> int | None:
    """Return the face that a digit key stands for. 0 is a ten, as it is on the die."""
    return (key - pygame.K_0 or 10) if pygame.K_0 <= key <= pygame.K_9 else None


def dice_prompt(
    decision: Decision, roller: str, faces_so_far: tuple[int, ...], handlers: HudHandlers
) -> Widget:
    note = "Enter one die at a time."
    if faces_so_far:
        note = f"So far: {', '.join(map(str, faces_so_far[-MOST_FACES_LISTED:]))}. Now the next die."
    if key_name(pygame.K_0) and len(decision.choices) >= 10:
        note += " Type 0 for a ten."
    roll_one = partial(handlers.answer, None)
    tip = "Roll the rest", "The game rolls every die that is left in this action."
    buttons = [
        Button("Roll it for me", roll_one, id="answer:", key=pygame.K_RETURN, primary=True, grow=1),
        SmallButton("Roll the rest", handlers.roll_the_rest, id="roll-rest", key=pygame.K_r, tip=tip, grow=1),
    ]
    return prompt_panel(
        [
            Column([Text(f"{roller}: {decision.prompt}", HEADLINE), Text(note, MUTED)], gap=0),
            Grid([_die_button(face, handlers) for face in decision.choices], FACES_IN_A_ROW, gap=TIGHT),
            Row(buttons, gap=MEDIUM),
        ]
    )


def _die_button(face: int, handlers: HudHandlers) -> Widget:
    die = Drawing(lambda canvas, box: canvas.die(face, *box.center, size=2), height=DIE_HEIGHT)
    return Pressable(die, partial(handlers.answer, face), id=f"answer:{face}")
