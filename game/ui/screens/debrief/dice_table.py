"""The debrief's second tab says how each side's dice fell, and how each unit's did."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from game.engine.components import Identity
from game.match.battle_story import BattleStory
from game.match.known_names import misnamed
from game.match.match import Match
from game.match.unit_statistics import UnitStatistics
from game.render.theme import side_colours
from game.ui.shared.portrait import unit_portrait
from game.ui.toolkit.canvas import CENTRE, RIGHT
from game.ui.toolkit.layout import END, Column, Row, Spacer, Widget
from game.ui.toolkit.lists import PAGER_WIDTH, Pager, page_count, page_of
from game.ui.toolkit.pictures import Divider
from game.ui.toolkit.style import LABEL, MEDIUM, NOTE, STRONG, SUBHEADING, TIGHT, TextStyle
from game.ui.toolkit.text import Text

SIDE_WIDTH = 220
PER_PAGE, ROW_HEIGHT = 10, 41
COLUMN_WIDTHS = {"Attacks": 130, "Hits": 130, "Expected": 130, "Damage": 130, "Fate": 200}


def dice_table(match: Match, story: BattleStory, page: int, on_page: Callable[[int], object]) -> Widget:
    sides, scenario = match.config.sides, match.config.setup.scenario
    colours = side_colours(sides)
    records = [(who, story.statistics[id]) for id, who in story.names.items()]
    records.sort(key=lambda pair: (sides.index(pair[0].side), pair[0].number))
    luck = [
        _luck_row(scenario.side(side).title, colours[side], [it for who, it in records if who.side == side])
        for side in sides
    ]
    notes, pages = _alias_notes(match), page_count(len(records), PER_PAGE)
    units = [
        _unit_row(who, record, colours[who.side], notes.get(who))
        for who, record in page_of(records, page, PER_PAGE)
    ]
    table = Column([Row([Spacer(), *_cells(list(COLUMN_WIDTHS), LABEL)], 0), Column(units, 0)], TIGHT, grow=1)
    pager = Row([Pager(page, pages, on_page, width=PAGER_WIDTH)], justify=END)
    return Column([Column(luck, 0), table, pager])


def _luck_row(title: str, colour: str, records: Sequence[UnitStatistics]) -> Widget:
    attacks, hits = sum(each.attacks for each in records), sum(each.hits for each in records)
    expected = sum(each.expected for each in records)
    luck = (
        f"hit with {hits} of {attacks}, where the odds gave {expected:.1f}" if attacks else "made no attack"
    )
    return Row([Text(title, SUBHEADING, colour, width=SIDE_WIDTH), Text(luck, size=20)], MEDIUM)


def _unit_row(who: Identity, record: UnitStatistics, colour: str, note: str | None) -> Widget:
    name = [Text(who.name, SUBHEADING)]
    if note:
        name = [Text(who.name, SUBHEADING, size=20, height=20), Text(note, NOTE, height=18)]
    label = [unit_portrait(who, colour, width=40, height=34), Column(name, 0, justify=CENTRE, grow=1)]
    figures = record.attacks, record.hits, f"{record.expected:.1f}", record.damage, record.fate
    row = Row([Row(label, MEDIUM, grow=1), *_cells(figures, STRONG)], 0, height=ROW_HEIGHT)
    return Column([Divider(), row], 0)


def _cells(values: Sequence[object], style: TextStyle) -> list[Widget]:
    columns = zip(values, COLUMN_WIDTHS.values(), strict=True)
    return [Text(str(value), style, align=RIGHT, width=width) for value, width in columns]


def _alias_notes(match: Match) -> dict[Identity, str]:
    """Return a note for each unit that one of several opposing players knew by another name."""
    people, aliases = match.config.people, defaultdict(list)
    for side in people if len(people) > 1 else ():
        for true, alias in misnamed(match.battle.steps, side):
            if alias.name != true.name:
                aliases[true].append(alias.name)
    return {true: f"Seen as {' and '.join(dict.fromkeys(names))}" for true, names in aliases.items()}
