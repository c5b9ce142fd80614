"""This module says whose records are kept outside campaigns, and carries them into and out of a battle."""

from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from typing import TypeVar
from zlib import crc32

from msgspec.structs import replace

from game.aegis.service.callsigns import earned_callsign
from game.aegis.service.deeds import Deeds, deeds, with_new_scars
from game.aegis.service.records import Fallen, fate_of, with_mission
from game.content.aegis.soldier_records import (
    Soldier,
    SoldierRecords,
    read_soldier_records,
    update_soldier_records,
)
from game.contracts.terms import SOURCE_PREFIX
from game.engine.battle import Battle
from game.engine.components import Identity
from game.engine.enemy_aliases import identities
from game.engine.events import Attacked
from game.engine.match_config import MatchConfig
from game.engine.scenario import Crew, Force, Setup, Side
from game.files.find_by_name import SHIPPED
from game.match.match import Match
from game.match.service_news import ServiceNews, SoldierNews
from game.match.victory_keeping import people_beat_the_bots
from game.skirmish.own_units import is_own
from rules.aegis.schema.sheet import Sheet

PERSONAL = "~served-as~"
"""Soldiers may share a sheet, so one with a callsign or a scar has a copy, whose id is joined by this."""
Listed = TypeVar("Listed", Force, Crew)


def with_callsigns_and_scars(config: MatchConfig) -> MatchConfig:
    """Return a battle in which people's soldiers have what their records now give them. Raises BadInput."""
    setup = config.setup
    if not _keeps_records(setup):
        return config
    fielded = (force for side in setup.scenario.sides for force in side.forces)
    if not any(_soldier_id(setup, force) for force in fielded):
        return config
    serving = {each.id: each for each in read_soldier_records().serving}
    sheets = {id: sheet for id, sheet in setup.sheets.items() if id == _plain_unit(id)}

    def marked(listed: Listed, side: Side) -> Listed:
        unit = _plain_unit(listed.unit)
        soldier = serving.get(_soldier_id(setup, listed)) if side.id in config.people else None
        if soldier and (sheet := _marked_sheet(sheets[unit], soldier)) != sheets[unit]:
            sheets[unit := f"{unit}{PERSONAL}{soldier.name}"] = sheet
        return replace(listed, unit=unit)

    def marked_forces(forces: tuple[Force, ...], side: Side) -> tuple[Force, ...]:
        return tuple(
            replace(marked(force, side), crew=tuple(marked(each, side) for each in force.crew))
            for force in forces
        )

    sides = tuple(
        replace(
            side,
            units=marked_forces(side.units, side),
            waves=tuple(replace(wave, units=marked_forces(wave.units, side)) for wave in side.waves),
        )
        for side in setup.scenario.sides
    )
    return replace(config, setup=replace(setup, scenario=replace(setup.scenario, sides=sides), sheets=sheets))


def keep_service(match: Match) -> ServiceNews:
    """Add a finished battle to the records of the soldiers whom people played. Raises BadInput."""
    battle = match.battle
    if match.edited or match.save_file or not _keeps_records(battle.setup) or not _was_fought(match):
        return ServiceNews()
    if not (soldiers := _soldiers_in(match)):
        return ServiceNews()
    done, digest, news = deeds(battle), _digest(battle), ServiceNews(repeated=True)

    def with_battle(records: SoldierRecords) -> SoldierRecords:
        nonlocal news
        if digest in records.battles:
            return records
        told = {}
        for id, (unit, who) in soldiers.items():
            records, told[unit] = _with_soldiers_battle(records, id, who, done[unit], battle)
        news = ServiceNews(told)
        return replace(records, battles=(*records.battles, digest))

    update_soldier_records(with_battle)
    return news


def _keeps_records(setup: Setup) -> bool:
    return not (setup.scenario.lessons or setup.source.startswith(SOURCE_PREFIX))


def _was_fought(match: Match) -> bool:
    """Say whether a battle is more than one that was given up before anyone attacked."""
    return people_beat_the_bots(match) or any(isinstance(each, Attacked) for each in match.battle.history())


def _digest(battle: Battle) -> str:
    """Return what a battle shares with every save of it, however each is played out."""
    setup = battle.setup
    return sha256(repr((setup.source, setup.scenario.name, battle.seed)).encode()).hexdigest()[:12]


def _plain_unit(unit: str) -> str:
    return unit.partition(PERSONAL)[0]


def _soldier_id(setup: Setup, listed: Force | Crew) -> str:
    """Return the id that a soldier's record is kept under, which is empty if they have none."""
    unit = _plain_unit(listed.unit)
    if setup.listing(unit).kind != "character":
        return ""
    if is_own(unit):
        return unit
    named = listed.name and listed.count == 1 and setup.source.startswith(SHIPPED)
    return f"{SHIPPED}{listed.name}" if named else ""


def _soldiers_in(match: Match) -> dict[str, tuple[int, Identity]]:
    """Return each soldier's unit by their id. A character who is fielded twice counts as the first unit."""
    setup = match.battle.setup
    ids = {
        (side, force.unit, setup.name_of(force)): _soldier_id(setup, force)
        for side in match.config.people
        for force in setup.scenario.side(side).forces
    }
    soldiers: dict[str, tuple[int, Identity]] = {}
    for unit, who in identities(match.battle.history()).items():
        if id := ids.get((who.side, who.sheet, who.group)):
            soldiers.setdefault(id, (unit, who))
    return soldiers


def _marked_sheet(sheet: Sheet, soldier: Soldier) -> Sheet:
    """Return a sheet with a record's marks. A callsign that the player wrote on the sheet is kept."""
    scars = tuple(dict.fromkeys((*sheet.scars, *soldier.scars)))
    return replace(sheet, callsign=sheet.callsign or soldier.callsign, scars=scars)


def _with_soldiers_battle(
    records: SoldierRecords, id: str, who: Identity, done: Deeds, battle: Battle
) -> tuple[SoldierRecords, SoldierNews]:
    serving = {each.id: each for each in records.serving}
    before, mission = serving.get(id, Soldier(id, who.group)), battle.setup.scenario.name
    sheet = _marked_sheet(battle.setup.sheets[_plain_unit(who.sheet)], before)
    won = battle.outcome is not None and battle.outcome.winner == who.side
    record, scars = with_mission(before.record, done, mission, won), with_new_scars(sheet.scars, done)
    if done.died:
        serving.pop(id, None)
        fate, today = fate_of(done, mission), date.today().isoformat()
        fallen = Fallen(who.group, sheet.callsign, who.miniature, sheet.looks, scars, fate, record, today)
        records = replace(records, serving=tuple(serving.values()), fallen=(*records.fallen, fallen))
        return records, SoldierNews(missions=record.missions)
    seed = crc32(f"{battle.seed} {id}".encode())
    earned = None if sheet.callsign else earned_callsign(before.record, done, _taken(serving, battle), seed)
    new_callsign, new_reason = (earned.name, earned.reason) if earned else ("", "")
    serving[id] = Soldier(
        id,
        who.group,
        sheet.callsign or new_callsign,
        who.miniature,
        sheet.looks,
        scars,
        before.reason if sheet.callsign == before.callsign and not earned else new_reason,
        record,
    )
    new_scars = tuple(each.label for each in scars if each not in sheet.scars)
    news = SoldierNews(new_callsign, new_reason, new_scars, record.missions)
    return replace(records, serving=tuple(serving.values())), news


def _taken(serving: Mapping[str, Soldier], battle: Battle) -> set[str]:
    return {each.callsign for each in (*serving.values(), *battle.setup.sheets.values())}
