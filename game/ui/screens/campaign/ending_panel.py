"""The end of a campaign is shown with its story, its tally and the route that was taken."""

from game.campaign.definition import Ending
from game.campaign.state import CampaignState
from game.render.theme import ENEMY, HIGHLIGHT
from game.ui.screens.campaign.route_map import route_map
from game.ui.shared.grade_marks import grade_mark
from game.ui.toolkit.layout import Column, Flow, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import HUGE, LARGE, MUTED, TITLE, WIDE
from game.ui.toolkit.text import Paragraph, Text


def ending_panel(state: CampaignState) -> Widget:
    verdict, colour = ("Victory", HIGHLIGHT) if state.ending is Ending.WON else ("Defeat", ENEMY)
    story = state.stop.text if state.stop.ending else "Nobody is left to go on."
    wins = sum(result.won for result in state.results)
    tally = f"{wins} of {len(state.results)} missions won in {state.day} days."
    dead = [member.name for member in state.members if member.lost and member.person]
    losses = f"Lost: {', '.join(dead)}." if dead else "Everyone came home."
    setups = state.definition.setups
    grades = [
        grade_mark(each.grade, f"{setups[each.mission].scenario.name}: {each.grade.label}")
        for each in state.results
        if each.grade
    ]
    contents = [
        Text(verdict, TITLE, colour, size=96),
        Paragraph(story, size=24, max_lines=4),
        Paragraph(f"{tally}\n{losses}", MUTED, size=20, max_lines=3),
        Flow(grades, WIDE) if grades else None,
        route_map(state),
    ]
    return Panel(Column(contents, WIDE), (HUGE + LARGE, HUGE, HUGE + LARGE, HUGE + LARGE), accent=colour)
