"""An event at a stop is shown with its choices, and the chance of each."""

from collections.abc import Callable
from functools import partial

import pygame

from game.campaign import orders, stop_events
from game.campaign.campaign_run import CampaignRun
from game.campaign.definition import Choice
from game.campaign.state import CampaignState
from game.engine.card_and_action_types import percent
from game.render.theme import ALLY, DISABLED, HIGHLIGHT, INK, SECONDARY, TEXT
from game.ui.aegis.sheet_portrait import sheet_portrait
from game.ui.screens.campaign.wording import describe_check, join_notes
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE, RIGHT
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import HUGE, LARGE, MUTED, STRONG, TITLE, WARNING_TEXT, WIDE
from game.ui.toolkit.text import KeyCap, Paragraph, Section, Text
from rules.names import RuleError

STORY_WIDTH, CHOICE_HEIGHT, PORTRAIT_SIZE = 940, 80, 60


def event_panel(state: CampaignState, on_order: Callable[[orders.Order], object]) -> Widget:
    event, transaction = state.event, CampaignRun(state).transaction()
    assert event is not None
    subject = stop_events.subject(transaction, event)

    def choice_button(index: int, choice: Choice) -> Widget:
        label, key = stop_events.fill_in_name(transaction, choice.label, subject), pygame.K_a + index
        try:
            approach = stop_events.approach(transaction, event, choice)
        except RuleError as error:
            return _choice_row(key, label, DISABLED, Text(str(error), colour=WARNING_TEXT))
        member, attempt = state.members[approach.member], approach.attempt
        note = _describe_approach(choice, approach, member.name)
        foreseen = approach.success or approach.failure
        chance = percent(attempt.check.chance if attempt else 1) if choice.skill else ""
        row = _choice_row(
            key,
            label,
            TEXT,
            Text(note, colour=ALLY if foreseen else SECONDARY) if note else None,
            sheet_portrait(member.sheet, PORTRAIT_SIZE) if choice.skill or choice.needs else None,
            Text(chance, TITLE, HIGHLIGHT, align=RIGHT, width=80),
        )
        tip = (label, describe_check(attempt.check), note) if attempt else ()
        return Pressable(
            row, partial(on_order, orders.AnswerEvent(index)), id=f"choose:{index}", key=key, tip=tip
        )

    where = f"At {state.stop.name} · {event.trait}" if event.trait else f"At {state.stop.name}"
    story = [
        Section(where, [Text(event.title, TITLE, size=56)]),
        Paragraph(stop_events.fill_in_name(transaction, event.text, subject), size=24, max_lines=6),
        Column([choice_button(index, choice) for index, choice in enumerate(event.choices)]),
    ]
    contents = [
        Paragraph(state.stop.text, MUTED, size=20, max_lines=2),
        Spacer(),
        Row([Column(story, LARGE, width=STORY_WIDTH)], justify=CENTRE),
        Spacer(grow=1.6),
    ]
    return Panel(Column(contents, gap=0), (HUGE, WIDE), accent=HIGHLIGHT)


def _choice_row(key: int, label: str, colour: str, note: Widget | None, *at_right: Widget | None) -> Widget:
    lines = Column([Text(label, STRONG, colour, size=24), note], gap=0, justify=CENTRE, grow=1)
    return Panel(
        Row([KeyCap(key), lines, *at_right], LARGE), (LARGE, 0), fill=INK, cut=8, height=CHOICE_HEIGHT
    )


def _describe_approach(choice: Choice, approach: stop_events.Approach, name: str) -> str:
    gains, risks = stop_events.stakes(choice)
    notes = {
        f"{name}: {choice.skill}": approach.attempt,
        f"{name} remembers it all": choice.skill and not approach.attempt,
        f"{choice.needs}": choice.needs,
        f"costs {choice.cost} scrip": choice.cost,
        gains: gains and not choice.skill,
        f"may win {gains}": gains and choice.skill and not approach.success,
        f"risks {risks}": risks and not approach.failure,
        "there is no telling what will come of it": choice.blind,
        f"passing brings {approach.success}": approach.success,
        f"failing brings {approach.failure}": approach.failure,
    }
    note = join_notes(notes)
    return note[:1].upper() + note[1:]
