"""The end of a campaign is shown with its story, its tally and the route that was taken."""

from collections import Counter

from game.campaign.definition import Ending
from game.campaign.state import CampaignState
from game.engine.bonus_progress import Grade
from game.render.theme import ENEMY, HIGHLIGHT
from game.ui.screens.campaign.route_map import route_map
from game.ui.shared.grade_marks import grade_mark
from game.ui.toolkit.layout import Column, Flow, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import HUGE, LARGE, MUTED, TITLE, WIDE
from game.ui.toolkit.text import Paragraph, Text

MOST_LISTED = 12


def ending_panel(state: CampaignState) -> Widget:
    verdict, colour = ("Victory", HIGHLIGHT) if state.ending is Ending.WON else ("Defeat", ENEMY)
    story = state.stop.text if state.stop.ending else "Nobody is left to go on."
    wins = sum(result.won for result in state.results)
    tally = f"{wins} of {len(state.results)} missions won in {state.day} days."
    dead = [member.name for member in state.members if member.lost and member.person]
    losses = f"Lost: {', '.join(dead)}." if dead else "Everyone came home."
    grades = _grades(state)
    contents = [
        Text(verdict, TITLE, colour, size=96),
        Paragraph(story, size=24, max_lines=4),
        Paragraph(f"{tally}\n{losses}", MUTED, size=20, max_lines=3),
        Flow(grades, WIDE) if grades else None,
        route_map(state),
    ]
    return Panel(Column(contents, WIDE), (HUGE + LARGE, HUGE, HUGE + LARGE, HUGE + LARGE), accent=colour)


def _grades(state: CampaignState) -> list[Widget]:
    """Return each mission's grade, or how many there are of each if that would crowd out the route."""
    graded = [(state.definition.setups[each.mission], each.grade) for each in state.results if each.grade]
    if len(graded) <= MOST_LISTED:
        return [grade_mark(grade, f"{setup.scenario.name}: {grade.label}") for setup, grade in graded]
    counts = Counter(grade for _, grade in graded)
    return [grade_mark(grade, f"{counts[grade]} {grade.label}") for grade in reversed(Grade) if counts[grade]]
