"""This module checks what must hold between the values of the data files for a battle to be played."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from game.aegis.house_rules.key_paths import Findings, KeyPath
from game.files.reading import MAX_NAME
from rules.aegis.book import Book, open_book
from rules.aegis.combat.blast import HARMFUL
from rules.aegis.data_files import read_table
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.tables import Blast, Equipment, Form, FormLocation, Weapon
from rules.aegis.terms import BIPED, Band, Instinct, Location, Payload, Tag, TalentEffect
from rules.names import RuleError, name_key
from rules.terms import FireMode

GEAR = ("weapons", "armour", "exos", "equipment")
SHEETS = ("units", "frames")
MAX_LOCATION_NAME = 16


def check_consistency(book: Book, tables: dict[str, dict[str, Any]]) -> Findings:
    """Yield the values that don't go together. Units are checked last, and only against sound tables."""
    found = [*_duplicate_names(book, tables), *_check_core(book), *_check_rows(book)]
    yield from found or [*_check_units(book), *_check_skirmish(book)]


def _duplicate_names(book: Book, tables: dict[str, dict[str, Any]]) -> Findings:
    """Yield the names that are taken twice. Gear shares one list of names, and so do units."""
    for family in (GEAR, SHEETS):
        rows = [
            (KeyPath(table, (name,)), row)
            for table in family
            for name, row in read_table(table, book.house_rules).items()
        ]
        owners = {}
        if family is SHEETS:
            owners = {
                name_key(id): KeyPath("vehicles" if book.units[id].vehicle else "chimera")
                for id in book.stock
            }
        for place, row in sorted(rows, key=lambda each: each[0].steps[0] in tables.get(each[0].table, ())):
            for name in (str(place), *row.get("aliases", ())):
                if (owner := owners.setdefault(name_key(name), place)) != place:
                    yield place, f"the name '{name}' is taken in {owner.table}.toml"


def _check_core(book: Book) -> Findings:
    core, rulings, ours, at = book.core, book.machinery.rulings, open_book(), KeyPath("core").at
    for name, rising in (("bands", list(core.bands.values())), ("loads", [each.kg for each in core.loads])):
        if not rising or rising[-1] != math.inf or any(a >= b for a, b in pairwise(rising)):
            yield at(name), "each must be greater than the one before, and the last must be inf"
    for name, table, usual in (
        ("pools", core.pools, ours.core.pools),
        ("paces", core.paces, ours.core.paces),
        ("hit-locations", core.hit_locations, ours.core.hit_locations),
    ):
        for extra in table.keys() - usual.keys():
            yield at(name, str(extra)), f"this table has only {', '.join(usual)}"
    for mode, row in core.fire_modes.items():
        if row.bullets[0] and not row.bullets[1]:
            yield at("fire-modes", mode, "bullets"), "these dice have no sides"
    dice: list[tuple[KeyPath, Iterable[tuple[int, ...]]]] = [
        (at("throwing", "directions"), core.throwing.directions.values()),
        *(
            (KeyPath("machinery", ("rulings", "picks", at)), each.values())
            for at, each in rulings.picks.items()
        ),
    ]
    for place, lists in dice:
        if sorted(face for each in lists for face in each) != list(range(1, core.checks.die + 1)):
            yield place, f"each face of the d{core.checks.die} must be listed once"
    faces = [face for each in core.hit_locations.values() for face in each]
    if len(set(faces)) < len(faces):
        yield at("hit-locations"), "a face is listed twice"
    lace, count = book.machinery.lace, len(ours.machinery.lace.states)
    if len(lace.states) != count:
        yield KeyPath("machinery", ("lace", "states")), f"there are {count} Link States"
    for name, state in (("overclock-state", lace.overclock_state), ("synced-state", lace.synced_state)):
        if state >= count:
            yield KeyPath("machinery", ("lace", name)), f"Link States run from 0 to {count - 1}"
    if len(book.career.addiction.levels) != len(ours.career.addiction.levels):
        yield (
            KeyPath("career", ("addiction", "levels")),
            f"there are {len(ours.career.addiction.levels)} levels",
        )
    if not core.wounds.bleed:
        yield at("wounds", "bleed"), "list at least one"
    if not core.throwing.scatter_margins or len(core.throwing.scatter_margins) > len(Band):
        yield at("throwing", "scatter-margins"), f"list 1 to {len(Band)} margins"
    if min(core.throwing.strength.values()) > 1:
        yield at("throwing", "strength"), "anyone can throw somewhere, so the least must be 1"
    for name, blast, usual_blast in (
        ("surge", core.cards.surge, ours.core.cards.surge),
        ("spray", core.cards.spray, ours.core.cards.spray),
    ):
        if blast.payload is not usual_blast.payload:
            yield at("cards", name, "payload"), f"this can only be {usual_blast.payload}"
    yield from _check_blast(KeyPath("machinery", ("rulings", "reactor-breach")), rulings.reactor_breach)
    yield from _check_blast(KeyPath("machinery", ("rulings", "cell-breach")), rulings.cell_breach)


def _check_rows(book: Book) -> Findings:
    for item in book.gear.values():
        if isinstance(item, Weapon):
            yield from _check_weapon(KeyPath("weapons", (item.name,)), item)
        elif isinstance(item, Equipment):
            yield from _check_blast(KeyPath("equipment", (item.name, "blast")), item.blast)
            if item.planted and not item.blast:
                yield KeyPath("equipment", (item.name,)), "what is planted needs a 'blast'"
    yield from _check_anatomy(KeyPath("core", ("anatomy",)), book.core.anatomy)
    for form in book.forms.values():
        yield from _check_form(book, KeyPath("chimera", (form.name,)), form)
    for vehicle in book.vehicles.values():
        for name in vehicle.mounts:
            if book.weapons[name].melee:
                yield KeyPath("vehicles", (vehicle.name, "mounts")), f"a mount holds a gun, and not a {name}"
    for talent in book.talents.values():
        if talent.effect is TalentEffect.GLASS_JAW and talent.amount < 1:
            yield (
                KeyPath("talents", (talent.name, "amount")),
                "pools are divided by this, so it is at least 1",
            )
    for effect in {each.effect for each in open_book().talents.values()}:
        if all(each.effect is not effect for each in book.talents.values()):
            yield KeyPath("talents"), f"some talent must keep the effect '{effect}'"


def _check_weapon(place: KeyPath, weapon: Weapon) -> Findings:
    if weapon.penetration and (weapon.blast or Tag.IMPACT in weapon.tags):
        yield place.at("penetration"), "a launcher or an 'impact' has none"
    if not weapon.modes:
        yield place.at("modes"), "list at least one"
    if (weapon.melee or weapon.blast) and FireMode.SINGLE not in weapon.modes:
        yield place.at("modes"), "a blow or a launcher needs 'single'"
    if Tag.THROWABLE in weapon.tags and (weapon.bands or weapon.mount or Tag.INNATE in weapon.tags):
        yield place.at("tags"), "only a melee weapon that a person carries is throwable"
    ours = open_book().weapons
    if weapon.name in ours and _is_limb(ours[weapon.name]) and not _is_limb(weapon):
        yield place, "units count on this staying 'innate', with no range 'bands': add a new weapon"
    if len(weapon.bands) > len(Band):
        yield place.at("bands"), f"there are {len(Band)} range bands"
    if weapon.bands and not weapon.magazine:
        yield place.at("magazine"), "a weapon with range 'bands' holds at least 1 round"
    if weapon.blast and len(weapon.bands) < 2:
        yield place.at("bands"), "a launcher has no shot at Close range, so it needs at least 2 bands"
    if weapon.bands and not weapon.skill and not {Tag.NATURAL, Tag.IMPACT} & set(weapon.tags):
        yield place, "a gun needs a 'skill'"
    yield from _check_blast(place.at("blast"), weapon.blast)


def _is_limb(weapon: Weapon) -> bool:
    return weapon.melee and Tag.INNATE in weapon.tags


def _check_blast(place: KeyPath, blast: Blast | None) -> Findings:
    if blast and blast.payload in (Payload.ACID, Payload.SURGE):
        yield place.at("payload"), f"only a Chimera's own instinct makes {blast.payload}"
    if blast and blast.payload in HARMFUL and not blast.die:
        yield place.at("die"), "a blast that does damage needs a die"


def _check_form(book: Book, place: KeyPath, form: Form) -> Findings:
    ranges = {place.at("attributes", name): each for name, each in form.attributes.items()}
    for here, (low, high) in (ranges | {place.at("natural-dr"): form.natural_dr}).items():
        if low > high:
            yield here, f"{low} is more than {high}"
    for name in form.weapons:
        weapon = book.weapons[name]
        if weapon.mount or (Tag.IMPACT in weapon.tags and Instinct.SIEGE not in form.instincts):
            yield place.at("weapons"), f"a {form.name} can't use the {name}"
        if Tag.INNATE not in weapon.tags:
            yield (
                place.at("weapons"),
                f"a Chimera's weapons are part of it: the {name} needs the tag 'innate'",
            )
    if not any(book.weapons[name].melee for name in form.weapons):
        yield place.at("weapons"), "list at least one melee weapon"
    if {Instinct.TERRITORIAL, Instinct.HARVESTS} & set(form.instincts) and form.home is None:
        yield place, "one that is territorial or harvests needs a 'home': the radius that it keeps to"
    if Instinct.SIEGE in form.instincts and len(set(form.instincts)) > 1:
        yield place.at("instincts"), "'siege' goes with no other instinct"
    yield from _check_anatomy(place.at("anatomy"), form.anatomy)


def _check_anatomy(place: KeyPath, anatomy: dict[Location, FormLocation]) -> Findings:
    for location, part in anatomy.items():
        if location not in BIPED:
            yield place.at(location), f"a Chimera's locations are {', '.join(BIPED)}"
        for key, text in (("name", part.name), ("condition", part.condition)):
            if not (text.strip() and text.isprintable() and len(text) <= MAX_LOCATION_NAME):
                yield place.at(location, key), f"this has 1 to {MAX_LOCATION_NAME} printable characters"


def _check_units(book: Book) -> Findings:
    frames = read_table("frames", book.house_rules)
    for id, sheet in book.units.items():
        place = KeyPath("frames" if id in frames else "units", (id,))
        if id in book.stock:
            place = KeyPath("vehicles" if sheet.vehicle else "chimera", (sheet.vehicle or sheet.form or id,))
        elif not sheet.name.strip() or len(sheet.name) > MAX_NAME:
            yield place.at("name"), f"a name has 1 to {MAX_NAME} characters"
        try:
            build_combatant(book, sheet)
        except RuleError as error:
            yield place, str(error)
        if id in open_book().units and sheet.kind != open_book().units[id].kind:
            yield place, f"scenarios count on this being a {open_book().units[id].kind}: add a new unit"


def _check_skirmish(book: Book) -> Findings:
    terms, at = book.skirmish, KeyPath("skirmish").at
    if terms.usual_budget not in terms.budgets:
        yield at("usual-budget"), f"{terms.usual_budget} is not one of the 'budgets'"
    for name, faction in terms.factions.items():
        for unit in (*faction.core, *faction.spare):
            if unit not in book.costs:
                yield at("factions", name), f"'{unit}' has no points in costs.toml"
    for index, rival in enumerate(terms.worth.rivals):
        place = at("worth", "rivals", index)
        if not rival:
            yield place, "a rival force needs a unit"
        for unit in rival:
            if unit not in book.costs:
                yield place, f"'{unit}' has no points in costs.toml"
            elif book.units[unit].kind not in ("character", "frame"):
                yield place, f"'{unit}' is not a person or a Frame"
    if not any(weight for _, weight in terms.worth.matchup.ranges):
        yield at("worth", "matchup", "ranges"), "at least one range needs a weight above 0"
    for machine, unit in terms.crews.items():
        if not book.units[machine].machine:
            yield at("crews", machine), "only a Frame or a vehicle has crew"
        if book.units[unit].kind != "character":
            yield at("crews", machine), "only a person can be crew"
    if book.units[terms.gunner].kind != "character":
        yield at("gunner"), "only a person can be crew"
