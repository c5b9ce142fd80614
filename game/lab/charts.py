"""This module draws a trial as a page of charts. It is the only importer of matplotlib, which is an extra."""

import io
import unicodedata
import warnings
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure, SubFigure
from matplotlib.font_manager import fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from game.engine.scenario import Setup
from game.grid.terrain import Terrain
from game.grid.tiles import Passage, TileKind
from game.lab import number_text
from game.lab.intervals import Estimate
from game.lab.trial import SeriesResult, Trial
from game.render.font_files import GREEK, SystemFonts, companion_font, shipped_font

PAPER, INK, FAINT, GRID_LINE = "#FBF8F1", "#18212D", "#66727F", "#DDD7C9"
SIDE_COLOURS = ("#1F8FD0", "#E8552B", "#C93FA6", "#3F9E4D")
NEUTRAL, SLATE = "#9AA3AC", "#44546A"
OPEN_GROUND, ROUGH, LOW, TALL = "#EFE9DA", "#E0D8C3", "#B9B3A5", "#7D828A"
GROUNDS = {
    TileKind.WATER: "#C9DDE6",
    TileKind.ROAD: "#DEDBD4",
    TileKind.FLOOR: "#E7E3DA",
    TileKind.DOOR: "#B9B3A5",
}
WIDTH, ROW, HEADER = 13.0, 3.1, 1.15
"""These are in inches."""
MOST_WEAPONS, LONGEST_LABEL = 10, 30
BARLOW, FIRA, DEJAVU = "Barlow Semi Condensed", "Fira Sans Condensed", "DejaVu Sans"
"""The last comes with matplotlib."""
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "font.family": [BARLOW, FIRA, DEJAVU],
    "font.size": 12,
    "text.color": INK,
    "figure.facecolor": PAPER,
    "axes.facecolor": PAPER,
    "axes.edgecolor": GRID_LINE,
    "axes.labelcolor": FAINT,
    "axes.titlelocation": "left",
    "axes.titlesize": 15,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID_LINE,
    "xtick.color": GRID_LINE,
    "xtick.labelcolor": FAINT,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "pdf.fonttype": 42,
}
Bar = tuple[str, str, Sequence[Estimate]]
"""A bar has a label, a colour, and an estimate for each setting."""


def as_picture(trial: Trial, kind: str) -> bytes:
    """Return the page of charts as a file's bytes. `kind` is png or pdf. At least one game has finished."""
    _load_fonts()
    file = io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        figure = page(trial)
        _choose_fonts(figure)
        figure.savefig(file, format=kind, dpi=130)
    return file.getvalue()


@cache
def _load_fonts() -> None:
    for weight in ("Regular", "Bold"):
        _family(shipped_font(f"BarlowSemiCondensed-{weight}"))
        _family(companion_font(f"BarlowSemiCondensed-{weight}"))


@cache
def _family(path: Path) -> str:
    """Make a font known to matplotlib, and return the name by which to ask for it."""
    fontManager.addfont(str(path))
    return FT2Font(str(path)).family_name


def _letters_in(path: Path, letters: set[str]) -> set[str]:
    try:
        font = FT2Font(str(path))
    except (OSError, RuntimeError):
        return set()
    return {letter for letter in letters if font.scalable and font.get_char_index(ord(letter))}


def _choose_fonts(figure: Figure) -> None:
    """Add the system's fonts for letters that the shipped ones lack, and list any that no font has."""
    systems = {bold: SystemFonts(bold, _letters_in) for bold in (False, True)}
    paths = [Path(fontManager.findfont(family)) for family in (BARLOW, FIRA, DEJAVU)]
    missing: set[str] = set()
    for text in figure.findobj(Text):
        letters = {each for each in text.get_text() if not each.isascii()}
        for path in paths:
            letters -= _letters_in(path, letters) if letters else set()
        found = systems[text.get_fontweight() == "bold"].find(letters)
        missing |= {letter for letter, path in found.items() if path is None}
        shipped = [FIRA, BARLOW] if GREEK.search(text.get_text()) else [BARLOW, FIRA]
        text.set_fontfamily([*shipped, DEJAVU, *sorted({_family(path) for path in found.values() if path})])
    if missing:
        numbers = ", ".join(f"U+{ord(each):04X}" for each in sorted(missing))
        note = _printable(f"Each box in a name is a character that no font here has: {numbers}", 150)
        figure.text(0.985, 0.995, note, color=FAINT, size=9, ha="right", va="top")


def page(trial: Trial) -> Figure:
    results, setup = trial.results, trial.results[0].series.setup
    width, height = setup.map.size
    maps = min(7.0, (WIDTH - 1) / len(results) * height / width) + 1
    weapons = ROW * (1 + 0.3 * (len(results) - 1))
    figure = Figure((WIDTH, HEADER + ROW + weapons + maps), layout="constrained")
    head, middle, foot = figure.subfigures(
        3, 1, squeeze=False, height_ratios=[HEADER, ROW + weapons, maps]
    ).flat
    figure.get_layout_engine().set(w_pad=0.2, h_pad=0.1)  # type: ignore[union-attr, call-arg]
    head.text(0.015, 0.52, _printable(setup.scenario.name, 60), size=28, weight="bold")
    head.text(0.015, 0.2, _printable(_subtitle(trial), 170), color=FAINT, size=13)
    (wins, length), (damage, fallen) = middle.subplots(2, 2, height_ratios=[ROW, weapons])
    _draw_wins(wins, trial)
    _draw_length(length, results)
    _draw_damage(damage, results)
    _draw_casualties(fallen, results)
    most = max(max(_fall_counts(each).values(), default=1) for each in results)
    _draw_legend(foot, setup, most)
    for axes, result in zip(foot.subplots(1, len(results), squeeze=False)[0], results, strict=True):
        _draw_falls(axes, result, most)
    return figure


def _printable(name: str, longest: int = LONGEST_LABEL) -> str:
    name = "".join(each if each.isprintable() else " " for each in unicodedata.normalize("NFC", name))
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _colours(setup: Setup) -> dict[str, str]:
    return {side.id: colour for side, colour in zip(setup.scenario.sides, SIDE_COLOURS, strict=False)}


def _subtitle(trial: Trial) -> str:
    first, *others = trial.results
    played = f"{number_text.count(trial.played, 'game')} on {number_text.seeds(trial)}"
    parts = [f"{played}, stopped early" if trial.interrupted else played]
    if others:
        parts.append(f"{first.label} (solid) against {others[0].label} (pale)")
    pairings = dict.fromkeys(" v ".join(result.games[0].bots.values()) for result in trial.results)
    parts.append(" and ".join(pairings) + (", swapped" if first.series.swap else ""))
    if first.series.setup.rules:
        parts.append("house rules")
    return "  ·  ".join([parts[0], "whiskers are 95% intervals", *parts[1:]])


def _draw_bars(axes: Axes, bars: Sequence[Bar], form: str) -> None:
    for row, (_, colour, estimates) in enumerate(bars):
        thickness = 0.68 / len(estimates)
        for index, each in enumerate(estimates):
            y = row + (index - (len(estimates) - 1) / 2) * thickness
            axes.barh(y, each.value, thickness * 0.92, color=colour, alpha=0.42 if index else 1)
            if each.low is not None and each.high is not None:
                axes.plot([max(0, each.low), each.high], [y, y], "|-", color=INK, linewidth=1.1, markersize=6)
            end = each.value if each.high is None else each.high
            size = 12 if len(bars) * len(estimates) < 9 else 10
            axes.annotate(
                f"{each.value:{form}}", (end, y), (5, 0), textcoords="offset points", va="center", size=size
            )
    axes.set_yticks(range(len(bars)), [label for label, _, _ in bars], color=INK)
    axes.set_ylim(max(len(bars), 3) - 0.4, -0.6)
    axes.margins(x=0.12)
    axes.set_xlim(left=0)
    axes.grid(axis="x")


def _draw_wins(axes: Axes, trial: Trial) -> None:
    series, summaries = trial.results[0].series, [result.summary for result in trial.results]
    bars: list[Bar] = [
        (
            _printable(series.setup.scenario.side(side).title),
            colour,
            [each.win_rates[side] for each in summaries],
        )
        for side, colour in _colours(series.setup).items()
    ]
    bars.append(("Draws", NEUTRAL, [each.draw_rate for each in summaries]))
    if series.swap and len(summaries) == 1:
        bars += [
            (_printable(f"{bot} bot"), SLATE, [rate]) for bot, rate in summaries[0].bot_win_rates.items()
        ]
    _draw_bars(axes, bars, ".0%")
    axes.set(title="Wins", xlim=(0, 1.1), xticks=np.linspace(0, 1, 5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if trial.difference:
        side, change = next(iter(trial.difference.win_rates.items()))
        name = _printable(series.setup.scenario.side(side).title)
        axes.set_xlabel(
            f"{name}, seed for seed: {change.value:+.0%} ({number_text.interval_text(change, '+.0%')})"
        )


def _draw_length(axes: Axes, results: Sequence[SeriesResult]) -> None:
    thickness = 0.84 / len(results)
    for index, result in enumerate(results):
        ends = Counter((game.outcome.rounds, game.outcome.winner) for game in result.games)
        rounds = np.array(sorted({each for each, _ in ends}))
        x, below = rounds + (index - (len(results) - 1) / 2) * thickness, np.zeros(len(rounds))
        for winner, colour in [*_colours(result.series.setup).items(), (None, NEUTRAL)]:
            counts = np.array([ends[each, winner] for each in rounds])
            axes.bar(x, counts, thickness, bottom=below, color=colour, alpha=0.42 if index else 1)
            below = below + counts
    means = " and ".join(f"{result.summary.rounds.mean.value:.1f}" for result in results)
    axes.set(title="Length, by who won", xlabel=f"Rounds: {means} on average", ylabel="Games")
    axes.set_xlim(0.3, max(result.summary.rounds.longest for result in results) + 0.7)
    axes.use_sticky_edges = False
    axes.autoscale(axis="y")
    axes.set_ylim(bottom=0)
    axes.tick_params(axis="y", labelcolor=FAINT)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(axis="y")


def _draw_damage(axes: Axes, results: Sequence[SeriesResult]) -> None:
    colours = _colours(results[0].series.setup)
    tables = [
        {
            (row.side, row.weapon): row.damage / len(result.games)
            for row in result.summary.damage
            if row.damage
        }
        for result in results
    ]
    sources = list(dict.fromkeys(source for table in tables for source in table))
    sources.sort(key=lambda source: -sum(table.get(source, 0) for table in tables))
    bars: list[Bar] = [
        (
            _printable(weapon),
            colours.get(side or "", NEUTRAL),
            [Estimate(table.get((side, weapon), 0), None, None) for table in tables],
        )
        for side, weapon in sources[:MOST_WEAPONS]
    ]
    _draw_bars(axes, bars, ".1f")
    most = f": the top {MOST_WEAPONS} of {len(sources)}" if len(sources) > MOST_WEAPONS else ""
    axes.set(title=f"Damage by weapon{most}", xlabel="Net damage to the enemy, a game")


def _draw_casualties(axes: Axes, results: Sequence[SeriesResult]) -> None:
    setup, losses = results[0].series.setup, [result.summary.casualties for result in results]
    bars: list[Bar] = [
        (
            f"{_printable(setup.scenario.side(side).title)}\nof {round(losses[0][side].fielded, 1):g}",
            colour,
            [each[side].fallen for each in losses],
        )
        for side, colour in _colours(setup).items()
    ]
    _draw_bars(axes, bars, ".1f")
    axes.set(title="Casualties", xlabel="Units fallen, a game", ylim=(len(bars) - 0.2, -0.8))


def _fall_counts(result: SeriesResult) -> Counter[tuple[str, tuple[float, float]]]:
    return Counter((fall.side, fall.at) for game in result.games for fall in game.damage_record.falls)


def _draw_falls(axes: Axes, result: SeriesResult, most: int) -> None:
    setup, spots = result.series.setup, _fall_counts(result).most_common()
    (width, height), colours = setup.map.size, _colours(setup)
    axes.imshow(_ground_colours(Terrain.of(setup.map)), extent=(0, width, height, 0), interpolation="nearest")
    for side in setup.scenario.sides:
        for x, y, across, down in (each.area for each in side.objectives if each.area):
            axes.add_patch(
                Rectangle((x, y), across, down, fill=False, color=colours[side.id], linestyle="--")
            )
        starts = np.array([force.at for force in side.units]).reshape(-1, 2) + 0.5
        axes.scatter(
            starts[:, 0],
            starts[:, 1],
            s=46,
            marker="s",
            facecolors="none",
            edgecolors=colours[side.id],
            linewidths=1.4,
        )
    axes.scatter(
        [x for (_, (x, _)), _ in spots],
        [y for (_, (_, y)), _ in spots],
        [min(45, 420 / most) * max(count, most / 40) for _, count in spots],
        [colours[side] for (side, _), _ in spots],
        alpha=0.7,
        edgecolors=PAPER,
        linewidths=0.5,
    )
    title = f"Where units fell: {result.label}" if result.label else "Where units fell"
    axes.set(title=_printable(title, 60), xticks=[], yticks=[], xlim=(0, width), ylim=(height, 0))
    axes.spines[:].set_visible(True)


def _draw_legend(panel: SubFigure, setup: Setup, most: int) -> None:
    colours = _colours(setup)
    marks: dict[Artist, str] = {
        Line2D([], [], marker="o", linestyle="", markersize=9, color=colours[side.id]): _printable(
            side.title, 16
        )
        for side in setup.scenario.sides
    }
    marks[Line2D([], [], marker="s", linestyle="", fillstyle="none", color=FAINT)] = "Start"
    marks[Line2D([], [], linestyle="--", color=FAINT)] = "Objective"
    marks[Line2D([], [], linestyle="")] = f"A dot's area is how many fell there: {most} at most"
    panel.legend(
        marks,
        marks.values(),
        loc="outside lower center",
        ncols=len(marks),
        columnspacing=1.2,
        handletextpad=0.3,
    )


def _ground_colours(terrain: Terrain) -> NDArray[np.float64]:
    """Return the map's colours, which are muted so that the dots stand out. Higher ground is lighter."""

    def colour(x: int, y: int) -> tuple[float, float, float]:
        tile = terrain.tile((x, y))
        raised = LOW if tile.height < 1.5 else TALL
        flat = ROUGH if tile.passage is Passage.DIFFICULT else OPEN_GROUND
        return to_rgb(
            GROUNDS.get(tile.kind)
            or (raised if tile.height and tile.kind is not TileKind.OPEN_DOOR else flat)
        )

    columns, rows = range(terrain.width), range(terrain.height)
    levels = np.array([[terrain.level((x, y)) for x in columns] for y in rows])
    shading = 0.96 + 0.07 * np.minimum(levels, 6)[..., None] / 6
    return np.asarray(([[colour(x, y) for x in columns] for y in rows] * shading).clip(max=1))
