"""A finished campaign is shown as a line with its score, and in detail with its dead."""

from game.campaign.definition import Ending
from game.campaign.finished_runs import FinishedRun
from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, INK
from game.text.templates import listed
from game.ui.shared.service_cards import ROW_HEIGHT, memorial_row
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Tile
from game.ui.toolkit.style import LARGE, MEDIUM, MUTED, SELECTED_FILL, SUBHEADING, TITLE
from game.ui.toolkit.text import Heading, Paragraph, Text


def run_row(run: FinishedRun, on_press: Handler, *, chosen: bool, id: str) -> Widget:
    verdict, colour = _verdict(run)
    words = [
        Text(listed(run.campaign, run.company), SUBHEADING),
        Text(listed(verdict, f"{len(run.dead)} dead", run.date), MUTED),
    ]
    contents = Row([Column(words, 0, justify=CENTRE, grow=1), Text(str(run.score), TITLE, colour)], MEDIUM)
    fill, edge = (SELECTED_FILL, ALLY) if chosen else (INK, DIVIDER_COLOUR)
    return Pressable(Tile(contents, (LARGE, 0), fill=fill, edge=edge, height=ROW_HEIGHT), on_press, id=id)


def run_details(run: FinishedRun) -> Widget:
    verdict, colour = _verdict(run)
    tally = f"{run.wins} of {run.missions} missions won in {run.days} days, on {run.difficulty.capitalize()}."
    dead = list(map(memorial_row, run.dead)) or [Text("Everyone came home.", MUTED)]
    heading = [Text(verdict, TITLE, colour), Paragraph(f"{tally} The seed was {run.seed}.")]
    return Column([Column(heading, 0), Column([Heading("In memory"), *dead])], LARGE)


def _verdict(run: FinishedRun) -> tuple[str, str]:
    return ("Victory", HIGHLIGHT) if run.ending is Ending.WON else ("Defeat", ENEMY)
