"""This module works out the odds of one Aetherfall attack or spell."""

from game.aetherfall.unit_loading import load_profile
from game.engine.odds_query import Odds, OddsQuery, OddsReport
from game.files.reading import BadInput, as_bad_input
from rules.aetherfall import attack, casting, damage, spell_effects
from rules.aetherfall.book import Book, open_book
from rules.aetherfall.d100 import PercentileCheck
from rules.aetherfall.dice_pools import Pool
from rules.aetherfall.figure import Figure
from rules.aetherfall.muster import build_figure, weapon_named
from rules.aetherfall.tables import Spell
from rules.aetherfall.terms import Band, Cover, Tag
from rules.names import Catalogue, known_spelling

COVERS = Catalogue("value", {each.value: each for each in Cover} | {"full": Cover.HEAVY})
MODES = ("single", "burst", "aimed", "thrown")


def odds_report(query: OddsQuery) -> OddsReport:
    book, prefix = open_book(query.options, query.rules), query.prefix
    who, target = (build_figure(book, load_profile(book, each)) for each in (query.attacker, query.target))
    if query.aim or query.crew:
        raise BadInput(
            prefix + ("aim" if query.aim else "crew"),
            "",
            "Aetherfall has none; its aimed shot is the mode 'aimed'",
        )
    with as_bad_input(f"{prefix}cover"):
        cover = COVERS[query.cover]
    with as_bad_input(f"{prefix}mode"):
        mode = known_spelling("value", query.mode, MODES)
    with as_bad_input(f"{prefix}weapon"):
        name = known_spelling(
            "weapon or spell", query.weapon.partition("(")[0], [*book.weapons, *book.spells]
        )
        if name in book.spells:
            casting.require_castable(who, book.spells[name])
            return _spell_odds(book, who, target, book.spells[name], query.balance)
        carried = (arm.weapon for arm in who.loadout.arms if arm.name == name and "(" not in query.weapon)
        weapon = next(carried, None) or weapon_named(book, query.weapon)
    aimed, thrown = mode == "aimed", mode == "thrown"
    if (
        (mode == "burst" and Tag.BURST not in weapon.tags)
        or (thrown and Tag.THROWABLE not in weapon.tags)
        or (aimed and weapon.melee)
    ):
        raise BadInput(f"{prefix}mode", weapon.name, f"it has no {mode} attack")
    metres = (
        0 if attack.reach_of(weapon, thrown) is Band.CLOSE or (weapon.melee and not thrown) else query.metres
    )
    with as_bad_input(f"{prefix}range"):
        declared = attack.declare(
            book, who, target, weapon, attack.Situation(metres, cover, net=query.balance), aimed, thrown
        )
    odds = attack.odds(book, declared, target)
    rows = [
        *_modifier_rows(declared.to_hit),
        ("Counts", str(declared.counts)),
        ("Malfunction", f"{odds.malfunction:.1%}"),
    ]
    figures = {
        "tn": declared.to_hit.target,
        "bonus": 0,
        "counts": declared.counts,
        "malfunction": round(odds.malfunction, 9),
    }
    return OddsReport((weapon.name, ""), rows, Odds(odds.hit, odds.drop, odds.damage), figures)


def _spell_odds(book: Book, who: Figure, target: Figure, spell: Spell, net: int) -> OddsReport:
    check = casting.casting_roll(book, who, net)
    odds, counts = (
        casting.odds(book, spell, check.target, who.character.wild),
        casting.casting_time(who, spell),
    )
    dealt = drop = 0.0
    for tier, chance in spell_effects.unresisted_chances(
        book, spell, check.target, who.character.wild, target, net
    ).items():
        mean, dropping = damage.expected_damage(
            book, target, spell_effects.blow_of(spell, spell_effects.effect_at_tier(spell, tier))
        )
        dealt, drop = dealt + chance * mean, drop + chance * dropping
    chances = {
        "misfire": odds.misfire,
        **{tier.name.lower(): chance for tier, chance in odds.tiers.items()},
        "backlash": odds.backlash,
    }
    rows = [
        *_modifier_rows(check),
        ("Counts", str(counts)),
        *((name.capitalize(), f"{each:.1%}") for name, each in chances.items()),
    ]
    if healing := sum(
        chance * Pool.of(spell_effects.effect_at_tier(spell, tier).heals).mean
        for tier, chance in odds.tiers.items()
    ):
        rows.append(("Mean healing", f"{healing:.2f}"))
    figures = {"tn": check.target, "bonus": 0, "counts": counts} | {
        name: round(each, 9) for name, each in chances.items()
    }
    return OddsReport((spell.name, ""), rows, Odds(1 - odds.misfire, drop, dealt), figures)


def _modifier_rows(check: PercentileCheck) -> list[tuple[str, str]]:
    base, *modifiers = check.terms
    return [
        (base.label, str(base.value)),
        *((label, f"{value:+}") for label, value in modifiers),
        ("Roll d100 at or under", str(check.target)),
    ]
