"""This prompt offers a pilot an Overclock."""

from functools import partial

import pygame

from game.aegis.decisions import OverclockOffer
from game.engine.card_and_action_types import percent
from game.engine.decisions import ACCEPT, DECLINE, Decision
from game.render.theme import ENEMY, HIGHLIGHT
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.parts import HEADLINE, prompt_panel
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.layout import Row, Widget
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import MEDIUM, MUTED, STRONG
from game.ui.toolkit.text import Text
from rules.aegis.terms import OverclockBenefit

BUTTON_WIDTH = 260


def overclock_prompt(decision: Decision, handlers: HudHandlers) -> Widget:
    offer = decision.offer
    assert isinstance(offer, OverclockOffer)
    severity = ", which can disorient" if offer.severe else ""
    icon, terms = "overclock", f"Bleed would be {offer.bleed}{severity}."
    if offer.spike is not OverclockBenefit.EXTEND_MERGE:
        icon, terms = "reroll", f"{percent(offer.chance)} to pass this time. {terms}"
    warning = None
    if offer.strain is not None:
        risk = f"Past the limit: {percent(1 - offer.strain)} to be hurt."
        warning = Text(risk, STRONG, ENEMY, size=20, grow=1)

    def button(label: str, choice: int, key: int) -> Widget:
        answer, id = partial(handlers.answer, choice), f"answer:{choice}"
        return Button(label, answer, id=id, key=key, primary=choice == ACCEPT, width=BUTTON_WIDTH)

    buttons = [button("Overclock", ACCEPT, pygame.K_y), button("Let it stand", DECLINE, pygame.K_x)]
    return prompt_panel(
        [
            Row([Icon(icon, HIGHLIGHT), Text(decision.prompt, HEADLINE, grow=1)], gap=MEDIUM),
            Row([Text(terms, MUTED, size=20), warning]),
            Row(buttons, gap=MEDIUM),
        ]
    )
