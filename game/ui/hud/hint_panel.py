"""These panels show a veteran's hint, and the turns and places that it chose between."""

import numpy as np
import pygame

from game.engine.bots.reasoning import Reasoning
from game.engine.commands import Move
from game.match.hints import CommandDescriber, Hint, footprint_middle, in_words
from game.render.theme import ALLY, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT
from game.ui.board.camera import Camera
from game.ui.board.label_chips import chip
from game.ui.board.label_placement import Labels, Rank
from game.ui.board.unit_sprites import map_position
from game.ui.hud.parts import DETAIL, HEADLINE, PROMPT_WIDTH, with_minus
from game.ui.toolkit.buttons import Button, Tooltip
from game.ui.toolkit.canvas import RIGHT, Handler
from game.ui.toolkit.input.key_bindings import HINT
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import BODY, MEDIUM, MUTED, SMALL, STRONG, SUBHEADING
from game.ui.toolkit.text import Text

INSET, ROW_HEIGHT, COLUMN_WIDTH = 20, 26, 70
MOST_OPTIONS = 5
COLUMNS = {
    "Deals": "What its attacks are expected to take, in hundredths of a soldier dropped.",
    "Risks": "What it stands to lose where it ends the turn, weighed by its caution.",
    "Ground": "For the objective, cover and company, less the effort of moving.",
    "Score": "What it deals, less what it risks, plus the ground.",
}
NO_REASONS = "Nothing was weighed: a veteran does this by a fixed rule."
NO_REASONS_YET = "Reasons show for a hint, and as a veteran whose side you can see weighs its turn."
THEN = " › "


def hint_panel(hint: Hint, describe_own: CommandDescriber, max_width: float, on_follow: Handler) -> Widget:
    first, *rest = in_words(hint.view, hint.steps, describe_own)
    after = f"Then: {THEN.join(rest)}" if rest else f"What a veteran would do as {hint.view.actor.name}"
    cells = [
        Icon("hint", HIGHLIGHT),
        Column([Text(first, HEADLINE), Text(after, MUTED)], gap=0, grow=1),
        Button("Do it", on_follow, id="advice", key=HINT, primary=True, width=150, height=44),
    ]
    return Panel(Row(cells, gap=MEDIUM), (INSET, SMALL), accent=HIGHLIGHT, width=min(PROMPT_WIDTH, max_width))


def reasons_panel(
    reasoning: Reasoning | None, describe_own: CommandDescriber, hinted: bool, max_width: float
) -> Widget:
    contents = (
        _options_table(reasoning, describe_own)
        if reasoning
        else Text(NO_REASONS if hinted else NO_REASONS_YET, MUTED)
    )
    return Panel(contents, (INSET, MEDIUM), width=min(PROMPT_WIDTH, max_width))


def _options_table(reasoning: Reasoning, describe_own: CommandDescriber) -> Widget:
    title = Text(f"{reasoning.view.actor.name} weighed", SUBHEADING, size=20, grow=1)
    headings = (
        Tooltip(Text(name, DETAIL, SECONDARY, align=RIGHT), (name, meaning), name, width=COLUMN_WIDTH)
        for name, meaning in COLUMNS.items()
    )
    rows = [Row([title, *headings], gap=0, height=ROW_HEIGHT + 2)]
    for number, option in enumerate(reasoning.options[:MOST_OPTIONS], 1):
        colour = HIGHLIGHT if number == 1 else TEXT
        words = THEN.join(in_words(reasoning.view, option.steps, describe_own))
        steps = Text(f"{number}  {words}", BODY, colour, grow=1)
        figures = (
            Text(with_minus(round(figure)), STRONG, colour, align=RIGHT, width=COLUMN_WIDTH)
            for figure in (option.dealt, option.taken, option.purpose, option.score)
        )
        rows.append(Row([steps, *figures], gap=0, height=ROW_HEIGHT))
    return Column(rows, gap=0)


def draw_reasons(labels: Labels, camera: Camera, reasoning: Reasoning) -> None:
    """Draw a disc on each place that is better than staying and a cross on each worse, sized by how much."""
    screen, scale = labels.screen, labels.scale
    view, gains = reasoning.view, reasoning.merits - reasoning.merits[0]
    shares = gains / max(1, np.percentile(abs(gains), 90))
    for (x, y), share in zip(reasoning.cells.tolist(), shares.clip(-1, 1).tolist(), strict=True):
        at = pygame.Vector2(camera.to_screen(*map_position(view.terrain, footprint_middle(view, (x, y)))))
        radius = max(2, camera.zoom * (0.08 + 0.22 * abs(share)))
        if share >= 0:
            pygame.draw.circle(screen, INK, at, radius + 1.5)
            pygame.draw.circle(screen, ALLY, at, radius)
        else:
            for arm in (radius, radius), (radius, -radius):
                pygame.draw.line(screen, ENEMY, at - arm, at + arm, max(2, round(2 * scale)))
    for number, option in enumerate(reasoning.options[:MOST_OPTIONS], 1):
        ends = [step.to for step in option.steps if isinstance(step, Move)] or [view.actor.footprint.cell]
        label = chip(scale, str(number), INK, TEXT if number > 1 else HIGHLIGHT)
        end = map_position(view.terrain, footprint_middle(view, ends[-1]))
        labels.place_on(label, camera.to_screen(*end), Rank.DETAIL)
