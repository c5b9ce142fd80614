"""This module makes an article for each track of contamination, and for each contaminant."""

from collections.abc import Iterator

from game.text.aegis.phrases import keys_that_hold, paragraphs, phrase_text
from game.text.reference.article import Article, cited, facts
from game.text.templates import series, with_sign
from rules.aegis.book import Book
from rules.aegis.schema.tables import Contaminant, Equipment, Stage

SECTION = "Harm"

TRACK_LABEL = "Track"
"""This labels the fact that a printed briefing leaves out."""


def hazards(book: Book) -> Iterator[Article]:
    for track, stages in book.stages.items():
        text = tuple(_stage(book, stage) for stage in stages)
        yield Article(f"{track.label} track", SECTION, text, source="SRD §28")
    yield from (_contaminant(book, source) for source in book.contaminants.values())


def _stage(book: Book, stage: Stage) -> str:
    effects = [f"{attribute} {with_sign(-loss)}" for attribute, loss in stage.losses]
    symptoms = {"nausea": stage.concentration_tn, "concussed": stage.concusses, "critical": stage.critical}
    effects += [phrase_text(book, "stage", [symptom], stage) for symptom in keys_that_hold(symptoms)]
    cost = f"take {stage.damage[1]} damage to the {stage.damage[0]}" if stage.damage else "drop"
    check = f" As a battle starts, pass FOR against {stage.tn} or {cost}." if stage.tn else ""
    return f"Stage {stage.number}, {stage.name}: {'; '.join(effects) or 'no effect yet'}.{check}"


def _contaminant(book: Book, source: Contaminant) -> Article:
    traits = {"burns": source.burns, "poisons": source.poisons, "sealed-out": source.sealed_out}
    items = dict.fromkeys(row for row in book.gear.values() if isinstance(row, Equipment))
    cures = series((item.name for item in items if set(item.remedies) & set(source.halted_by)), "or")
    text = paragraphs(
        phrase_text(book, "contaminant", ["every-round" if source.every_round else "once"], source),
        phrase_text(book, "contaminant", keys_that_hold(traits)),
        cures and f"What can stop it adding stages: {cures}.",
    )
    rows = facts(
        ("TN", source.tn),
        (TRACK_LABEL, source.track.label),
        ("TN with a Haz-Filter", source.filtered_tn),
        *((tag.label, f"{with_sign(bonus)} to the roll") for tag, bonus in source.bonuses.items()),
        ("KI Tablets", source.ki_bonus and f"{with_sign(source.ki_bonus)} to the roll"),
    )
    return Article(source.name, SECTION, text, rows, cited("§28", source.house))
