"""After a win, a panel offers the scenario that comes next on the ladder."""

import pygame

from game.engine.scenario import Scenario
from game.render.theme import HIGHLIGHT
from game.ui.shared.threat_mark import threat_mark
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import LABEL, MEDIUM, NAME, WIDE
from game.ui.toolkit.text import Paragraph, Text

WIDTH = 480


def next_rung_panel(scenario: Scenario, on_play: Handler) -> Widget:
    heading = Row([Text("Up next", LABEL, HIGHLIGHT, grow=1), threat_mark(scenario)])
    about = Column([heading, Text(scenario.name, NAME), Paragraph(scenario.summary, max_lines=3)], gap=0)
    play = Button("Next battle", on_play, id="next", key=pygame.K_RETURN, primary=True)
    return Panel(Column([about, play], MEDIUM), WIDE, edge=HIGHLIGHT, width=WIDTH)
