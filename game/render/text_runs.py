"""This module splits a line of text into runs that each have one font, script and direction."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype
from pygame import Font

from game.render.font_files import GREEK, SystemFonts, companion_font, shipped_font
from rules.caches import bounded_cache

PLAIN = re.compile("[ -~¡-¬®-³µ-·¹-ÿ−–—…›‘’“”]*")
"""This matches the game's own text and most Western names. Barlow has it all, so no font is searched."""
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
INVISIBLE = re.compile(f"[{JOINERS}\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""This matches joiners and variation selectors, which need no glyph."""
COMMON = "Zyyy"
UNSHAPED = {COMMON, "Latn", "Cyrl", "Grek", "Armn", "Geor", "Ethi", "Hani", "Hira", "Kana", "Bopo", "Hang"}
"""These are the scripts whose letters keep their form and order whatever is beside them."""


class Run(NamedTuple):
    text: str
    """The letters are in the order in which it is read."""
    path: Path | None
    """This is None if no font has its letters."""
    script: str = COMMON
    """This is its ISO 15924 code, if it must be shaped."""
    right_to_left: bool = False

    @property
    def shaped(self) -> bool:
        return self.script != COMMON or self.right_to_left


def clusters(text: str) -> list[str]:
    """Split text into its letters, each with the marks that belong to it."""
    found: list[str] = []
    for each in text:
        if found and (unicodedata.category(each).startswith("M") or each in JOINERS):
            found[-1] += each
        else:
            found.append(each)
    return found


def split_runs(text: str, face: str) -> tuple[Run, ...]:
    """Return the runs of a line from left to right. `face` names the weight of Barlow that it is set in."""
    return (Run(text, shipped_font(face)),) if PLAIN.fullmatch(text) else _mixed_runs(text, face)


@bounded_cache(48)
def open_font(path: Path, pixels: int, script: str = COMMON, right_to_left: bool = False) -> Font:
    pygame.font.init()
    font = Font(str(path), max(1, pixels))
    if script != COMMON:
        font.set_script(script)
    if right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@bounded_cache(2048)
def _mixed_runs(text: str, face: str) -> tuple[Run, ...]:
    text = unicodedata.normalize("NFC", text)
    if all(_is_latin(each, face) for each in set(text)):
        return (Run(text, shipped_font(face)),)
    letters = clusters(text)
    paths = _choose_fonts(set(letters), face)
    found = []
    for (path, script, right_to_left), group in groupby(
        _in_visual_order(letters), lambda each: (paths[each[0]], _script(each[0]), each[1])
    ):
        run = [letter for letter, _ in group]
        found.append(Run("".join(reversed(run) if right_to_left else run), path, script, right_to_left))
    return tuple(found)


@bounded_cache(1024)
def _is_latin(character: str, face: str) -> bool:
    return (
        character.isprintable() and not GREEK.match(character) and _has_glyph(shipped_font(face), character)
    )


def _choose_fonts(letters: set[str], face: str) -> dict[str, Path | None]:
    """Return the font for each letter. It must have the letter's marks too."""
    paths: dict[str, Path | None] = {}
    missing: dict[str, str] = {}
    for letter in letters:
        needed = INVISIBLE.sub("", letter)
        if not needed.isprintable():
            paths[letter] = None
            continue
        shipped = (
            [companion_font(face)] if GREEK.match(letter) else [shipped_font(face), companion_font(face)]
        )
        paths[letter] = next(
            (path for path in shipped if all(_has_glyph(path, each) for each in needed)), None
        )
        if paths[letter] is None:
            missing[letter] = needed
    system = system_fonts("Bold" in face).find(missing.values())
    return paths | {letter: system[needed] for letter, needed in missing.items()}


@cache
def system_fonts(bold: bool) -> SystemFonts:
    return SystemFonts(bold, _letters_in)


@bounded_cache(4096)
def _has_glyph(path: Path, character: str) -> bool:
    return bool(_letters_in(path, {character}))


def _letters_in(path: Path, letters: set[str]) -> set[str]:
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(str(path), 8)
        return {letter for letter in letters if font.scalable and all(font.get_metrics(letter))}
    except (OSError, pygame.error):
        return set()


@bounded_cache(4096)
def _script(letter: str) -> str:
    if letter.isascii():
        return COMMON
    # This is imported late to keep it out of start-up.
    from fontTools.unicodedata import script  # type: ignore[import-untyped]

    code = str(script(letter[0]))
    # The stroke that lengthens an Arabic word belongs to no script, but must join it.
    return "Arab" if letter[0] == "\N{ARABIC TATWEEL}" else COMMON if code in UNSHAPED else code


def _in_visual_order(letters: list[str]) -> list[tuple[str, bool]]:
    """Return the letters from left to right, each with whether it is read from right to left."""
    bases = "".join(letter[0] for letter in letters)
    if not any(unicodedata.bidirectional(each) in ("R", "AL") for each in bases):
        return [(letter, False) for letter in letters]
    # This is slow to import, and few players need it.
    from fpdf.bidi import BidiParagraph
    from fpdf.enums import TextDirection

    # A name that is cut short must have its ellipsis at its end, which is on the left.
    bases = re.sub("(?<=[\u0590-\u08ff])…", "\N{HEBREW LETTER ALEF}", bases)
    ordered = BidiParagraph(bases, TextDirection.LTR).get_reordered_characters()
    return [(letters[each.character_index], each.embedding_level % 2 == 1) for each in ordered]
