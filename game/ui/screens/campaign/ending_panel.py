"""The end of a campaign is shown with its story, its tally and the route that was taken."""

from collections import Counter
from collections.abc import Callable

from game.campaign.definition import Ending
from game.campaign.finished_runs import score, score_parts, the_dead
from game.campaign.state import CampaignState
from game.engine.bonus_progress import Grade
from game.render.theme import ENEMY, HIGHLIGHT
from game.text.templates import with_sign
from game.ui.screens.campaign.record_page import memorial
from game.ui.screens.campaign.route_map import route_map
from game.ui.shared.grade_marks import grade_mark
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.layout import Column, Flow, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import HUGE, LARGE, MUTED, TITLE, WIDE
from game.ui.toolkit.text import Paragraph, Text

MOST_LISTED = 12


def ending_panel(state: CampaignState, page: int, on_page: Callable[[int], object]) -> Widget:
    verdict, colour = ("Victory", HIGHLIGHT) if state.ending is Ending.WON else ("Defeat", ENEMY)
    story = state.stop.text if state.stop.ending else "Nobody is left to go on."
    wins = sum(result.won for result in state.results)
    tally = f"{wins} of {len(state.results)} missions won in {state.day} days."
    dead, parts = the_dead(state), score_parts(state)
    losses = f"Lost: {', '.join(each.name for each in dead)}." if dead else "Everyone came home."
    tip = "Score", *(f"{label}: {with_sign(points)}" for label, points in parts.items() if points)
    total = Tooltip(Text(f"Score {score(state)}", TITLE, HIGHLIGHT, size=48), tip, "score")
    grades = _grades(state)
    contents = [
        Row([Text(verdict, TITLE, colour, size=96, grow=1), total]),
        Paragraph(story, size=24, max_lines=4),
        Paragraph(f"{tally}\n{losses}", MUTED, size=20, max_lines=3),
        Flow(grades, WIDE) if grades else None,
        route_map(state),
        memorial(state, page, on_page) if dead else None,
    ]
    return Panel(Column(contents, LARGE), (HUGE + LARGE, WIDE, HUGE + LARGE, HUGE), accent=colour)


def _grades(state: CampaignState) -> list[Widget]:
    """Return each mission's grade, or how many there are of each if that would crowd out the route."""
    graded = [(state.definition.setups[each.mission], each.grade) for each in state.results if each.grade]
    if len(graded) <= MOST_LISTED:
        return [grade_mark(grade, f"{setup.scenario.name}: {grade.label}") for setup, grade in graded]
    counts = Counter(grade for _, grade in graded)
    return [grade_mark(grade, f"{counts[grade]} {grade.label}") for grade in reversed(Grade) if counts[grade]]
