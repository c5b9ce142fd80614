"""The squad list says what each of a side's people did, what they faced, and who of them died."""

from collections.abc import Callable, Mapping, Sequence

from game.engine.exploits import listing_of
from game.engine.plurals import counted
from game.match.battle_story import BattleStory, EnemyKind, PersonStory, SideStory
from game.match.match import Match
from game.match.service_news import ServiceNews, SoldierNews
from game.match.soldier_text import with_callsign
from game.render.theme import DISABLED, ENEMY, HIGHLIGHT, SECONDARY, TEXT, side_colours
from game.text.templates import series
from game.ui.rulesets import PRESENTATIONS
from game.ui.shared.portrait import unit_portrait
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import CENTRE, RIGHT
from game.ui.toolkit.layout import END, Column, Grid, Row, Spacer, Widget
from game.ui.toolkit.lists import PAGER_WIDTH, Pager, page_count, page_of
from game.ui.toolkit.panels import Tile
from game.ui.toolkit.pictures import Divider, Icon
from game.ui.toolkit.style import BODY, LABEL, MEDIUM, NOTE, SMALL, STRONG, SUBHEADING, TIGHT, WARNING_TEXT
from game.ui.toolkit.text import Heading, Paragraph, Text

PER_PAGE, ROW_HEIGHT = 6, 60
ENEMY_COLUMNS, MOST_ENEMY_KINDS = 3, 6
COLUMN_WIDTHS = {"Kills": 60, "Rescues": 84, "Wounds": 80, "Fate": 116}
MOST_FACES, MOST_TIP_LINES = 3, 12
NO_NEWS = SoldierNews()


def squad_list(
    match: Match, story: BattleStory, news: ServiceNews, page: int, on_page: Callable[[int], object]
) -> Widget:
    """Return one page. Each side that is told of begins a new page."""
    pages = [(side, part) for side in story.sides for part in range(page_count(len(side.people), PER_PAGE))]
    (side, part), colours = pages[page], side_colours(match.config.sides)
    scenario, soldiers = match.config.setup.scenario, news.soldiers
    callsign_of = PRESENTATIONS[scenario.ruleset].callsign_of

    def name_of(person: PersonStory) -> str:
        held = callsign_of(listing_of(match.battle, person.who))
        return with_callsign(person.who.name, soldiers.get(person.id, NO_NEWS).callsign or held)

    def merit(person: PersonStory) -> tuple[bool, int, int]:
        earned = bool(soldiers.get(person.id, NO_NEWS).callsign)
        return not earned, -person.kill_count - len(person.rescued), person.who.number

    rows = [
        _person_row(person, name_of(person), soldiers.get(person.id, NO_NEWS), colours[side.side])
        for person in page_of(sorted(side.people, key=merit), part, PER_PAGE)
    ]
    titles = [Text(title, LABEL, align=RIGHT, width=width) for title, width in COLUMN_WIDTHS.items()]
    header = Row([Text(scenario.side(side.side).title, LABEL, colours[side.side], grow=1), *titles], 0)
    table = Column([header, Spacer(height=2), *rows], 0)
    if len(pages) > 1:
        # A short page keeps the height of a full one, so that the pager stays under the pointer.
        table.height = LABEL.line_height + 2 + (ROW_HEIGHT + 1) * PER_PAGE
    pager = (
        Row([Pager(page, len(pages), on_page, width=PAGER_WIDTH)], justify=END) if len(pages) > 1 else None
    )
    dead = _the_dead(side, name_of, soldiers, colours[side.side])
    return Column([Column([table, pager], 0), dead, _enemies(side.enemies, colours)], MEDIUM)


def _person_row(person: PersonStory, name: str, news: SoldierNews, colour: str) -> Widget:
    record = person.statistics
    figures = [
        Text(str(count), SUBHEADING, TEXT if count else DISABLED, align=RIGHT, width=width)
        for count, width in zip(
            (person.kill_count, len(person.rescued), record.wounds), COLUMN_WIDTHS.values(), strict=False
        )
    ]
    fate_colour = WARNING_TEXT if record.out_of_action else SECONDARY
    fate = Text(record.fate, STRONG, fate_colour, align=RIGHT, width=COLUMN_WIDTHS["Fate"])
    first = Row([Text(name, SUBHEADING, HIGHLIGHT if news.callsign else TEXT, grow=1), *figures, fate], 0)
    sentences = _sentences(person, news)
    shown = sentences[:1] if news.callsign else sentences
    second = Text(" ".join(shown), NOTE, HIGHLIGHT if news.callsign else None) if shown else None
    face = unit_portrait(person.who, colour, width=56, height=48)
    row = Row([face, Column([first, second], 0, justify=CENTRE, grow=1)], MEDIUM, height=ROW_HEIGHT)
    tip = (name, *sentences) if sentences else ()
    return Column([Divider(), Tooltip(row, tip, f"person:{person.who.number}")], 0)


def _sentences(person: PersonStory, news: SoldierNews) -> list[str]:
    """Return what there is to say of someone, with any new callsign first."""
    sentences = []
    if news.callsign:
        sentences.append(f"Earns the callsign “{news.callsign}”. {news.reason}")
    if person.rescued:
        sentences.append(f"Saved {series(person.rescued)}.")
    if news.new_scars:
        sentences.append(f"Scarred on the {series(news.new_scars).lower()}.")
    if person.kills:
        kinds = [kind if count == 1 else f"{kind} ×{count}" for kind, count in person.kills.items()]
        sentences.append(f"Killed {series(kinds)}.")
    return sentences


def _the_dead(
    side: SideStory, name_of: Callable[[PersonStory], str], soldiers: Mapping[int, SoldierNews], colour: str
) -> Widget | None:
    if not (dead := [each for each in side.people if each.died_in is not None]):
        return None
    sentences = []
    for person in dead:
        missions = soldiers.get(person.id, NO_NEWS).missions
        service = f", after {counted(missions, 'mission')}" if missions > 1 else ""
        sentences.append(f"{name_of(person)} died in round {person.died_in}{service}.")
    text = " ".join(sentences) if len(dead) < MOST_FACES else f"{series(map(name_of, dead))} died."
    words = Column([Text("In memory", LABEL), Paragraph(text, BODY, max_lines=2)], 0, justify=CENTRE, grow=1)
    faces = [unit_portrait(each.who, colour, width=56, height=48) for each in dead[:MOST_FACES]]
    return Tooltip(
        Tile(Row([*faces, words], MEDIUM), (MEDIUM, SMALL)),
        ("In memory", *sentences[:MOST_TIP_LINES]),
        "dead",
    )


def _enemies(kinds: Sequence[EnemyKind], colours: Mapping[str, str]) -> Widget:
    shown = kinds if len(kinds) <= MOST_ENEMY_KINDS else kinds[: MOST_ENEMY_KINDS - 1]
    cells = [
        _enemy_cell(unit_portrait(each.example, colours[each.example.side], 44, 38), each.name, [each])
        for each in shown
    ]
    if rest := kinds[len(shown) :]:
        lines = [f"{each.name}: {_tally([each])}" for each in rest[:MOST_TIP_LINES]]
        cell = _enemy_cell(Icon("more", ENEMY, width=44), f"{len(rest)} other kinds", rest)
        cells.append(Tooltip(cell, ("Other kinds", *lines), "kinds"))
    return Column([Heading("The enemy", _tally(kinds)), Grid(cells, ENEMY_COLUMNS, SMALL, TIGHT)], TIGHT)


def _enemy_cell(picture: Widget, name: str, kinds: Sequence[EnemyKind]) -> Widget:
    lines = [Text(name, STRONG, height=21), Text(_tally(kinds), NOTE, height=19)]
    return Row([picture, Column(lines, 0, justify=CENTRE, grow=1)], SMALL)


def _tally(kinds: Sequence[EnemyKind]) -> str:
    return f"{sum(each.dropped for each in kinds)} of {sum(each.fielded for each in kinds)} dropped"
