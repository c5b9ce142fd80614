"""A frontier's last fight is made from the run: its pressure, and what was done and left undone."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from game.campaign.definition import CompanyEntry, Ending, Finale, Mission
from game.campaign.frontier.offers import Offer, as_mission
from game.campaign.state import CampaignState
from game.contracts.compose import LAST_WAVE_ROUND, Outline, compose
from game.contracts.tables import Story, tables
from game.contracts.terms import SHORT_SEEDS, THREATS, Complication, Contract, Kind
from game.engine.scenario import Controller, Force, Wave
from game.grid.generation.recipe import Landscape
from game.grid.generation.sites import Site
from game.text.templates import series
from rules.aegis.book import Book

ID = "finale"
GROWTH_PER_PRESSURE = 1.05
"""Each point of pressure multiplies the enemy by this."""
LONGER_HOLD = 3
"""The gate is held for this many more rounds than a contract's ground, so that every wave has to be met."""
USUAL_FOE = "pack"
GATE = Story("", "", "", (Site.CHECKPOINT,), ("the gate",), ("Hold the gate",), (Landscape.WARD,), ())


def make(book: Book, state: CampaignState, finale: Finale, draws: Random) -> Offer:
    campaign, sheets, followed = state.definition.campaign, state.definition.sheets, state.all_consequences
    allies = [each.ally for each in followed if each.ally]
    enemies = list(dict.fromkeys(each.enemy for each in followed if each.enemy))
    complication = Complication.RIVALS if any(each.rivals for each in followed) else Complication.NIGHT
    contract = Contract.of(draws.randrange(SHORT_SEEDS), THREATS[-1], Kind.HOLD)
    outline = Outline(contract, GATE, _most_neglected_foe(state), complication, state.stop.name, "")
    composed = compose(book, outline, finale.strength * GROWTH_PER_PRESSURE**state.pressure)
    setup, ground = as_mission(book, composed), composed.ground

    def arrivals(chimera: bool) -> tuple[Wave, ...]:
        return tuple(
            Wave(
                (Force(each.unit, draws.choice(ground.entrances), each.name),),
                draws.randint(2, LAST_WAVE_ROUND),
                warning=f"{each.name} has followed you here.",
            )
            for each in enemies
            if bool(sheets[each.unit].form) is chimera
        )

    ours, foe, *rivals = setup.scenario.sides
    sides = (
        replace(
            ours,
            objectives=tuple(replace(each, rounds=each.rounds + LONGER_HOLD) for each in ours.objectives),
            bonuses=tuple(
                replace(each, rounds=each.rounds and each.rounds + LONGER_HOLD) for each in ours.bonuses
            ),
            units=(*ours.units, *(Force(each.unit, ground.start.middle, each.name) for each in allies)),
        ),
        replace(foe, waves=arrivals(chimera=True)),
        *(replace(each, waves=arrivals(chimera=False)) for each in rivals),
    )
    story = f"{finale.briefing} {_who_has_come(allies, enemies)}".strip()
    briefing = f"{story}\n\n{setup.scenario.briefing.strip()}"
    scenario = replace(
        setup.scenario,
        name=finale.name,
        summary=finale.summary,
        briefing=briefing,
        sides=sides,
        rounds=setup.scenario.rounds + LONGER_HOLD,
    )
    setup = replace(
        setup,
        scenario=scenario,
        sheets=setup.sheets | {each.unit: sheets[each.unit] for each in allies + enemies},
    )
    mission = Mission("", campaign.ending_stop(Ending.WON), campaign.ending_stop(Ending.LOST), milestone=True)
    return Offer(ID, mission, setup)


def _most_neglected_foe(state: CampaignState) -> str:
    """Return the Chimera that the contracts left undone were most often against."""
    won = {each.mission for each in state.results if each.won}
    missions = state.definition.campaign.missions
    foes = Counter(each.contract.foe for id, each in missions.items() if each.contract and id not in won)
    chimera = (id for id, _ in foes.most_common() if tables().foes[id].controller is Controller.CHIMERA)
    return next(chimera, USUAL_FOE)


def _who_has_come(allies: Sequence[CompanyEntry], enemies: Sequence[CompanyEntry]) -> str:
    sentences = {
        f"The places that you held have sent {series(each.name for each in allies)}.": allies,
        f"You left {series(each.name for each in enemies)} alive, and will be reminded of it.": enemies,
    }
    return " ".join(text for text, names in sentences.items() if names)
