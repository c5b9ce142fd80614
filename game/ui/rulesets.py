"""This registry holds each game's presentation. In the window, only it names both games."""

from operator import attrgetter

from game.aegis.commands import Rend
from game.aegis.ruleset import AEGIS
from game.aegis.service.exploits import exploits as aegis_exploits
from game.aetherfall.ruleset import AETHERFALL
from game.engine.commands import Attack
from game.engine.scenario import RulesetName
from game.match.aegis import service_keeping, tip_subjects as aegis_tips, unit_statistics as aegis_statistics
from game.match.aegis.lesson_orders import LESSON_ORDERS
from game.match.aetherfall import tip_subjects as aetherfall_tips, unit_statistics as aetherfall_statistics
from game.match.aetherfall.exploits import exploits as aetherfall_exploits
from game.text.aegis import reference_contents
from game.text.aetherfall import reference_articles
from game.ui.aegis import area_overlay, board_items as aegis_items, captions, ground_marks
from game.ui.aegis.animator import AegisAnimator
from game.ui.aegis.dying_plates import dying_plate
from game.ui.aegis.hud import AegisHud, is_passenger
from game.ui.aegis.unit_preview import unit_tooltip
from game.ui.aetherfall import board_items as aetherfall_items, declared_actions, log_lines
from game.ui.aetherfall.animator import AetherfallAnimator
from game.ui.aetherfall.hud import AetherfallHud
from game.ui.presentation import Presentation
from rules.rulebook import Rulebook

PRESENTATIONS = {
    AEGIS.name: Presentation(
        hud=AegisHud,
        animator=AegisAnimator,
        draw_ground_marks=ground_marks.draw_ground_marks,
        draw_labels=ground_marks.annotate,
        aim_overlay=area_overlay.overlay,
        condition_icons=aegis_items.CONDITION_ICONS,
        lamp="lamp",
        gear_drawings=aegis_items.GEAR_DRAWINGS,
        fallen_plate=dying_plate,
        draw_own_things=aegis_items.draw_charges,
        opening=captions.OPENING,
        caption=captions.caption,
        articles=reference_contents.articles,
        count_event=aegis_statistics.count_event,
        exploits=aegis_exploits,
        with_service_marks=service_keeping.with_callsigns_and_scars,
        keep_service=service_keeping.keep_service,
        callsign_of=attrgetter("callsign"),
        unit_tooltip=unit_tooltip,
        is_passenger=is_passenger,
        attack_commands=(Attack, Rend),
        tip_subjects=aegis_tips.tip_subjects,
        lesson_orders=LESSON_ORDERS,
    ),
    AETHERFALL.name: Presentation(
        hud=AetherfallHud,
        animator=AetherfallAnimator,
        draw_ground_marks=declared_actions.draw_ground_marks,
        draw_labels=declared_actions.annotate,
        aim_overlay=declared_actions.overlay,
        condition_icons=aetherfall_items.CONDITION_ICONS,
        lamp="gas-lamp",
        opening=log_lines.OPENING,
        caption=log_lines.caption,
        articles=reference_articles.articles,
        count_event=aetherfall_statistics.count_event,
        exploits=aetherfall_exploits,
        tip_subjects=aetherfall_tips.tip_subjects,
    ),
}


def presentation_of(book: Rulebook) -> Presentation:
    return PRESENTATIONS[RulesetName(book.ruleset)]
