"""A skill is marked with where it acts: in battles, or in events and downtime."""

from collections.abc import Collection
from typing import NamedTuple

from game.render.theme import ALLY, HIGHLIGHT
from game.ui.toolkit.layout import Row, Widget
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import LARGE, NOTE, TIGHT
from game.ui.toolkit.text import Text

MARK_SIZE = 16


class SkillMark(NamedTuple):
    icon: str
    colour: str
    where: str
    word: str


IN_BATTLES = SkillMark("aim", ALLY, "in battles", "battles")
BETWEEN_BATTLES = SkillMark("pack", HIGHLIGHT, "in events or downtime", "events or downtime")


class SkillUses(NamedTuple):
    in_battles: Collection[str]
    between_battles: Collection[str]

    def marks(self, skill: str) -> list[SkillMark]:
        return [
            mark for mark, skills in zip((IN_BATTLES, BETWEEN_BATTLES), self, strict=True) if skill in skills
        ]

    def describe(self, skill: str) -> str:
        places = ", and ".join(each.where for each in self.marks(skill))
        return f"It acts {places}." if places else "No battle, event or downtime rolls it."

    def in_brief(self, skill: str) -> str:
        return ", ".join(each.word for each in self.marks(skill)) or "never rolled"

    def icons(self, skill: str) -> list[Widget]:
        return [Icon(each.icon, each.colour, MARK_SIZE) for each in self.marks(skill)]


def key_to_marks() -> Widget:
    entries = [
        Row([Icon(each.icon, each.colour, MARK_SIZE), Text(f"Acts {each.where}", NOTE)], gap=TIGHT)
        for each in (IN_BATTLES, BETWEEN_BATTLES)
    ]
    return Row([*entries, Text("Nothing rolls the rest, though some lead to talents.", NOTE)], gap=LARGE)
