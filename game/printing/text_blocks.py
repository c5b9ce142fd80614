"""This module sets text as blocks. Nothing in the text is markup."""

import re
from collections.abc import Iterator

from game.printing.blocks import LEFT, Block, Text, beside, stack
from game.printing.fonts import CAP_HEIGHT, TextStyle, normalised, width_of
from game.render.text_runs import clusters

BREAK = re.compile(r"(?<!\d) | (?!(?:m|kg|AP|TN)\b)")
"""A line may break at any space but the one between a number and its unit."""


def line(text: str, style: TextStyle) -> Block:
    if not (text := normalised(text)):
        return Block()
    baseline = (style.leading + CAP_HEIGHT * style.em) / 2
    return Block(width_of(text, style), style.leading, ((0, baseline, Text(text, style)),))


def shortened(text: str, style: TextStyle, width: float) -> Block:
    """Return one line that is cut to fit, for a name that is given in full elsewhere."""
    text = normalised(text)
    if width_of(text, style) <= width:
        return line(text, style)
    return line(_fitting(text, style, width - style.em) + "…", style)


def lines(text: str, style: TextStyle, width: float) -> list[Block]:
    return [line(each, style) for each in _wrap(text, style, width, width)]


def paragraph(text: str, style: TextStyle, width: float, align: float = LEFT) -> Block:
    return stack(lines(text, style, width), align=align)


def entry(term: str, strong: TextStyle, text: str, style: TextStyle, width: float) -> Block:
    """Return a term, with its meaning run in after it."""
    *above, last = lines(term, strong, width)
    gap = style.em * 0.5
    first, *rest = _wrap(text, style, width - last.width - gap, width)
    drop = (last.height - style.leading + CAP_HEIGHT * (strong.em - style.em)) / 2
    opening = beside((last, line(first, style).padded(drop)), gap, align=0)
    return stack((*above, opening, *(line(each, style) for each in rest)))


def _wrap(text: str, style: TextStyle, first: float, width: float) -> Iterator[str]:
    """Yield the lines. The first has `first` of room, and is empty if that is too little for a word."""
    held, room = "", first
    for word in BREAK.split(normalised(text)):
        if width_of(longer := f"{held} {word}".lstrip(), style) <= room:
            held = longer
            continue
        if held or room < width:
            yield held
        held, room = word, width
        while len(held) > 1 and width_of(held, style) > width:
            yield (piece := _fitting(held, style, width))
            held = held[len(piece) :]
    yield held


def _fitting(text: str, style: TextStyle, width: float) -> str:
    used, letters = 0.0, clusters(text)
    for index, each in enumerate(letters):
        used += width_of(each, style)
        if index and used > width:
            return "".join(letters[:index])
    return text
