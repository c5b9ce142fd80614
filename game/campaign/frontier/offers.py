"""This module makes the contracts at one of a frontier's stops, each with its pay and its consequences."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.definition import ContractTerms, Frontier, Mission, with_places
from game.campaign.frontier.consequences import consequences_of
from game.campaign.state import CampaignState
from game.content.soldier_names import draw_names
from game.contracts.compose import Composed, Outline, compose, outline_of
from game.contracts.tables import tables
from game.contracts.terms import SHORT_SEEDS, Contract, Kind
from game.engine.scenario import Crew, Force, Setup
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet

STRENGTH_PER_PRESSURE = 0.015
"""Each point of pressure adds this share to the enemy in a contract."""
PAY_SHARES = {Kind.HUNT: 1.4, Kind.ESCORT: 1.5}
MODEST_PAY = 0.7
"""The other kinds pay this share, as they bring an ally, a recruit, a machine or less pressure."""
PAY_STEP = 5
SALVAGE_PIECES = 3
MILESTONE_THREAT = 3
MACHINE_PLACE = Force("line-rig", (0, 0), crew=(Crew("rig-pilot"),))
"""Any machine that is no larger than this can go on a contract."""


class Offer(NamedTuple):
    id: str
    mission: Mission
    setup: Setup[Sheet]


def make(book: Book, state: CampaignState, frontier: Frontier, draws: Random) -> list[Offer]:
    """Return a stop's contracts. No two are of one kind, and a run repeats no location."""
    threats, offers = frontier.threats[len(state.results)], []
    locations = Random(f"{state.seed} locations").sample(tables().locations, len(tables().locations))
    first, kinds = (
        sum(map(len, frontier.threats[: len(state.results)])),
        draws.sample(list(Kind), len(threats)),
    )
    for number, (threat, kind) in enumerate(zip(threats, kinds, strict=True), first):
        # Seeds that are as far apart as there are kinds have stories in a row, so a story seldom comes twice.
        seed = Random(f"{state.seed} {kind}").randrange(SHORT_SEEDS) + len(Kind) * len(state.results)
        outline = outline_of(Contract.of(seed, threat, kind))._replace(location=locations[number])
        if kind is not Kind.HUNT:
            outline = outline._replace(who=draw_names(draws, 1, [each.name for each in state.members])[0])
        offers.append(_offer(book, state, frontier, outline, draws))
    return offers


def as_mission(book: Book, composed: Composed) -> Setup[Sheet]:
    """Return a contract with places for the company's people, and one for a machine."""
    setup = with_places(composed.setup)
    ours, *others = setup.scenario.sides
    machine = replace(MACHINE_PLACE, at=composed.ground.start[:2])
    ours = replace(ours, name="The Company", units=(*ours.units, machine))
    sheets = setup.sheets | {each.unit: book.units[each.unit] for each in (machine, *machine.riders)}
    return replace(setup, scenario=replace(setup.scenario, sides=(ours, *others)), sheets=sheets, source="")


def _offer(book: Book, state: CampaignState, frontier: Frontier, outline: Outline, draws: Random) -> Offer:
    kind, threat = outline.contract.kind, outline.contract.threat
    reward, strength = (
        frontier.rewards[threat - 1],
        frontier.strength * (1 + STRENGTH_PER_PRESSURE * state.pressure),
    )
    setup = as_mission(book, compose(book, outline, strength))
    won, undone = consequences_of(outline, reward, setup.sheets | state.definition.sheets, draws)
    odds = strength * tables().budget[threat - 1]
    terms = ContractTerms(kind, outline.complication, outline.foe_id, odds, won, undone)
    pay = round(reward.pay * PAY_SHARES.get(kind, MODEST_PAY) / PAY_STEP) * PAY_STEP
    salvage = draws.sample(
        reward.salvage, min(len(reward.salvage), SALVAGE_PIECES if kind is Kind.SALVAGE else 1)
    )
    (onward,) = state.definition.campaign.onward(state.at)
    mission = Mission("", onward, onward, pay, tuple(salvage), threat >= MILESTONE_THREAT, contract=terms)
    return Offer(f"{kind}-{len(state.results) + 1}", mission, setup)
