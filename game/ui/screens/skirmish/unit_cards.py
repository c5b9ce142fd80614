"""How a ready-made unit is shown before it is on the field."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from game.render.miniature_sprites import portrait
from game.skirmish.forces import crew_of
from game.text.aegis.weapon_articles import damage
from game.text.reference.phrases import say
from game.ui.toolkit.canvas import Box, Canvas
from rules.aegis.actions.turns import action_points
from rules.aegis.book import Book
from rules.aegis.schema.tables import Vehicle
from rules.aegis.terms import Attribute, Location
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.muster import muster
from rules.aegis.units.sheet import Sheet
from rules.names import slug

HEADLINE = (Attribute.STR, Attribute.AGI, Attribute.FOR, Attribute.AWR)
MOST_LISTED = 12


def miniature_of(sheet: Sheet) -> str:
    return sheet.miniature or slug(sheet.platform or sheet.vehicle or sheet.form or "rifleman")


def paint_portrait(canvas: Canvas, book: Book, unit: str, colour: str, box: Box) -> None:
    x, y, width, height = box
    size = round(width * canvas.scale), round(height * canvas.scale)
    canvas.picture(portrait(miniature_of(book.units[unit]), colour, size), x, y)


@lru_cache(128)
def card(book: Book, unit: str) -> tuple[str, ...]:
    """As a tooltip."""
    sheet = book.units[unit]
    lines = _vehicle(book.vehicles[sheet.vehicle]) if sheet.vehicle else _fighter(book, muster(book, sheet))
    if sheet.form:
        form = book.forms[sheet.form]
        lines.append(say(book, "instinct", form.instincts[:1], form).partition(". ")[0].rstrip(".") + ".")
    lines.append(_listed("Crew", (book.units[each.unit].name for each in crew_of(book, unit))))
    return f"{sheet.name} · {book.costs[unit]} points", *filter(None, lines)


def _fighter(book: Book, who: Combatant) -> list[str]:
    character, torso = who.character, who.body[Location.TORSO]
    pools = "+".join(str(pool) for pool in torso.full if pool)
    body = (
        f"AP {action_points(book, who)} · Torso {pools}" if len(who.body.parts) > 1 else f"Vitality {pools}"
    )
    weapons = [each.weapon for each in who.loadout.weapons if each.weapon.name != "Unarmed"]
    skills = sorted(character.skills, key=lambda each: -each[1])
    return [
        " · ".join(f"{each} {who[each]}" for each in HEADLINE) + f"\n{body} · DR {torso.dr}",
        "\n".join(
            each.name + f": {damage(each)}" * (not each.blast)
            for each in list(dict.fromkeys(weapons))[:MOST_LISTED]
        ),
        _listed("Kit", (kit.name for kit in who.loadout.kits)),
        _listed("Skills", (f"{name.rpartition(': ')[2]} {rank}" for name, rank in skills)),
        _listed("Talents", (each.name for each in character.talents)),
        _listed("Quirks", (each.label for each in character.quirks)),
    ]


def _vehicle(row: Vehicle) -> list[str]:
    traits = ["Hover" if row.hover else "Wheeled", "Open" if row.open else "Enclosed"]
    traits += [*(each.label for each in row.protections), *["Carries ammunition"] * row.supplies]
    return [
        f"DR {row.dr} · Integrity {row.integrity} · Speed {row.speed.label} · Seats {len(row.seats)}",
        _listed("Mounts", row.mounts) or "Unarmed, but it can ram",
        ", ".join(traits),
    ]


def _listed(label: str, names: Iterable[str]) -> str:
    """Nothing, if there are none."""
    counted = [name + f" ×{count}" * (count > 1) for name, count in Counter(names).items()]
    rest = f" and {len(counted) - MOST_LISTED} more" * (len(counted) > MOST_LISTED)
    return f"{label}: {', '.join(counted[:MOST_LISTED])}{rest}" if counted else ""
