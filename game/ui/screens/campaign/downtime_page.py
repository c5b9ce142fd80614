"""The Downtime page offers the company's scenes, beside one member's wounds, contamination and drugs."""

from functools import partial

from pygame import FRect

from game.campaign import orders
from game.campaign.orders import DowntimeActivity
from game.campaign.state import DrugHistory
from game.render.theme import INK, TEXT, mix_colours
from game.text.aegis.phrases import phrase_text
from game.text.glossary import explain
from game.ui.screens.campaign.member_card import health_colour
from game.ui.screens.campaign.order_buttons import order_button, order_tile
from game.ui.screens.campaign.stop_context import StopContext
from game.ui.screens.campaign.wording import applicable, member_problems
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import RIGHT, Canvas
from game.ui.toolkit.layout import Column, Grid, Padding, Responsive, Row, Stack, Widget
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import LABEL, NOTE, SMALL, STRONG, TIGHT, WIDE
from game.ui.toolkit.text import Heading, Text
from rules.aegis.health.drugs import describe, drug
from rules.aegis.mustering.lasting_effects import locations
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Location, Track
from rules.aegis.units.body import BodyPart

ICONS = {
    DowntimeActivity.INFIRMARY: "treat",
    DowntimeActivity.SURGERY: "splint",
    DowntimeActivity.WORKSHOP: "repair",
    DowntimeActivity.DECON: "decon",
    DowntimeActivity.HARD_TREATMENT: "radiation",
    DowntimeActivity.GET_CLEAN: "injector",
    DowntimeActivity.SCAVENGE: "search",
}
MEMBER_WIDTH, DRUG_ROW_HEIGHT = 430, 45


def downtime_page(context: StopContext) -> Widget:
    tiles = [
        order_tile(
            context,
            orders.SpendScene(each),
            each.label,
            phrase_text(context.book, "chore", [each]),
            "1 scene",
            ICONS[each],
        )
        for each in DowntimeActivity
    ]
    heading = Heading("Spend a scene", f"{context.state.scenes} left here. Each serves the whole company")
    scenes = Column([heading, Grid(tiles, 1, gap=6, rows=len(tiles), grow=1)], grow=1)
    sections = [_wounds(context)]
    if context.member.person:
        sections += [_contamination(context), _drugs(context)]
    return Row([scenes, Column(sections, width=MEMBER_WIDTH)], WIDE)


def _wounds(context: StopContext) -> Widget:
    member = context.member
    combatant = build_combatant(context.book, member.sheet)
    rows = [_location_row(context, location, combatant.body[location]) for location in locations(combatant)]
    problems = " · ".join(member_problems(context.book, member))
    note = Text(problems, NOTE, TEXT)
    footer = Tooltip(note, (member.name, problems), "troubles") if problems else note
    return Column([Heading(member.name), Column([*rows, footer], gap=6)])


def _location_row(context: StopContext, location: Location, part: BodyPart) -> Widget:
    left = 0 if context.member.wrecked else part.first + part.second
    figures = Padding(Text(f"{left}/{sum(part.full)}", STRONG, size=16, align=RIGHT), (6, 0))
    pools = Stack([Drawing(partial(_draw_pools, part, left)), figures])
    integrity = ", ".join(f"{layer.integrity}/{layer.full_integrity}" for layer in part.layers)
    armour = Text(f"DR {part.dr} · {integrity}" if integrity else f"DR {part.dr}", NOTE, align=RIGHT)
    cells = [
        Text(location.label, LABEL, TEXT, width=102),
        Tooltip(pools, explain("Pools", context.book), "term:Pools", width=170),
        Tooltip(armour, explain("DR", context.book), "term:DR", grow=1),
    ]
    return Row(cells, height=24)


def _draw_pools(part: BodyPart, left: int, canvas: Canvas, box: FRect) -> None:
    """Draw the hit points that are left, with a notch where the two pools meet."""
    unit = box.width / sum(part.full)
    canvas.fill((box.x, box.y, box.width, box.height), INK)
    canvas.fill((box.x, box.y, unit * left, box.height), mix_colours(health_colour(part), INK, 0.55))
    canvas.fill((box.x + unit * part.full[1], box.y, 2, box.height), INK)


def _contamination(context: StopContext) -> Widget:
    def line(track: Track) -> Widget:
        stage = context.member.sheet.contamination.get(track, 0)
        label = context.book.stages[track][stage - 1].label if stage else f"{track.label}: clear"
        return Tooltip(Text(label), explain(track.label, context.book), f"term:{track.label}", grow=1)

    meaning = "An injector takes off one Soft stage, and needs no scene."
    flush = order_button(context, orders.UseRadFlush(context.member_id), "Rad-Flush", meaning, 130)
    return Column([Heading("Contamination"), Row([line(Track.SOFT), flush]), Row([line(Track.HARD)])], TIGHT)


def _drugs(context: StopContext) -> Widget:
    member = context.member
    dependencies = [name for name, history in member.drug_histories.items() if history.level]
    in_stock = [kit.name for kit in context.campaign_run.transaction().available_kits(lambda item: item.drug)]
    names = list(dict.fromkeys([*dependencies, *member.sheet.dosed, *in_stock]))

    def rows(_: float, height: float) -> Widget:
        room = int((height + SMALL) // (DRUG_ROW_HEIGHT + SMALL))
        return Column([_drug_row(context, name) for name in names[:room]], SMALL)

    return Column(
        [Heading("Drugs", "" if names else "None in the company"), Responsive(rows, grow=1)], grow=1
    )


def _drug_row(context: StopContext, name: str) -> Widget:
    book, member, id = context.book, context.member, context.member_id
    history, rules = member.drug_histories.get(name, DrugHistory()), drug(book, name)
    level = f"{book.career.addiction.levels[history.level].name} ({history.level})"
    notes = {
        "dosed": name in member.sheet.dosed,
        "craving": history.craving,
        "getting clean": history.quitting,
    }
    status = ", ".join(applicable(notes)).capitalize() or describe(rules.high)
    lines = Column([Text(f"{name} · {level}", STRONG), Text(status, NOTE)], gap=0)
    dose = f"A dose for the next mission: {describe(rules.high)}. Addiction Rating {rules.rating}."
    cells = [
        Tooltip(
            lines, (level, phrase_text(book, "dependency", [str(history.level)], rules)), "habit", grow=1
        ),
        order_button(context, orders.TakeDose(id, name), "Dose", dose, 72),
        order_button(
            context, orders.QuitDrug(id, name), "Get clean", phrase_text(book, "dependency", ["quit"]), 104
        ),
    ]
    return Row(cells, gap=6, height=DRUG_ROW_HEIGHT)
