"""This module holds the terrain colours of each map theme."""

from typing import NamedTuple

from game.grid.maps import Theme

INK = "#0B0F16"
RUST = "#7E4A30"
STEEL = "#55585E"
HAZARD = "#E0B23C"


class Palette(NamedTuple):
    soil: str
    pale_soil: str
    stain: str
    gravel: str
    crack: str
    paving: str | None
    """This is the colour of the slabs laid over the soil, where the theme has them."""
    road: str
    floor: str
    wall: str
    rock: str
    pale_rock: str
    water: str
    plants: tuple[str, ...]
    roofs: tuple[str, ...]
    decay: float
    """This is how worn, cracked and rusted things are, from 0 to 1."""


PALETTES = {
    Theme.BADLANDS: Palette(
        soil="#927659",
        pale_soil="#BBA078",
        stain="#8A5A40",
        gravel="#75706C",
        crack="#5A4032",
        paving=None,
        road="#56535A",
        floor="#70746E",
        wall="#DDD3BE",
        rock="#85573F",
        pale_rock="#AE8862",
        water="#28566A",
        plants=("#66704A", "#7B7D4E", "#566A48", "#8A8A50"),
        roofs=("#5D8283", "#5A7C78", "#72846E"),
        decay=1,
    ),
    Theme.WARD: Palette(
        soil="#5B6E48",
        pale_soil="#7C8558",
        stain="#6C6650",
        gravel="#566A50",
        crack="#44484A",
        paving="#A8A498",
        road="#5E5C60",
        floor="#8C8A80",
        wall="#D6D2C8",
        rock="#6E6C6A",
        pale_rock="#96928A",
        water="#2C5C7A",
        plants=("#4C7442", "#5F8A4A", "#3F6642", "#7A9850"),
        roofs=("#62778C", "#8C6A5C", "#6A8580", "#7C8088"),
        decay=0.3,
    ),
    Theme.INDUSTRIAL: Palette(
        soil="#6A5C4E",
        pale_soil="#8A7A64",
        stain="#7A4C34",
        gravel="#55545A",
        crack="#38332F",
        paving="#9C9280",
        road="#585454",
        floor="#747670",
        wall="#CBC5B6",
        rock="#62564E",
        pale_rock="#8A7C6C",
        water="#2C4A50",
        plants=("#5A623F", "#686A46", "#505E44", "#72704A"),
        roofs=("#6A757C", "#85604A", "#587470", "#7C7A6A"),
        decay=0.8,
    ),
}
