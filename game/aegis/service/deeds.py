"""This module says what each person did in one battle, and what was done to them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from game.aegis.components import AegisEntity
from game.aegis.events import Wounded
from game.aegis.service.exploits import exploits, final_entities
from game.engine.battle import Battle
from game.engine.exploits import Drop, Exploits, kills_by_kind, listing_of
from rules.aegis.terms import VITALS, BodyType, Location
from rules.aegis.units.body import Life, PoolState
from rules.terms import AttackKind


class Deeds(Struct, frozen=True, kw_only=True):
    """These are one person's deeds in one battle. A kill is an enemy put out of action."""

    kills: dict[str, int] = {}
    """These are counted by the kind of enemy, such as Pack Hunter."""
    rescued: tuple[str, ...] = ()
    """These are the names of the friends whom they stabilised or brought out."""
    wounds: tuple[Location, ...] = ()
    """There is one for each hit that got through their armour."""
    grave_wounds: tuple[Location, ...] = ()
    fell: bool = False
    died: bool = False
    felled_by: str = ""
    """This is the kind of enemy that dropped them, if an enemy did."""
    melee_kills: int = 0
    overwatch_kills: int = 0
    giant_kills: int = 0
    """These are kills of Frames and Behemoths."""
    blast_kills: int = 0
    """This is the most kills in one round by one weapon that has no attack roll, such as a grenade."""
    longest_odds: float = 1
    """This is the lowest chance to hit of any attack with which they killed."""
    last_standing: bool = False
    """Their side won, and all its other people, of whom there were at least two, were down."""

    @property
    def kill_count(self) -> int:
        return sum(self.kills.values())

    @property
    def rescues(self) -> int:
        return len(self.rescued)


def deeds(battle: Battle) -> dict[int, Deeds]:
    """Return the deeds of each person in a battle, on every side, by unit id."""
    found, entities = exploits(battle), final_entities(battle)
    wounds = defaultdict(list)
    for event in battle.history():
        if isinstance(event, Wounded) and any(wound.net for wound in event.wounds):
            wounds[event.unit].append(event)
    people = {id: each for id, each in entities.items() if each.character and each.character.person}
    survivor = _last_standing(battle, found, people)
    return {
        id: _deeds_of(id, battle, found, entities, wounds[id], id == survivor)
        for id in people
        if id in found.identities
    }


def new_scars(deeds: Deeds) -> tuple[Location, ...]:
    """Return where someone took a grave wound and lived."""
    return () if deeds.died else deeds.grave_wounds


def with_new_scars(scars: Sequence[Location], deeds: Deeds) -> tuple[Location, ...]:
    """Return someone's scars after a battle. A location has at most one."""
    return tuple(dict.fromkeys((*scars, *new_scars(deeds))))


def _deeds_of(
    id: int,
    battle: Battle,
    found: Exploits,
    entities: Mapping[int, AegisEntity],
    wounds: Sequence[Wounded],
    last_standing: bool,
) -> Deeds:
    names, kills, body = found.identities, found.kills_by(id), entities[id].body
    attacks = [each.attack for each in kills if each.attack]
    blasts = Counter((each.when.round, each.weapon) for each in kills if not each.attack)
    fall = next((each for each in found.drops if each.unit == id), None)
    foe = names[fall.by] if fall and fall.by and names[fall.by].side != names[id].side else None
    return Deeds(
        kills=kills_by_kind(battle, found, id),
        rescued=tuple(names[each].name for each in found.rescued_by(id)),
        wounds=tuple(each.location for each in wounds),
        grave_wounds=tuple(dict.fromkeys(each.location for each in wounds if _is_grave(each, fall))),
        fell=fall is not None,
        died=body is not None and body.life is Life.DEAD,
        felled_by=listing_of(battle, foe).name if foe else "",
        melee_kills=sum(each.melee for each in attacks),
        overwatch_kills=sum(each.manner is AttackKind.OVERWATCH for each in attacks),
        giant_kills=sum(_is_giant(entities[each.unit]) for each in kills),
        blast_kills=max(blasts.values(), default=0),
        longest_odds=min((each.chance for each in attacks), default=1),
        last_standing=last_standing,
    )


def _is_grave(wound: Wounded, fall: Drop | None) -> bool:
    """Say whether a wound emptied both pools of its location, or one pool of a vital of someone who fell."""
    worst = PoolState.DEPLETED if fall and wound.location in VITALS else PoolState.GONE
    return wound.wounds[-1].part.state >= worst


def _is_giant(entity: AegisEntity) -> bool:
    return entity.body is not None and entity.body.build in (BodyType.CHASSIS, BodyType.VITALITY)


def _last_standing(battle: Battle, found: Exploits, people: Mapping[int, AegisEntity]) -> int | None:
    winner = battle.outcome and battle.outcome.winner
    squad = [id for id, each in people.items() if each.identity and each.identity.side == winner]
    fallen = {each.unit for each in found.drops}.intersection(squad)
    standing = [id for id in squad if (body := people[id].body) and body.life is Life.CONSCIOUS]
    return standing[0] if len(standing) == 1 and len(fallen) >= 2 else None
