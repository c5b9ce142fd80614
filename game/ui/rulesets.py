"""The seam between the window and a tabletop game."""

from game.aegis.ruleset import AEGIS
from game.aetherfall.ruleset import AETHERFALL
from game.text.aegis import reference_contents
from game.text.aetherfall import reference_articles
from game.ui.aegis import area_overlay, captions, ground_marks
from game.ui.aegis.animator import AegisAnimator
from game.ui.aegis.hud import AegisHud
from game.ui.aetherfall import declared_actions, log
from game.ui.aetherfall.animator import AetherfallAnimator
from game.ui.aetherfall.hud import AetherfallHud
from game.ui.presentation import Presentation

PRESENTATIONS = {
    AEGIS.name: Presentation(
        AegisHud,
        AegisAnimator,
        ground_marks.draw_claims,
        ground_marks.annotate,
        area_overlay.overlay,
        captions.OPENING,
        captions.caption,
        reference_contents.articles,
        "lamp",
    ),
    AETHERFALL.name: Presentation(
        AetherfallHud,
        AetherfallAnimator,
        declared_actions.draw_claims,
        declared_actions.annotate,
        declared_actions.overlay,
        log.OPENING,
        log.caption,
        reference_articles.articles,
        "gas-lamp",
    ),
}
