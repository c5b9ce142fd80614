"""An event, with each choice's chance."""

import pygame

from game.campaign import stop_events
from game.campaign.campaign_run import CampaignRun
from game.campaign.definition import Choice, StopEvent
from game.campaign.state import CampaignState
from game.campaign.transaction import CampaignTransaction
from game.engine.display import percent
from game.render.theme import ALLY, CHOICE, DISABLED, INK, SECONDARY, TEXT, Typeface
from game.ui.screens.builder.parts import BARRED, paragraph
from game.ui.screens.campaign.company_list import face
from game.ui.screens.campaign.order_buttons import workings
from game.ui.toolkit.canvas import RIGHT, Box, Canvas, capitals, leading, wrap
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.widgets import INSET
from rules.names import RuleError

ROW = 88


def paint_event(scale: float, width: float, height: float, state: CampaignState) -> Canvas:
    event, transaction, canvas = state.event, CampaignRun(state).transaction(), Canvas(scale, width, height)
    assert event is not None
    canvas.plate(accent=CHOICE)
    paragraph(canvas, state.stop.text, (INSET, 20, width - 2 * INSET, 56), 20)
    inner = min(width - 2 * INSET, 940)
    x, lines = (
        (width - inner) / 2,
        wrap(
            scale,
            stop_events.worded(transaction, event.text, stop_events.subject(transaction, event)),
            inner,
            24,
            6,
        ),
    )
    top = max(60, (height - 170 - leading(24) * len(lines) - ROW * len(event.choices)) / 2.4)
    canvas.label(
        f"At {state.stop.name}" + f" · {event.trait}" * bool(event.trait), x, top + 44, CHOICE, room=inner
    )
    canvas.text(capitals(event.title), x, top + 102, 56, TEXT, Typeface.DISPLAY, room=inner)
    y = canvas.lines(lines, x, top + 146, 24)
    for index, choice in enumerate(event.choices):
        _choice(canvas, transaction, event, choice, index, (x, y + ROW * index, inner, ROW - 8))
    return canvas


def _choice(
    canvas: Canvas, transaction: CampaignTransaction, event: StopEvent, choice: Choice, index: int, box: Box
) -> None:
    x, y, width, height = box
    label, left, room = (
        stop_events.worded(transaction, choice.label, stop_events.subject(transaction, event)),
        x + 50,
        width - 230,
    )
    canvas.plate(box, fill=INK, cut=8)
    canvas.keycap(key_name(pygame.K_a + index), x + 16, y + 16)
    try:
        id, attempt, success, failure = stop_events.approach(transaction, event, choice)
    except RuleError as error:
        canvas.text(label, left, y + 34, 24, DISABLED, Typeface.STRONG, room=room)
        canvas.text(str(error), left, y + 62, 18, BARRED, room=room)
        return
    member = transaction.state.members[id]
    notes = {
        f"{member.name}: {choice.skill}": attempt,
        f"{member.name} remembers it all": choice.skill and not attempt,
        f"{choice.needs}": choice.needs,
        f"{choice.cost} scrip": choice.cost,
        f"{-choice.success.scrip} scrip, or all that you have": choice.success.scrip < 0 and not choice.skill,
        f"passing brings {success}": success,
        f"failing brings {failure}": failure,
    }
    note = " · ".join(text for text, holds in notes.items() if holds)
    canvas.text(label, left, y + (34 if note else 48), 24, TEXT, Typeface.STRONG, room=room)
    canvas.text(note, left, y + 62, 18, ALLY if success or failure else SECONDARY, room=room)
    if choice.skill or choice.needs:
        face(canvas, member, (x + width - 168, y + 10, height - 20, height - 20))
    if choice.skill:
        chance = percent(attempt.check.chance if attempt else 1)
        canvas.text(chance, x + width - 16, y + 54, 40, CHOICE, Typeface.DISPLAY, RIGHT)
    tip = (label, workings(attempt.check), note) if attempt else ()
    canvas.hotspot(f"choose:{index}", box, (pygame.K_a + index,), tip)
