"""The seam between the window and a tabletop game."""

from game.battle.scenario import RulesetName
from game.ui import reference
from game.ui.aegis import aiming, captions, claims
from game.ui.aegis.hud import AegisHud
from game.ui.aegis.stage import AegisStage
from game.ui.aetherfall import articles, intents, narration
from game.ui.aetherfall.hud import AetherHud
from game.ui.aetherfall.stage import AetherStage
from game.ui.presentation import Presentation

PRESENTATIONS = {
    RulesetName.AEGIS: Presentation(
        AegisHud,
        AegisStage,
        claims.draw_claims,
        claims.annotate,
        aiming.overlay,
        captions.OPENING,
        captions.caption,
        reference.articles,
        "lamp",
    ),
    RulesetName.AETHERFALL: Presentation(
        AetherHud,
        AetherStage,
        intents.draw_claims,
        intents.annotate,
        intents.overlay,
        narration.OPENING,
        narration.caption,
        articles.articles,
        "gas-lamp",
    ),
}
