"""This module puts a contract together from its story, ground, squad, opposition and complication."""

from typing import NamedTuple

from msgspec.structs import replace

from game.content.soldier_names import draw_names
from game.contracts.ground import Ground, compose_ground
from game.contracts.opposition import directed_side
from game.contracts.tables import Foe, Story, tables
from game.contracts.tasks import Cast, Task, task_for
from game.contracts.terms import SOURCE_PREFIX, Complication, Contract, Kind
from game.engine.scenario import Bonus, BonusKind, Controller, Force, Hazard, Lamp, Scenario, Setup, Side
from game.grid.cells import Area, Cell
from game.rulesets import options_for
from rules.aegis.book import Book, open_book
from rules.aegis.schema.sheet import Sheet
from rules.house_rules import HouseRules
from rules.terms import Light

OPTIONS: dict[str, str | int] = {"aimed-head": 4}
SPARE_ROUNDS, SPARE_ON_THE_CLOCK = 14, 5
LAST_WAVE_ROUND = 5
RIVALS_SHARE = 0.2
NIGHT_SIGHT, LAMP_METRES = 26, 8
DUST_METRES, HOT_METRES = 11, 4
SQUAD, FOE, RIVALS = "squad", "foe", "rivals"


class Outline(NamedTuple):
    """An outline is all that is drawn for a contract before its map is made."""

    contract: Contract
    story: Story
    foe_id: str
    complication: Complication
    location: str
    who: str
    """This is the name of whoever is to be rescued, escorted or hunted."""

    @property
    def foe(self) -> Foe:
        return tables().foes[self.foe_id]


class Composed(NamedTuple):
    setup: Setup[Sheet]
    ground: Ground


def outline_of(contract: Contract) -> Outline:
    rows, draws = tables(), contract.draws("outline")
    stories = rows.stories[contract.kind]
    # Seeds in a row go through every story of every kind before one comes again.
    story = stories[contract.seed // len(Kind) % len(stories)]
    foe = rows.foes[foe_id := draws.choice(story.foes)]
    complications = [
        each
        for each in Complication
        if each is not Complication.RIVALS or foe.controller is Controller.CHIMERA
    ]
    who = draws.choice(foe.quarry_names) if contract.kind is Kind.HUNT else draw_names(draws, 1)[0]
    return Outline(contract, story, foe_id, draws.choice(complications), draws.choice(rows.locations), who)


def contract_setup(contract: Contract, rules: HouseRules = ()) -> Setup[Sheet]:
    return compose(open_book(house_rules=rules), outline_of(contract)).setup


def compose(book: Book, outline: Outline, strength: float = 1) -> Composed:
    """Return a contract's mission. The enemy's points are multiplied by `strength`."""
    contract, rows = outline.contract, tables()
    words = _Words(outline)
    story = replace(outline.story, tasks=tuple(map(words.fill, outline.story.tasks)))
    ground = compose_ground(story, outline.location, contract.draws("ground"))
    task = task_for(contract.kind, Cast(story, ground, outline.foe, outline.who))
    squad = _squad(outline, ground.start)
    ours = Side(
        SQUAD,
        f"{contract.draws('squad name').choice(rows.squad_names)} Squad",
        units=(*task.allies, *squad) if contract.kind is Kind.ESCORT else (*squad, *task.allies),
        objectives=task.objectives,
        bonuses=_bonuses(contract, task),
    )
    points = strength * _enemy_share(outline) * sum(book.costs[each.unit] for each in squad)
    scenario = Scenario(
        words.fill(story.title),
        outline.location,
        (ours, *_enemies(book, outline, ground, task, points)),
        summary=words.fill(story.summary),
        briefing=words.briefing(),
        dilemma=words.dilemma(),
        threat=contract.threat,
        minutes=rows.kinds[contract.kind].minutes,
        rounds=_rounds(outline),
        options=OPTIONS,
    )
    scenario = _complicated(scenario, outline.complication, ground)
    sheets = {force.unit: book.units[force.unit] for side in scenario.sides for force in side.possible_forces}
    options, source = options_for(scenario.ruleset, OPTIONS), SOURCE_PREFIX + contract.code
    return Composed(Setup(scenario, ground.map, sheets, options, book.house_rules, source=source), ground)


class _Words:
    """This fills in the sentences of one contract."""

    def __init__(self, outline: Outline) -> None:
        self._outline, self._draws = outline, outline.contract.draws("words")
        self._names = {
            "where": outline.location,
            "who": outline.who,
            "foe": outline.foe.name,
            "place": outline.story.places[0],
            "client": self._draws.choice(tables().clients),
            "rounds": _rounds(outline),
        }

    def fill(self, text: str) -> str:
        sentences = text.format_map(self._names).split(". ")
        return ". ".join(each[:1].upper() + each[1:] for each in sentences)

    def briefing(self) -> str:
        outline, choose = self._outline, self._draws.choice
        complication = choose(tables().complications[outline.complication].sentences)
        paragraphs = outline.story.briefing, f"{choose(outline.foe.advice)} {complication}"
        return "\n\n".join(map(self.fill, paragraphs))

    def dilemma(self) -> str:
        return self.fill(self._draws.choice(tables().kinds[self._outline.contract.kind].dilemmas))


def _rounds(outline: Outline) -> int:
    spare = SPARE_ON_THE_CLOCK if outline.complication is Complication.CLOCK else SPARE_ROUNDS
    return tables().kinds[outline.contract.kind].par + spare


def _squad(outline: Outline, start: Area) -> list[Force]:
    """Return the squad, along the two sides of the start that a vehicle in its corner leaves free."""
    draws, (x, y, span, _) = outline.contract.draws("squad"), start
    units = [draws.choice(each) for each in tables().squad]
    cells: list[Cell] = [(x + span - 1, y + step) for step in range(0, span, 2)]
    cells += [(x + step, y + span - 1) for step in range(0, span - 1, 2)]
    names = draw_names(draws, len(units), [outline.who])
    return [Force(unit, cell, name) for unit, cell, name in zip(units, cells, names, strict=True)]


def _enemy_share(outline: Outline) -> float:
    """Return the enemy's points for each of the squad's."""
    rows, contract = tables(), outline.contract
    return (
        rows.budget[contract.threat - 1]
        * outline.foe.budget
        * rows.kinds[contract.kind].budget
        * rows.complications[outline.complication].budget
    )


def _enemies(book: Book, outline: Outline, ground: Ground, task: Task, points: float) -> list[Side]:
    hunt = list(dict.fromkeys(each.area.middle for each in task.objectives if each.area))
    entrances, others = ground.entrances, []
    if outline.complication is Complication.RIVALS:
        crew = replace(tables().foes[tables().rivals], title="The Rival Crew")
        others = [directed_side(book, RIVALS, crew, points * RIVALS_SHARE, 3, entrances[-1:], hunt)]
        entrances = entrances[:-1]
    foe = directed_side(book, FOE, outline.foe, points, LAST_WAVE_ROUND, entrances, hunt)
    return [replace(foe, units=task.enemies, waves=task.waves), *others]


def _bonuses(contract: Contract, task: Task) -> tuple[Bonus, Bonus]:
    draws = contract.draws("bonuses")
    quick = Bonus(BonusKind.QUICK, rounds=tables().kinds[contract.kind].par)
    unharmed = Bonus(BonusKind.UNHARMED, count=1 if contract.threat > 2 else None)
    return draws.choice((quick, *task.bonuses)), unharmed


def _complicated(scenario: Scenario, complication: Complication, ground: Ground) -> Scenario:
    """Return a scenario with what a complication puts on the ground."""
    middles = [each.middle for each in ground.sites]
    match complication:
        case Complication.NIGHT:
            lamps = (Lamp(cell, LAMP_METRES) for cell in (*middles, ground.exit.middle))
            return replace(scenario, light=Light.DARK, sight=NIGHT_SIGHT, lamps=tuple(lamps))
        case Complication.CONTAMINATION:
            site = ground.sites[0]
            dust = Hazard("FAD Particulate", site.middle, DUST_METRES)
            return replace(scenario, hazards=(dust, Hazard("Hot Zone", (site.x - 1, site.y - 1), HOT_METRES)))
    return scenario
