"""This module prints the tracks for Bleed, contamination and Dependency."""

from collections.abc import Iterable

from game.printing.aegis.subject import SheetSubject
from game.printing.blocks import Block, beside, flow
from game.printing.boxes import tick, ticks
from game.printing.fonts import SMALL, SMALL_STRONG, STRONG
from game.printing.sections import Section, ruled
from game.printing.text_blocks import entry, line
from game.text.templates import with_sign
from rules.aegis.actions.checks import bleed_penalty
from rules.aegis.book import Book
from rules.aegis.machines import lace
from rules.aegis.schema.tables import Stage
from rules.aegis.terms import Attribute
from rules.aegis.units.combatant import Combatant

NAME_WIDTH = 18


def tracks(subject: SheetSubject, width: float) -> Section:
    book, who = subject.book, subject.who
    room = width - NAME_WIDTH
    rows = {
        track.label: _steps(
            (
                (each.number <= who.body.stage(track), f"{each.number} {each.name}", _symptoms(each))
                for each in stages
            ),
            room,
        )
        for track, stages in book.stages.items()
    }
    for name, reached in subject.dependencies or [("Dependency", 0)]:
        rows[name] = _steps(
            (
                (level <= reached, f"{level} {each.name}", f"FOR {each.tn} to go without" if each.tn else "")
                for level, each in enumerate(book.career.addiction.levels[1:], 1)
            ),
            room,
        )
    clock = _counter("Rounds Dying", who[Attribute.FOR], 0)
    rows["Bleed"] = flow((*bleed_track(book, who, room), clock), room, 5, 1)
    named = (
        beside((line(name, STRONG).within(NAME_WIDTH, row.height, 0), row)) for name, row in rows.items()
    )
    return Section("Tracks", [ruled(each, width) for each in named], "Contamination, drugs and lace.")


def bleed_track(book: Book, pilot: Combatant, width: float) -> list[Block]:
    """Return the Bleed track with its penalties, and the safe Overclocks of anyone who can link."""
    steps = book.core.wounds.bleed
    cells = []
    for level in range(1, max([*steps, book.machinery.lace.critical_bleed]) + 2):
        label = line(with_sign(bleed_penalty(book, level)) if level in steps else "", SMALL_STRONG)
        cells.append(beside((tick(level <= pilot.body.bleed), label), 0.5))
    track = flow((*cells, line("to rolls", SMALL)), width, 0.7, 0.7)
    linked = pilot.loadout.laced or pilot.frame
    return [track, *([_counter("Safe Overclocks", lace.overclock_limit(book, pilot), 0)] if linked else [])]


def _counter(name: str, count: int, crossed: int) -> Block:
    return beside((line(name, STRONG), ticks(count, crossed, 50)), 1.5)


def _steps(steps: Iterable[tuple[bool, str, str]], width: float) -> Block:
    listed = list(steps)
    shares = (0.15, 0.22, 0.29, 0.34) if len(listed) == 4 else [0.25] * len(listed)
    cells = []
    for (reached, name, effect), share in zip(listed, shares, strict=True):
        cell = beside((tick(reached), entry(name, SMALL_STRONG, effect, SMALL, width * share - 6)), 1.2)
        cells.append(cell.within(width * share, cell.height, 0))
    return flow(cells, width + 0.01, 0, 1)


def _symptoms(stage: Stage) -> str:
    effects = [f"{attribute}{with_sign(-loss)}" for attribute, loss in stage.losses]
    if stage.concentration_tn:
        effects.append(f"{stage.concentration_tn:+} TN on INT, AWR and aim")
    if stage.concusses:
        effects.append("Concussed")
    if stage.critical:
        effects.append("Critical")
    cost = f"{stage.damage[1]} to the {stage.damage[0]}" if stage.damage else "drop"
    return ", ".join(effects) + (f"; each battle, FOR {stage.tn} or {cost}" if stage.tn else "")
