"""The debrief's report says how the battle ended, how each side's dice fell, and what each unit did."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from game.engine.bonus_progress import Grade
from game.engine.components import Identity
from game.match.known_names import as_remembered, misnamed
from game.match.match import Match
from game.match.outcome_text import describe_match_ending
from game.match.unit_statistics import UnitStatistics, unit_statistics
from game.match.victory_keeping import Keeping
from game.render.theme import ENEMY, HIGHLIGHT, SECONDARY, side_colours
from game.text.bonus_text import GRADING
from game.ui.hud.bonus_list import bonus_list
from game.ui.hud.objective_panel import objective_list
from game.ui.rulesets import PRESENTATIONS
from game.ui.shared.grade_marks import grade_mark
from game.ui.shared.portrait import unit_portrait
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import CENTRE, RIGHT
from game.ui.toolkit.layout import END, Column, Row, Spacer, Widget, Wrapper
from game.ui.toolkit.lists import Pager, page_count, page_of
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Divider
from game.ui.toolkit.style import (
    LABEL,
    LARGE,
    MEDIUM,
    NOTE,
    STRONG,
    SUBHEADING,
    TIGHT,
    TITLE,
    WIDE,
    TextStyle,
)
from game.ui.toolkit.text import Text

WIDTH, PADDING, OBJECTIVES_WIDTH, SIDE_WIDTH = 820, 36, 380, 220
PER_PAGE, ROW_HEIGHT = 9, 41
COLUMN_WIDTHS = {"Attacks": 64, "Hits": 60, "Expected": 95, "Damage": 80, "Fate": 169}
KEEPING_NOTES = {
    Keeping.NEW_BEST: ("New best", HIGHLIGHT),
    Keeping.NO_BETTER: ("No better than your best", SECONDARY),
    Keeping.TERMS_CHANGED: ("Not kept: the bots or the rules were changed", SECONDARY),
}


def report_panel(
    match: Match, page: int, on_page: Callable[[int], object], buttons: Widget, keeping: Keeping | None = None
) -> Widget:
    view, people, sides = match.battle.view(None), match.config.people, match.config.sides
    outcome, colours = view.outcome, side_colours(sides)
    assert outcome is not None
    headline, colour = _headline(match)
    candidates = people or sides
    judged = outcome.winner if outcome.winner in candidates else candidates[0]
    grade = view.grade if judged == outcome.winner else None
    heading = [
        Text(f"Debrief · {view.scenario.name} · round {outcome.rounds}", LABEL),
        Row([Text(headline, TITLE, colour, size=72, grow=1), _grade(grade, keeping) if grade else None]),
        Text(describe_match_ending(match), size=22),
    ]
    objectives = objective_list([row for row in view.objectives if row.side == judged])
    bonuses = bonus_list([row for row in view.bonuses if row.side == judged])
    goals = Row([Wrapper(objectives, width=OBJECTIVES_WIDTH), Wrapper(bonuses, grow=1)], WIDE)

    count_event = PRESENTATIONS[view.scenario.ruleset].count_event
    records = unit_statistics(match.battle.history(), count_event, as_remembered(match.battle.steps, people))
    records.sort(key=lambda pair: (sides.index(pair[0].side), pair[0].number))
    luck = [
        _luck_row(
            view.scenario.side(side).title, colours[side], [it for who, it in records if who.side == side]
        )
        for side in sides
    ]
    notes, pages = _alias_notes(match), page_count(len(records), PER_PAGE)
    units = [
        _unit_row(who, record, colours[who.side], notes.get(who))
        for who, record in page_of(records, page, PER_PAGE)
    ]
    # A short last page keeps the height of a full one, so that the pager stays under the pointer.
    table = Column(units, 0, height=(ROW_HEIGHT + 1) * min(len(records), PER_PAGE))
    contents = [
        Column(heading, 0),
        Column([goals, Column(luck, 0)]),
        Column([Row([Spacer(), *_cells(list(COLUMN_WIDTHS), LABEL)], 0), table], TIGHT),
        Pager(page, pages, on_page) if pages > 1 else None,
        buttons,
    ]
    return Panel(Column(contents, LARGE), (PADDING, 28, PADDING, PADDING), accent=colour, width=WIDTH)


def _headline(match: Match) -> tuple[str, str]:
    """Return the result in a word or two, and its colour."""
    outcome, config = match.battle.outcome, match.config
    if outcome is None or outcome.winner is None:
        return "No decision", SECONDARY
    if len(config.people) == 1:
        return ("Victory", HIGHLIGHT) if outcome.winner in config.people else ("Defeat", ENEMY)
    winner = config.setup.scenario.side(outcome.winner)
    return f"{winner.title} wins", side_colours(config.sides)[winner.id]


def _grade(grade: Grade, keeping: Keeping | None) -> Widget:
    lines = [Row([grade_mark(grade, style=TITLE)], justify=END)]
    if keeping:
        note, colour = KEEPING_NOTES[keeping]
        lines.append(Row([Text(note, STRONG, colour)], justify=END))
    return Tooltip(Column(lines, 0, justify=CENTRE), (grade.label, GRADING), "grade")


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
