"""These panels say what is wrong with a scenario, and how bots fared in it."""

from collections.abc import Callable
from functools import partial

from game.editor.checking import Fault, Findings
from game.editor.parts import title_of
from game.editor.scenario_test import BotReport
from game.editor.unit_catalogue import UnitCatalogue
from game.render.theme import ALLY, ENEMY, HIGHLIGHT
from game.ui.toolkit.buttons import Pressable, SmallButton
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel, Tile
from game.ui.toolkit.pictures import Meter
from game.ui.toolkit.style import LABEL, MEDIUM, NAME, NOTE, OPAQUE_FILL, SMALL, STRONG, TIGHT, WARNING_TEXT
from game.ui.toolkit.text import Paragraph, Text

MOST_FAULTS = 3
LAZY_TACTICS = {
    "statue": "standing still and shooting",
    "march": "marching on and shooting",
    "watch": "marching on with Overwatch",
    "post": "running to the objective and shooting from there",
    "rush": "sprinting to the objective",
    "pacifist": "sprinting without a shot",
    "camp": "waiting, and then marching on",
}

STAYING_PUT = ("statue", "camp")
RUNNING = ("rush", "pacifist")
THREATS = {
    1: "It is easy, and suits a first game.",
    2: "It is a fair fight.",
    3: "It is hard, and suits players who know the game.",
    4: "It is very hard. To ease it, remove an enemy, delay a wave or add a soldier.",
}


def faults_panel(
    findings: Findings, units: UnitCatalogue, width: float, on_show: Callable[[Fault], None]
) -> Widget:
    faults, document = findings.faults, findings.document
    if not faults:
        text = (
            "No faults. It is ready to play."
            if document.scenario
            else "A map alone can be used in a skirmish."
        )
        return Panel(Text(text, STRONG, ALLY), (16, MEDIUM), fill=OPAQUE_FILL, width=width)

    def row(index: int, fault: Fault) -> Widget:
        part = title_of(document.at(document.table_round(fault.address)), units)
        words = Paragraph(f"{part}: {fault.text}", NOTE, WARNING_TEXT, max_lines=2)
        return Pressable(Tile(words, (SMALL, TIGHT), cut=6), partial(on_show, fault), id=f"fault:{index}")

    rows = [row(*each) for each in enumerate(faults[:MOST_FAULTS])]
    heading = Row(
        [Text(f"To put right: {len(faults)}", LABEL, ENEMY, grow=1), Text("Press one to go to it", NOTE)]
    )
    return Panel(Column([heading, *rows], TIGHT), (16, MEDIUM), fill=OPAQUE_FILL, accent=ENEMY, width=width)


def report_panel(
    report: BotReport,
    outdated: bool,
    stated_threat: int,
    width: float,
    on_threat: Callable[[int], None],
    on_close: Handler,
) -> Widget:
    title = "Tested by bots" if report.finished else f"Bots are playing: {report.played} of {report.planned}"
    close = SmallButton("Close" if report.finished else "Stop", on_close, id="close-test", width=80)
    parts: list[Widget | None] = [Row([Text(title, LABEL, HIGHLIGHT, grow=1), close])]
    if not report.finished:
        parts.append(Meter(report.played / report.planned))
    if (wins := report.wins) and (length := report.length):
        draws = f" {report.draws} ended in a draw." if report.draws else ""
        parts += [
            Text(f"{report.side.title}: {wins.value:.0%} won", NAME),
            Paragraph(
                f"That is a careful bot, over {report.games} of the games, so its true rate is likely "
                f"{wins.low:.0%} to {wins.high:.0%}. Games last {length.median:g} rounds, from "
                f"{length.shortest} to {length.longest}.{draws} "
                "Dots on the map show where each side's units fell. Lazy bots play the other games.",
                NOTE,
            ),
            _lazy_verdict(report),
        ]
    if threat := report.threat:
        parts.append(Paragraph(THREATS[threat], STRONG))
        if threat != stated_threat:
            label = f"Tell players that its threat is {threat} of 4"
            parts.append(SmallButton(label, partial(on_threat, threat), id="threat"))
    if outdated:
        parts.append(Text("You have changed it since this test began.", NOTE, WARNING_TEXT))
    if report.error:
        parts.append(
            Paragraph(f"A game stopped with an error. {report.error}", NOTE, WARNING_TEXT, max_lines=3)
        )
    return Panel(Column(parts, TIGHT), (16, MEDIUM), fill=OPAQUE_FILL, accent=HIGHLIGHT, width=width)


def _lazy_verdict(report: BotReport) -> Widget | None:
    if (lazy := report.best_lazy) is None:
        return None
    score = f"{LAZY_TACTICS[lazy.bot]} won {lazy.wins} of {lazy.games}"
    if report.lazy_wins:
        return Paragraph(f"A lazy tactic wins: {score}. {_remedy(lazy.bot)}", STRONG, WARNING_TEXT)
    best = f"At best, {score}." if lazy.wins else "None has won a game."
    return Paragraph(f"No lazy tactic does well. {best}", STRONG, ALLY)


def _remedy(bot: str) -> str:
    if bot in STAYING_PUT:
        return "Enemies that come to them are shot down. Add more, or a later wave that waiting can't beat."
    if bot in RUNNING:
        return "Put enemies across their way, or have them hold the place for longer."
    return "Put enemies behind cover, or bring a wave from behind, so that trading shots loses."
