"""A squad is put into a mission's battle, in the places of its first side's unnamed people and Frames."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from game.campaign.definition import places, targets
from game.campaign.state import CampaignState, Member
from game.campaign.transaction import require
from game.engine.match_config import MatchConfig
from game.engine.scenario import BonusKind, Controller, Crew, Force, Goal, Setup
from game.engine.victory_and_defeat import count_eligible
from rules.aegis.book import Book
from rules.aegis.machines import frames
from rules.aegis.machines.vehicles import PILOTING
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import LEGS
from rules.names import RuleError

MEMBER_SHEET_PREFIX = "company/"
"""In a battle, a member's sheet is named by this and the member's index."""


def unfit_reason(book: Book, member: Member) -> str:
    """Return why someone can't go on a mission, if they can't."""
    if member.lost or member.held or member.wrecked:
        return member.lost or member.held or "Wrecked"
    who = build_combatant(book, member.sheet)
    return "Unconscious" if not who.conscious else "Can't walk" if who.body.out(LEGS) == len(LEGS) else ""


def pilots(book: Book, state: CampaignState, machine: int, among: Sequence[int]) -> list[int]:
    """Return those who could take a Frame or drive a vehicle, the best first."""
    platform, ranks = state.members[machine].sheet.platform, {}
    for id in among:
        who = build_combatant(book, state.members[id].sheet)
        with suppress(RuleError):
            if platform:
                frames.require_can_pilot(who)
            ranks[id] = who.character.rank(book.platforms[platform].skill if platform else PILOTING)
    return sorted(ranks, key=lambda id: -ranks[id])


def crews(book: Book, state: CampaignState, mission: str, squad: Sequence[int]) -> dict[int, int]:
    """Return the pilot or driver of each machine in a squad. Raise RuleError if the squad can't go."""
    setup = state.definition.setups[mission]
    require(len(set(squad)) == len(squad) and set(squad) <= set(state.present), "Not with the company")
    for id in squad:
        require(not (why := unfit_reason(book, state.members[id])), f"{state.members[id].name}: {why}")
    machines = [id for id in squad if not state.members[id].person]
    on_foot, frame_places, seated = [id for id in squad if id not in machines], places(setup, "frame"), {}
    require(on_foot, "Nobody is going")
    require(
        len(machines) <= len(frame_places),
        f"There is room for {len(frame_places) or 'no'} {'machines' if len(frame_places) > 1 else 'machine'}",
    )
    for id, place in zip(machines, frame_places, strict=False):
        sheet = state.members[id].sheet
        require(book.bulk(sheet)[0] <= book.bulk(setup.sheets[place.unit])[0], f"{sheet.name} is too large")
        require(
            able := pilots(book, state, id, on_foot),
            f"{sheet.name} needs {'a pilot with lace and no Heavy armour' if sheet.platform else 'a driver'}",
        )
        seated[id] = able[0]
        on_foot.remove(able[0])
    room = room_on_foot(state, mission, squad)
    require(len(on_foot) <= room, f"There is room for {room} on foot")
    return seated


def room_on_foot(state: CampaignState, mission: str, squad: Sequence[int]) -> int:
    """Return the places for people who drive and pilot nothing. On a frontier, a Frame's pilot takes one."""
    room = len(places(state.definition.setups[mission], "character"))
    frames = sum(state.members[id].sheet.platform is not None for id in squad)
    return room - frames if state.definition.campaign.frontier else room


def config(state: CampaignState) -> MatchConfig:
    """Return the battle of the mission that is under way."""
    assert state.active_mission is not None
    mission, squad = state.active_mission.mission, state.active_mission.squad
    setup, seated = state.definition.setups[mission], state.active_mission.crews
    on_foot = [id for id in squad if id not in (*seated, *seated.values())]
    forces = [
        *(
            Force(f"{MEMBER_SHEET_PREFIX}{id}", at.at, hidden=at.hidden)
            for id, at in zip(on_foot, places(setup, "character"), strict=False)
        ),
        *(
            Force(f"{MEMBER_SHEET_PREFIX}{id}", at.at, crew=(Crew(f"{MEMBER_SHEET_PREFIX}{pilot}"),))
            for (id, pilot), at in zip(seated.items(), places(setup, "frame"), strict=False)
        ),
    ]
    ours, *others = setup.scenario.sides
    allies = [
        each for each in ours.units if each.name or setup.sheets[each.unit].kind not in ("character", "frame")
    ]
    sent = len(on_foot) + len(seated)
    objectives = (
        replace(each, count=min(each.count, sent))
        if each.kind in (Goal.EXTRACT, Goal.REACH) and not each.target
        else each
        for each in ours.objectives
    )
    walking = [each for each in allies if not each.casualty]
    bonuses = (
        replace(each, count=min(each.number, sent + count_eligible(each, walking, setup.listing)))
        if each.kind is BonusKind.EXTRACT and not each.target
        else each
        for each in ours.bonuses
    )
    ours = replace(
        ours,
        controller=Controller.PERSON,
        units=(*forces, *allies),
        objectives=tuple(objectives),
        bonuses=tuple(bonuses),
    )
    setup = replace(
        setup,
        scenario=replace(setup.scenario, sides=(ours, *others), lessons=(), seed=None),
        sheets=setup.sheets
        | {f"{MEMBER_SHEET_PREFIX}{id}": _with_distinct_name(setup, state.members[id].sheet) for id in squad},
    )
    return MatchConfig.of(setup, difficulty=state.difficulty, seed=state.seed * 100 + len(state.results))


def _with_distinct_name(setup: Setup, sheet: Sheet) -> Sheet:
    """Rename a member who would pass for the target of an objective, as objectives go by names."""
    return replace(sheet, name=f"{sheet.name} II") if sheet.name in targets(setup) else sheet


def opposition(setup: Setup) -> list[str]:
    """List what intel tells of a mission's enemies. It can't say how many a director will send."""
    sides, counts = setup.scenario.sides[1:], Counter[str]()
    for force in (force for side in sides for force in side.forces):
        counts[setup.sheets[force.unit].name] += force.count
    directed = [
        setup.sheets[each.unit].name for side in sides if side.director for each in side.director.units
    ]
    known = [f"{count}{'+' if name in directed else ''} {name}" for name, count in counts.items()]
    return [*known, *(f"? {name}" for name in dict.fromkeys(directed) if name not in counts)]
