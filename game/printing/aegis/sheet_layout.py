"""This module lays out one unit's record sheet."""

from game.printing.aegis import machines, skills_talents_and_gear
from game.printing.aegis.attack_table import attacks
from game.printing.aegis.attributes import headline_stats
from game.printing.aegis.bleed_and_contamination import tracks
from game.printing.aegis.subject import SheetSubject
from game.printing.aegis.wording import article, meanings
from game.printing.aegis.wounds import rest_of_pack, wounds
from game.printing.pages import Pages
from game.printing.portrait import portrait
from game.printing.sections import Section, prose, small_terms, terms
from game.text.aegis.phrases import phrase_text
from game.text.templates import listed
from rules.aegis.book import Book
from rules.aegis.chimera.behemoth import is_behemoth
from rules.aegis.terms import Grade


def add_record(pages: Pages, subject: SheetSubject, readers: str = "") -> None:
    book, sheet, who = subject.book, subject.sheet, subject.who
    width, half = pages.width, pages.half
    pages.begin(
        sheet.name,
        f"{sheet.kind} record",
        _about(subject),
        readers,
        portrait(subject.miniature, sheet.looks.portrait),
    )
    pages.add(headline_stats(subject, width), wounds(subject, width), attacks(subject, width))
    if who.frame:
        pages.add(machines.systems(subject, width))
        pages.add_in_columns(machines.link_state_table(subject, half), machines.quirks(subject, half))
        pages.fill_with(*_articles(book, half, "Damaging a Frame", "Overclock and Bleed"))
    elif vehicle := who.character.vehicle:
        pages.add(machines.seats(subject, width))
        traits = prose("This vehicle", article(book, "Machines", vehicle.name).paragraphs[1:], half)
        pages.add_in_columns(traits, *_articles(book, half, "Vehicles", "Damaging a vehicle"))
    elif who.character.form:
        pages.add(_instincts(subject, width))
        if sheet.skills or sheet.talents or sheet.gear:
            pages.add_in_columns(
                *(
                    part(subject, half)
                    for part in (
                        skills_talents_and_gear.skills,
                        skills_talents_and_gear.talents,
                        skills_talents_and_gear.gear,
                    )
                )
            )
        pages.add(rest_of_pack(subject, width))
        if not is_behemoth(who):
            pages.fill_with(*_reminders(book, half)[:2])
    else:
        parts = (
            skills_talents_and_gear.skills,
            skills_talents_and_gear.talents,
            skills_talents_and_gear.experience,
            skills_talents_and_gear.gear,
        )
        pages.add_in_columns(*(part(subject, half) for part in parts))
        pages.add(tracks(subject, width))
        pages.fill_with(*_reminders(book, half))
    pages.end_with_notes()


def _about(subject: SheetSubject) -> str:
    book, sheet, character = subject.book, subject.sheet, subject.who.character
    facts = [subject.role]
    if platform := character.platform:
        facts += [f"{platform.name} class", f"{platform.height:g} m tall"]
    elif row := character.vehicle:
        facts += [row.name, "Hover" if row.hover else "Wheeled", "Open" if row.open else "Enclosed"]
    elif character.tier:
        grade = f"{sheet.grade.label} " if sheet.grade is not Grade.COMMON else ""
        facts += [f"{grade}{character.form}", f"{character.tier.label} tier"]
    if not character.person:
        facts.append(f"{book.bulk(sheet)[0]} m across")
    if subject.pack:
        facts.append(f"{len(subject.pack)} of them")
    return listed(*(each for each in dict.fromkeys(facts) if each != sheet.name))


def _instincts(subject: SheetSubject, width: float) -> Section:
    book, character = subject.book, subject.who.character
    form = book.forms[character.form or ""]
    return terms(
        "Instincts",
        ((each.label, phrase_text(book, "instinct", [each], form)) for each in character.instincts),
        width,
    )


def _articles(book: Book, width: float, *titles: str) -> list[Section]:
    return [prose(title, article(book, "Machines", title).paragraphs, width) for title in titles]


def _reminders(book: Book, width: float) -> list[Section]:
    """Return reminders of the rules, the most useful first, since only spare room goes to them."""

    def facts(title: str) -> list[str]:
        return [listed(*(f"{label}: {value}" for label, value in article(book, "Basics", title).facts))]

    return [
        prose("Actions", facts("Turns and Action Points"), width),
        prose("Checks", facts("Checks"), width),
        small_terms("Conditions", meanings(book, "Dying", "Pinned", "Prone", "Taking cover"), width),
        small_terms("Weight", meanings(book, "Encumbered", "Overloaded", "Immobile"), width),
    ]
