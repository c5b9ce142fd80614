"""This module prints Aetherfall's record sheets, and its part of a handout."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.engine.scenario import Setup
from game.printing.blocks import CENTRE
from game.printing.boxes import stat_boxes, ticks
from game.printing.fonts import SMALL, STRONG
from game.printing.pages import Pages
from game.printing.portrait import portrait
from game.printing.printer import Printer
from game.printing.roster import RosterEntry
from game.printing.sections import Column, PrintTable, Section, prose, small_terms
from game.printing.text_blocks import entry
from game.text.aetherfall.glossary import GLOSSARY
from game.text.log import signed
from game.text.reference.written_articles import written_articles
from game.text.templates import listed
from rules.aetherfall import attack, casting, wounds_and_exhaustion
from rules.aetherfall.book import Book, open_book
from rules.aetherfall.figure import Figure
from rules.aetherfall.muster import as_casualty, build_figure
from rules.aetherfall.skills import skill_target
from rules.aetherfall.spell_text import describe_effect
from rules.aetherfall.tables import Profile
from rules.aetherfall.terms import Band, Skill, Stat, Tier
from rules.house_rules import HouseRules


class AetherfallPrinter(Printer):
    book: Book

    def __init__(self, options: Mapping[str, str], rules: HouseRules) -> None:
        self.book = open_book(options, rules)

    def add_records(self, pages: Pages, setup: Setup, roster: Sequence[RosterEntry], readers: str) -> None:
        for unit in (each for roster_entry in roster for each in roster_entry.units):
            listing, looks = replace(setup.profiles[unit.force.unit], name=unit.name), unit.force.looks
            self.add_record(pages, listing, readers, unit.force.casualty, looks.portrait if looks else "")

    def terms(self, setup: Setup) -> list[tuple[str, str]]:
        scenario = setup.scenario
        return [
            ("A round", f"{self.book.core.counts.round} counts."),
            ("Balance", f"It starts at {signed(scenario.baseline)}, and drifts back there."),
            ("Sight", f"It ends at {scenario.sight:g} m." if scenario.sight else "No limit."),
            *setup.options.items(),
        ]

    def add_record(
        self, pages: Pages, listing: Profile, readers: str = "", fallen: bool = False, picture: str = ""
    ) -> None:
        book, width, half = self.book, pages.width, pages.half
        who = as_casualty(build_figure(book, listing)) if fallen else build_figure(book, listing)
        rest = (
            listing.rested and f"Starts with {listing.rested} h of rest{', tended' if listing.tended else ''}"
        )
        about = listed(*(school.label for school in listing.schools), *listing.items, rest)
        pages.begin(
            listing.name,
            f"Aetherfall {listing.kind} record",
            about,
            readers,
            portrait(book.miniature_and_scale(listing)[0], picture),
        )
        if device := who.character.device:
            figures = [
                ("Reliability", str(device.reliability), ""),
                ("Pulse", signed(device.pulse), f"every {device.every} counts"),
            ]
            hp = "HP", ticks(device.hp, who.vitals.wounds, half), ""
            pages.add(Section("Figures", [stat_boxes([hp, *figures], width).padded(1)]))
        else:
            stats = stat_boxes([(stat.value, signed(who.stat(stat)), "") for stat in Stat], width)
            pages.add(
                Section("Stats", [stats.padded(1)]),
                _skills(book, who, width),
                _tracks(book, who, width),
                _weapons(book, who, width),
            )
        pages.add(_armour(who, width), _spells(book, who, width))
        tags = dict.fromkeys(tag.label for arm in who.loadout.arms for tag in arm.weapon.tags)
        pages.add(small_terms("Tags", ((tag, GLOSSARY.meaning(tag, book)) for tag in tags), width))
        facts = {
            each.title: listed(*(f"{label}: {value}" for label, value in each.facts))
            for each in written_articles(book)
        }
        reminders = {"Counts": "How a fight goes", "To hit": "Attacks", "Malfunctions": "Malfunctions"}
        reminders |= {"Casting": "Casting"} if who.character.spells else {}
        pages.fill_with(*(prose(title, [facts[article]], half) for title, article in reminders.items()))
        pages.end_with_notes()


def _skills(book: Book, who: Figure, width: float) -> Section:
    levels = who.character.levels
    usable = [skill for skill in Skill if skill in levels or skill not in (Skill.WILD, Skill.SCHOLARLY)]
    figures = [
        (each.label, str(skill_target(book, who, each)), f"level {levels[each]}" if each in levels else "")
        for each in usable
    ]
    return Section("Skills", [stat_boxes(figures, width).padded(1)], "Roll a d100 at or under.")


def _tracks(book: Book, who: Figure, width: float) -> Section:
    rules, character, vitals = book.core.tracks, who.character, who.vitals
    table = PrintTable(
        width,
        Column("Penalty", 14, CENTRE),
        Column("Wounds", 24),
        Column("HP", 0),
        Column("Exhaustion", 24),
        Column("EP", 0),
    )
    rows = [
        table.row(
            signed(penalty) if penalty else "",
            rules.wounds[tier],
            ticks(character.hp, vitals.wounds - tier * character.hp, table.room("HP")),
            rules.exhaustion[tier],
            ticks(character.ep, vitals.exhaustion - tier * character.ep, table.room("EP")),
        )
        for tier, penalty in enumerate(rules.penalties)
    ]
    rows.append(table.row("", "Death strikes", ticks(rules.strikes, 0, table.room("HP")), "", ""))
    return table.section(
        "Tracks",
        rows,
        f"{wounds_and_exhaustion.full_hp(who)} HP and {wounds_and_exhaustion.full_ep(who)} EP. "
        "The two penalties add up.",
    )


def _weapons(book: Book, who: Figure, width: float) -> Section:
    names = ("Target", "Counts", "Damage", "Reach", "Reliab.", "Reload")
    table = PrintTable(
        width, Column("Weapon", 0), *(Column(name, 14, CENTRE) for name in names), Column("Shots", 40)
    )
    rows = [
        table.row(
            entry(
                weapon.name,
                STRONG,
                listed(weapon.rating and f"Galvanic {weapon.rating}", *(tag.label for tag in weapon.tags)),
                SMALL,
                table.room("Weapon"),
            ),
            str(skill_target(book, who, weapon.skill)),
            str(weapon.speed),
            str(attack.damage_dice(book, who, weapon, Band.NEAR)),
            attack.reach_of(weapon, False).label,
            str(weapon.reliability or ""),
            str(weapon.reload or ""),
            ticks(weapon.shots, 0, 40),
        )
        for weapon in (arm.weapon for arm in who.loadout.arms)
    ]
    return table.section("Weapons", rows)


def _armour(who: Figure, width: float) -> Section:
    table = PrintTable(
        width,
        Column("Piece", 0),
        Column("Ballistic", 44),
        Column("Martial", 44),
        Column("Hinder", 14, CENTRE),
    )
    rows = [
        table.row(
            piece.name, ticks(piece.ballistic, 0, 44), ticks(piece.martial, 0, 44), str(piece.hinder or "")
        )
        for piece in who.loadout.armour
    ]
    return table.section("Armour", rows, "Cross off soak as it wears.")


def _spells(book: Book, who: Figure, width: float) -> Section:
    table = PrintTable(
        width,
        Column("Spell", 26),
        *(Column(name, 0, style=SMALL) for name in (*(tier.label for tier in Tier), "Mishap")),
    )
    rows = [
        table.row(
            entry(
                spell.name,
                STRONG,
                f"{casting.casting_time(who, spell)} counts, {spell.reach.label}",
                SMALL,
                26,
            ),
            *(
                f"{casting.release(book, spell, False, tier).ep} EP: {describe_effect(working)}"
                for tier, working in zip(Tier, spell.tiers, strict=True)
            ),
            "; or ".join(map(describe_effect, spell.mishaps)),
        )
        for spell in (book.spells[name] for name in who.character.spells)
    ]
    target, holds = casting.casting_roll(book, who, 0).target, casting.concentration(book, who).target
    return table.section(
        "Spells", rows, f"Casting target {target}, before the balance. Concentration {holds}."
    )
