"""This module prints the table of attacks, each with its bonuses summed and its ammunition."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.printing.aegis.subject import SheetSubject
from game.printing.blocks import CENTRE, Block, beside, flow, stack
from game.printing.boxes import LITTLE, ticks
from game.printing.fonts import LABEL, NUMBER, SMALL, STRONG, TOTAL
from game.printing.sections import Column, PrintTable, Section
from game.printing.text_blocks import entry, line, paragraph
from game.text.aegis.phrases import phrase_text
from game.text.aegis.weapon_articles import special_rules, zones
from game.text.templates import STYLES, fill, listed, plain, with_sign
from rules.aegis.actions.checks import Check
from rules.aegis.actions.weapon_handling import hardpoint, why_unusable
from rules.aegis.book import Book
from rules.aegis.combat.attack import declare, throwing_range
from rules.aegis.combat.attack_costs import attack_ap, require_mode
from rules.aegis.combat.to_hit_modifiers import Situation, to_hit
from rules.aegis.movement.rams_and_treads import RAM, impact
from rules.aegis.mustering.lasting_effects import without_lasting_effects
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Blast, Weapon
from rules.aegis.terms import Band, Seat, SystemCondition, Tag
from rules.aegis.units import link_states
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import CarriedWeapon
from rules.names import RuleError
from rules.terms import FireMode

NONE = "–"
MAX_MAGAZINES = 12
TAGS_WITHOUT_NOTES = (
    Tag.INNATE,
    Tag.NATURAL,
    Tag.ONE_HAND,
    Tag.NO_AIM,
    Tag.SHORT,
    Tag.HEAVY,
    Tag.UNWIELDY,
    Tag.IMPACT,
)
HOW_TO_ROLL = (
    "Roll 2d{core.checks.die} + bonus against the TN under the range. Cover adds {core.cover.partial} or "
    "{core.cover.full}. A double 1 misses; a double {core.checks.die} hits for full damage."
)


class AttackRow(NamedTuple):
    name: str
    basis: str
    """This says what the bonus is made of."""
    bonus: str
    damage: str
    ap: str
    tns: list[str]
    """There is one for each range band, or one for them all."""
    notes: str = ""


def attacks(subject: SheetSubject, width: float) -> Section:
    book, who = subject.book, subject.who
    table = PrintTable(
        width,
        Column("Attack", 0),
        Column("Bonus", 17 if who.character.machine else 12, CENTRE, TOTAL),
        Column("Damage", 17, CENTRE, TOTAL),
        Column("AP", 6, CENTRE, NUMBER),
        *(Column(_band_name(book, band), 16, CENTRE, NUMBER) for band in Band),
    )
    rows = []
    fresh = build_combatant(book, without_lasting_effects(subject.sheet)).loadout.weapons
    seats = who.character.vehicle.seats if who.character.vehicle else []
    gunners = iter([each.who for seat, each in zip(seats, subject.crew, strict=False) if seat is Seat.GUNNER])
    for carried, full in zip(who.loadout.weapons, fresh, strict=True):
        user = next(gunners, who) if carried.mounted else who
        rows.append(_row(table, _weapon_row(book, user, carried), _ammunition(carried, full, width)))
    rows += [_row(table, each, Block()) for each in _throws(book, who)]
    piloted = (
        f" Summed for {subject.crew[0].sheet.name} at Link State {link_states.state_of(who)}."
        if who.pilot
        else ""
    )
    return table.section("Attacks", rows, fill(HOW_TO_ROLL, book) + piloted)


def _weapon_row(book: Book, who: Combatant, carried: CarriedWeapon) -> AttackRow:
    weapon, dummy = carried.weapon, build_combatant(book, Sheet("Target"))
    notes = listed(*_notes(book, who, carried))
    if Tag.IMPACT in weapon.tags:
        blow = impact(book, who, weapon, dummy)
        dodge = f"The target dodges on AGI against {blow.dodge.tn}" if blow.dodge else NONE
        ap = str(book.machinery.rulings.ram_ap) if weapon.name == RAM else "All"
        return AttackRow(weapon.name, "", "No roll", _dice(blow.damage.base, weapon.die), ap, [dodge], notes)
    base = declare(book, who, dummy, weapon, Situation(0)).damage.base if weapon.melee else weapon.base
    ap = str(attack_ap(book, who, weapon, weapon.modes[0], aimed=False))
    checks = (
        [to_hit(book, who, None, weapon, Situation(0))]
        if weapon.melee
        else _checks_by_band(book, who, weapon)
    )
    basis, bonus, tns = _bonus_and_tns(who, weapon, checks)
    tns = [f"Melee, TN {tns[0]}"] if weapon.melee else tns
    return AttackRow(weapon.name, basis, bonus, _dice(base, weapon.die), ap, tns, notes)


def _checks_by_band(book: Book, who: Combatant, weapon: Weapon | None) -> list[Check | None]:
    """Return the check to hit in each range band, or None out of range. No weapon means a throw."""
    checks: list[Check | None] = []
    nearest = 0.0
    for edge in book.core.bands.values():
        checks.append(None)
        if weapon or nearest < throwing_range(book, who):
            with suppress(RuleError):
                checks[-1] = to_hit(book, who, None, weapon, Situation(min(edge, nearest + 0.01)))
        nearest = edge
    return checks


def _bonus_and_tns(
    who: Combatant, weapon: Weapon | None, checks: Sequence[Check | None]
) -> tuple[str, str, list[str]]:
    """Return what the bonus is made of, the bonus, and the TNs.

    A bonus that holds at only some ranges comes off their TNs. An empty machine lacks its crew's part.
    """
    first = next((each for each in checks if each), None)
    if first is None:
        return "", NONE, [NONE] * len(checks)
    crewless = who.character.machine and not who.pilot
    parts = first.bonuses[1:] if who.character.vehicle else first.bonuses
    basis = [f"{label} {plain(value)}" for label, value in parts]
    bonus = with_sign(sum(value for _, value in parts))
    untrained = dict(first.modifiers).get("Untrained", 0)
    if crewless and weapon:
        platform = who.character.platform
        skill = (platform.skill if platform and weapon.melee else weapon.skill) or ""
        basis.append(
            f"pilot's {skill.rpartition(': ')[2]}"
            if who.frame
            else f"gunner's AGI and {skill.rpartition(': ')[2]}"
        )
        bonus += " + crew" if not who.frame else " + rank"
    elif untrained:
        basis.append("untrained")
    ranged = (part.label for each in checks if each for part in each.bonuses if part not in first.bonuses)
    basis += [f"{label} is in the TNs" for label in dict.fromkeys(ranged)]
    uncounted = untrained if crewless else 0
    tns = (each.tn - (each.bonus - first.bonus) - uncounted if each else NONE for each in checks)
    return ", ".join(basis), bonus, [str(each) for each in tns]


def _throws(book: Book, who: Combatant) -> Iterator[AttackRow]:
    grenades = {
        kit.name: kit.item.blast for kit in who.loadout.kits if kit.item.blast and not kit.item.planted
    }
    for name, blast in grenades.items():
        _, bonus, tns = _bonus_and_tns(who, None, _checks_by_band(book, who, None))
        damage = _dice(blast.base, blast.die) if blast.die else NONE
        yield AttackRow(name, _radii(blast), bonus, damage, str(book.core.ap.attack), tns)


def _notes(book: Book, who: Combatant, carried: CarriedWeapon) -> Iterator[str]:
    weapon = carried.weapon
    yield (why_unusable(who.loadout, carried) or "").upper()
    if hardpoint(who, weapon) >= SystemCondition.OFFLINE:
        yield "ITS ARM IS OFFLINE"
    if carried.packed:
        yield "In the pack"
    if weapon.mount and who.frame:
        arms = " or ".join(each.label.lower() for each in weapon.hardpoints)
        yield f"{weapon.mount.label}: {arms}" if arms else weapon.mount.label
    if weapon.mount and weapon.bands and not weapon.blast:
        yield f"{book.machinery.rulings.small_target_tn:+} TN at anything 1 m across"
    if not weapon.melee:
        yield from _modes(book, who, weapon)
        reload = book.core.ap.heavy_reload if Tag.HEAVY in weapon.tags else book.core.ap.reload
        yield f"Reload {reload} AP" if carried.spares else ""
        yield f"No shot beyond {weapon.max_range:g} m" if weapon.max_range else ""
    yield _radii(weapon.blast) if weapon.blast else ""
    outright = weapon.blast.outright if weapon.blast else weapon.outright
    yield f"{outright.label} a person or a lesser Chimera outright" if outright else ""
    yield phrase_text(book, "weapon", special_rules(weapon), weapon)
    yield phrase_text(book, "tag", (tag for tag in weapon.tags if tag not in TAGS_WITHOUT_NOTES))


def _modes(book: Book, who: Combatant, weapon: Weapon) -> Iterator[str]:
    for mode in weapon.modes:
        row, ap = book.core.fire_modes[mode], attack_ap(book, who, weapon, mode, aimed=False)
        if mode is not FireMode.SINGLE:
            bullets = STYLES["dice"](row.bullets)
            yield f"{mode.label} {ap} AP, {row.tn:+} TN, {row.rounds} rounds, {bullets} hit"
    with suppress(RuleError):
        require_mode(who, weapon, FireMode.SINGLE, aimed=True)
        head = f", head {book.options.aimed_head:+} TN" if book.options.aimed_head else ""
        yield f"Aimed {attack_ap(book, who, weapon, FireMode.SINGLE, aimed=True)} AP{head}"


def _radii(blast: Blast) -> str:
    return ", ".join(f"{zone} {radius}" for zone, radius in zones(blast))


def _dice(base: int, die: int) -> str:
    return f"{base} + d{die}" if base else f"d{die}"


def _band_name(book: Book, band: Band) -> str:
    edge = book.core.bands[band]
    return band.label if edge == max(book.core.bands.values()) else f"{band.label} ≤{edge:g} m"


def _ammunition(carried: CarriedWeapon, full: CarriedWeapon, width: float) -> Block:
    size, count = carried.weapon.magazine, 1 + len(full.spares)
    if not size:
        return Block()
    left = [carried.rounds, *carried.spares, *[0] * count][:count]
    if count > MAX_MAGAZINES:
        return line(f"{sum(left)} rounds, in magazines of {size}", SMALL)
    magazines = (
        beside(
            (line(str(number), LABEL).within(2, LITTLE, 1), ticks(size, size - rounds, width - 3, LITTLE)),
            0.8,
            0,
        )
        for number, rounds in enumerate(left, 1)
    )
    return flow(magazines, width, 2.5, 0.8).padded(0.5, 0.5)


def _row(table: PrintTable, attack: AttackRow, ammunition: Block) -> Block:
    name = entry(attack.name, STRONG, attack.basis, SMALL, table.room("Attack"))
    banded = len(attack.tns) > 1
    cells = table.cells(
        name, attack.bonus, attack.damage, attack.ap, *(attack.tns if banded else [""] * len(Band))
    )
    if not banded:
        span = sum(each.width + 1.5 for each in table.columns[-len(Band) :]) - 1.5
        across = line(attack.tns[0], NUMBER).within(span, cells.height)
        cells = cells._replace(parts=(*cells.parts, (table.width - span, 0, across)))
    return table.ruled(stack((cells, paragraph(attack.notes, SMALL, table.width), ammunition)), 0.3)
