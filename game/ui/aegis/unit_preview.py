"""A unit that is not yet on the field is known by its miniature, and by a tooltip of its figures."""

from collections import Counter
from collections.abc import Iterable

from game.skirmish.random_forces import crew_of
from game.text.aegis.phrases import phrase_text
from game.text.aegis.weapon_articles import damage
from game.ui.toolkit.canvas import Tip
from rules.aegis.actions.initiative_and_ap import action_points
from rules.aegis.book import Book
from rules.aegis.mustering.muster import UNARMED, build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Vehicle
from rules.aegis.terms import Attribute, Location
from rules.aegis.units.anatomy import location_name
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache
from rules.names import slug

SHOWN_ATTRIBUTES = (Attribute.STR, Attribute.AGI, Attribute.FOR, Attribute.AWR)
MOST_LISTED = 12


def miniature_of(sheet: Sheet) -> str:
    return sheet.miniature or slug(sheet.platform or sheet.vehicle or sheet.form or "rifleman")


@bounded_cache(128)
def unit_tooltip(book: Book, unit: str) -> Tip:
    """Return a tooltip with a unit's price, figures and gear."""
    sheet = book.units[unit]
    if sheet.vehicle:
        lines = _vehicle_lines(book.vehicles[sheet.vehicle])
    else:
        lines = _combatant_lines(book, build_combatant(book, sheet))
    if sheet.form:
        form = book.forms[sheet.form]
        lines.append(
            phrase_text(book, "instinct", form.instincts[:1], form).partition(". ")[0].rstrip(".") + "."
        )
    lines.append(_labelled_list("Crew", (book.units[each.unit].name for each in crew_of(book, unit))))
    title = f"{sheet.name} · {book.costs[unit]} points" if unit in book.costs else sheet.name
    return title, *filter(None, lines)


def _combatant_lines(book: Book, who: Combatant) -> list[str]:
    character, torso = who.character, who.body[Location.TORSO]
    pools = "+".join(str(pool) for pool in torso.full if pool)
    place = location_name(book, who, Location.TORSO)
    body = (
        f"AP {action_points(book, who)} · {place} {pools}" if len(who.body.parts) > 1 else f"Vitality {pools}"
    )
    weapons = [each.weapon for each in who.loadout.weapons if each.weapon.name != UNARMED]
    skills = sorted(character.skills, key=lambda each: -each[1])
    return [
        " · ".join(f"{each} {who[each]}" for each in SHOWN_ATTRIBUTES) + f"\n{body} · DR {torso.dr}",
        "\n".join(
            each.name if each.blast else f"{each.name}: {damage(each)}"
            for each in list(dict.fromkeys(weapons))[:MOST_LISTED]
        ),
        _labelled_list("Kit", (kit.name for kit in who.loadout.kits)),
        _labelled_list("Skills", (f"{name.rpartition(': ')[2]} {rank}" for name, rank in skills)),
        _labelled_list("Talents", (each.name for each in character.talents)),
        _labelled_list("Quirks", (each.label for each in character.quirks)),
    ]


def _vehicle_lines(row: Vehicle) -> list[str]:
    traits = ["Hover" if row.hover else "Wheeled", "Open" if row.open else "Enclosed"]
    traits += [each.label for each in row.protections]
    if row.supplies:
        traits.append("Carries ammunition")
    return [
        f"DR {row.dr} · Integrity {row.integrity} · Speed {row.speed.label} · Seats {len(row.seats)}",
        _labelled_list("Mounts", row.mounts) or "Unarmed, but it can ram",
        ", ".join(traits),
    ]


def _labelled_list(label: str, names: Iterable[str]) -> str:
    """Return a line such as "Kit: Rope, Flare ×2", which is empty if there are no names."""
    counted = [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]
    rest = f" and {len(counted) - MOST_LISTED} more" if len(counted) > MOST_LISTED else ""
    return f"{label}: {', '.join(counted[:MOST_LISTED])}{rest}" if counted else ""
