"""A popup puts one of the player's own characters or Frames in a place in a new company."""

from collections.abc import Callable, Sequence
from functools import partial

from game.aegis.character_files import own_units
from game.campaign.campaign_run import ineligible_reason
from game.render.theme import DISABLED, SECONDARY, TEXT
from game.ui.screens.campaign.member_card import member_card
from game.ui.screens.campaign.wording import describe_skills
from game.ui.toolkit.buttons import Pressable, Tooltip
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.layout import Column, Widget
from game.ui.toolkit.paged_popup import PagedPopup
from game.ui.toolkit.style import NOTE, SUBHEADING, WARNING_TEXT
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Window
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet

WIDTH, CARD_HEIGHT, PORTRAIT_SIZE = 900, 64, 52


def candidate_card(sheet: Sheet, id: str, on_press: Handler, selected: bool, refusal: str = "") -> Widget:
    """Return a card with a sheet's best skills. With a `refusal` it shows that, and can't be pressed."""
    best = sorted(sheet.skills.items(), key=lambda skill: -skill[1])[:2]
    lines = [
        Text(sheet.name, SUBHEADING, DISABLED if refusal else TEXT),
        Text(
            refusal or sheet.platform or sheet.vehicle or describe_skills(best),
            NOTE,
            WARNING_TEXT if refusal else SECONDARY,
        ),
    ]
    card = member_card(sheet, Column(lines, gap=0), PORTRAIT_SIZE, selected)
    tip = sheet.name, *filter(None, (refusal, ", ".join(sheet.talents), ", ".join(sheet.gear)))
    if refusal:
        return Tooltip(card, tip, id, height=CARD_HEIGHT)
    return Pressable(card, on_press, id=id, tip=tip, height=CARD_HEIGHT)


class MemberPickerPopup(PagedPopup[int]):
    title, width, columns, max_rows = "Who takes this place?", WIDTH, 2, 6

    def __init__(
        self,
        window: Window,
        book: Book,
        default: Sheet,
        company: Sequence[Sheet],
        place: int,
        on_pick: Callable[[Sheet], object],
    ) -> None:
        others = [*company[:place], *company[place + 1 :]]
        self._candidates = [(default, "")] + [
            (sheet, "In the company already" if sheet in others else ineligible_reason(book, default, sheet))
            for sheet in own_units(book).values()
            if isinstance(sheet, Sheet) and sheet.kind == default.kind
        ]
        """Each has the reason why it can't take the place, if there is one."""
        self._current, self._on_pick = company[place], on_pick
        super().__init__(
            window, range(len(self._candidates)), "Those that you make show here, if they are legal."
        )

    def _pick(self, sheet: Sheet) -> None:
        self.window.back()
        self._on_pick(sheet)

    def cell(self, index: int) -> Widget:
        sheet, refusal = self._candidates[index]
        return candidate_card(
            sheet, f"take:{index}", partial(self._pick, sheet), sheet == self._current, refusal
        )
