"""This module puts a scenario into words: its terms, objectives, forces, waves and hazards."""

from collections.abc import Iterator, Sequence

from game.engine.bonus_progress import bonus_title
from game.engine.objective_progress import opening_objectives
from game.engine.scenario import Controller, Goal, Scenario, Setup, Side, Victory, Wave
from game.files.reading import MAX_NAME
from game.grid.cells import Area, Cell
from game.printing.blocks import CENTRE, stack
from game.printing.boxes import ticks
from game.printing.deployment import force_badge
from game.printing.fonts import BODY, SMALL, STRONG
from game.printing.roster import RosterEntry
from game.printing.sections import Column, PrintTable, Section, ruled, terms
from game.printing.text_blocks import entry
from game.text.bonus_text import GRADING, bonus_rule
from game.text.templates import listed, series

MAX_STOPS = 40
TASKS = {
    Goal.ELIMINATE: "Drop {whom}, counting any that come later.",
    Goal.REACH: "End a move in {area} with {whom}.",
    Goal.HOLD: "End {need} rounds in {area}, with no enemy there. The hidden don't count.",
    Goal.SURVIVE: "Have someone standing at the end of {need} rounds.",
    Goal.EXTRACT: "Take {whom} off the field from {area}.",
    Goal.RETRIEVE: "Carry {whom} off the field from {area}.",
    Goal.RESCUE: "Bring {whom} out alive from {area}.",
}


def title_of(side: Side) -> str:
    return _truncated(side.title)


def _truncated(text: str) -> str:
    return text if len(text) <= MAX_NAME else f"{text[: MAX_NAME - 1]}…"


def objectives(setup: Setup, width: float, for_players: bool) -> Section:
    """List every side's objectives. Players are not told how many enemies there are to drop."""
    sides, progress = setup.scenario.sides, opening_objectives(setup, secret=for_players)
    table = PrintTable(width, Column("Side", 38), Column("Objective", 0), Column("Score", 32))
    rows = []
    for side in sides:
        for index, row in enumerate(each for each in progress if each.side == side.id):
            goal = row.objective
            named = goal.item or goal.target
            whom = f"{row.need} × {named}" if named else f"{row.need} unit{'s' if row.need != 1 else ''}"
            if row.at_least:
                whom = f"every {named or 'enemy'}"
            task = TASKS[goal.kind].format(need=row.need, whom=whom, area=_area(goal.area))
            task += f" {goal.target} must be there." if goal.kind is Goal.HOLD and goal.target else ""
            task += f" It opens after “{_objective_title(setup.scenario, goal.after)}”." if goal.after else ""
            needs = "needs any one" if side.victory is Victory.ANY else "needs all"
            owner = entry(title_of(side), STRONG, needs if len(side.objectives) > 1 else "", SMALL, 38)
            what = entry(goal.title, STRONG, task, SMALL, table.room("Objective"))
            rows.append(
                table.row("" if index else owner, what, "" if row.at_least else ticks(row.need, 0, 32))
            )
    note = "A side also loses when it has nobody standing, and nobody to come."
    if _is_directed(setup.scenario):
        note = "A side without a director also loses when it has nobody standing, and nobody to come."
    return table.section("Objectives", rows, note)


def _is_directed(scenario: Scenario) -> bool:
    return any(side.director for side in scenario.sides)


def bonuses(setup: Setup, width: float) -> Section:
    table = PrintTable(width, Column("Side", 38), Column("Bonus", 0), Column("Met", 32))
    rows = [
        table.row(
            "" if index else entry(title_of(side), STRONG, "", SMALL, 38),
            entry(bonus_title(bonus), STRONG, bonus_rule(bonus), SMALL, table.room("Bonus")),
            ticks(1, 0, 32),
        )
        for side in setup.scenario.sides
        for index, bonus in enumerate(side.bonuses)
    ]
    return table.section("Bonus goals", rows, GRADING)


def conditions(setup: Setup, entries: list[tuple[str, str]], width: float) -> Section:
    scenario = setup.scenario
    ending = "the side with a director wins" if _is_directed(scenario) else "it is a draw"
    clock = entry(f"{scenario.rounds} rounds", STRONG, f"If they run out, {ending}.", SMALL, width)
    rounds = ruled(stack((clock, ticks(scenario.rounds, 0, width)), 0.5), width, 0.8)
    return Section("Terms", [rounds, *terms("", entries, width).rows])


def forces(setup: Setup, side: Side, roster: Sequence[RosterEntry], width: float) -> Section:
    table = PrintTable(width, Column("", 5.5, CENTRE), Column("Who", 0), Column("At", 14, CENTRE))
    rows = []
    for number, wave in enumerate([None, *side.waves]):
        arriving = [
            table.ruled(
                table.cells(
                    force_badge(each),
                    entry(_names(setup, each), STRONG, _details(setup, each), SMALL, table.room("Who")),
                    cell_at(each.force.at),
                ),
                0.1,
            )
            for each in roster
            if each.wave == number
        ]
        if wave:
            cue = entry(
                _wave_timing(setup.scenario, wave), STRONG, wave.warning and f"“{wave.warning}”", BODY, width
            )
            arriving[0] = stack((ruled(cue.padded(0.8), width), arriving[0]))
        rows += arriving
    rows += terms("", [*_director_terms(setup, side), *_bot_guidance(side)], width).rows
    return table.section("Forces", rows, title_of(side))


def _names(setup: Setup, roster_entry: RosterEntry) -> str:
    first, *others = roster_entry.units
    return f"{setup.name_of(roster_entry.force)} ×{len(others) + 1}" if others else first.name


def _details(setup: Setup, roster_entry: RosterEntry) -> str:
    force, (first, *others) = roster_entry.force, roster_entry.units
    kind = setup.listing(force.unit).name
    states = {
        "Hidden": force.hidden,
        "Dormant": force.dormant,
        "Burrowed": force.burrowed,
        "Dying": force.casualty,
    }
    return listed(
        kind != setup.name_of(force) and kind,
        others and f"{first.name} to {others[-1].name.rpartition(' ')[2]}",
        force.size and f"{force.size} m across",
        first.crew and f"with {series(each.name for each in first.crew)}",
        *(state for state, holds in states.items() if holds),
    )


def _director_terms(setup: Setup, side: Side) -> Iterator[tuple[str, str]]:
    if not (director := side.director):
        return
    (first, last), later = director.rounds, director.budget - director.opening
    start = f"Spend {director.opening} points at the start, and " if director.opening else "Spend "
    yield (
        "Director",
        f"{start}{later} points over {director.waves} waves, from round {first} to {last}. "
        "Tell the players a round ahead which way each wave will come from.",
    )
    for each in director.units:
        entrances = series(map(cell_at, director.entrances_of(each)))
        name = setup.name_of(each.force((0, 0)))
        yield (
            f"{name}, at {each.cost} each",
            f"{setup.listing(each.unit).name}. Its entrances are {entrances}.",
        )


def _bot_guidance(side: Side) -> Iterator[tuple[str, str]]:
    if side.hunt and side.controller is not Controller.PERSON:
        more = ", and so on" if len(side.hunt) > MAX_STOPS else ""
        yield (
            "Searches",
            f"Knowing of no enemy, it looks at {', then '.join(map(cell_at, side.hunt[:MAX_STOPS]))}{more}.",
        )
    for lure in side.lures:
        wakes = f"An enemy within {lure.radius:g} m wakes its Chimera. " if lure.kind == "trigger" else ""
        yield (
            f"{lure.kind.capitalize()} at {cell_at(lure.at)}",
            f"{wakes}It draws them until it is destroyed.",
        )


def _wave_timing(scenario: Scenario, wave: Wave) -> str:
    cues = [f"round {wave.round}"] if wave.round else []
    cues += [f"the round after “{_objective_title(scenario, wave.after)}”"] if wave.after else []
    return f"Wave: {', or '.join(cues)}" + (" if sooner" if len(cues) > 1 else "")


def _objective_title(scenario: Scenario, id: str) -> str:
    title = next(each.title for side in scenario.sides for each in side.objectives if each.id == id)
    return _truncated(title)


def cell_at(cell: Cell) -> str:
    return f"({cell[0]}, {cell[1]})"


def _area(area: Area | None) -> str:
    if area is None:
        return ""
    last = area.x + area.width - 1, area.y + area.height - 1
    return f"{cell_at((area.x, area.y))} to {cell_at(last)}"
