"""A whole scenario: each players' side's pages, and then the GM's."""

import re
from collections.abc import Mapping, Sequence

from game.battle.scenario import Controller, Setup
from game.ui.printing import orders
from game.ui.printing.deployment import deployment
from game.ui.printing.fonts import PROSE
from game.ui.printing.pages import Pages
from game.ui.printing.record import add_record
from game.ui.printing.roster import Posting, postings, subjects
from game.ui.printing.sections import prose
from rules.aegis.book import Book, open_book
from rules.aegis.options import Options

GM = "GM only"
TALLEST_MAP, SHORTEST_MAP = 150, 95
KEY = 24
"""The room that a map's heading and key take."""


def add_handout(pages: Pages, setup: Setup, only: str | None = None) -> None:
    """With `only`, just what that side may see. No page mixes the two."""
    book, sides = open_book(Options.of(setup.options), setup.rules), setup.scenario.sides
    posted = {side.id: postings(book, setup, side) for side in sides}
    players = [side for side in sides if (side.id == only if only else side.controller is Controller.PERSON)]
    for side in players:
        readers = f"For {orders.title_of(side)}"
        _briefing(pages, book, setup, {side.id: posted[side.id]}, readers)
        for subject in subjects(setup, posted[side.id]):
            add_record(pages, subject, readers)
    if only:
        return
    _briefing(pages, book, setup, posted, GM)
    for side in sides:
        for subject in () if side in players else subjects(setup, posted[side.id]):
            add_record(pages, subject, GM)


def _briefing(
    pages: Pages, book: Book, setup: Setup, known: Mapping[str, Sequence[Posting]], readers: str
) -> None:
    scenario, width, half = setup.scenario, pages.width, pages.half
    secret = readers == GM
    kind = "GM's briefing: not for the players" if secret else "Players' briefing"
    pages.begin(scenario.name, kind, scenario.summary, readers)
    pages.add(
        prose("Briefing", re.split(r"\n\s*\n", scenario.briefing), width, PROSE),
        orders.objectives(setup, width),
    )
    forces = (orders.forces(setup, scenario.side(id), posted, half) for id, posted in known.items())
    rest = [*forces, orders.conditions(book, setup, half), orders.hazards(book, scenario, half)]
    # The map shrinks to keep everything on one page, or failing that to stay on the first.
    rooms = pages.room - KEY - pages.depth_in_columns(*rest), pages.room - KEY
    height = next((room for room in rooms if room >= SHORTEST_MAP), TALLEST_MAP)
    pages.add(deployment(book, setup, known, width, min(height, TALLEST_MAP)))
    pages.add_in_columns(*rest)
    pages.end_with_notes()
