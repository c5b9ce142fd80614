import pytest
from msgspec.structs import replace

from game.aegis.character_editing.draft import SheetDraft
from game.aegis.character_editing.next_step import StepKind, next_step, next_step_at_creation
from tests.support.units import BOOK, sheet

SHOOTER = sheet("Pistol", skills={"Firearms: Pistols": 3, "Athletics": 1, "Influence": 1})


@pytest.mark.parametrize(
    ("xp", "text"), [(99, "Pistols 4 for 12 XP"), (5, "Athletics 2 for 4 XP"), (1, "Athletics 2, 3 XP short")]
)
def test_the_most_useful_step_that_can_be_afforded_or_else_the_nearest(xp, text):
    assert next_step(BOOK, SHOOTER, xp).text == text


def test_a_talent_is_suggested_only_with_its_prerequisites():
    def talent(who):
        return next_step(BOOK, who, 99, lambda step: step.kind is StepKind.TALENT)

    assert BOOK.talents[talent(SHOOTER).name].skill[0] == "Firearms"
    assert talent(replace(SHOOTER, skills={"Firearms: Pistols": 1})) is None


def test_a_machine_or_a_chimera_has_no_next_step():
    assert [next_step(BOOK, BOOK.units[unit], 99) for unit in ("eidolon", "stalker")] == [None, None]


def test_following_the_suggestions_at_creation_spends_the_xp_and_breaks_no_rule():
    draft = SheetDraft(BOOK, SHOOTER)
    while (step := next_step_at_creation(draft)) and not step.short:
        before, draft = draft, SheetDraft(BOOK, draft.sheet_after(step.edit))
        assert draft.bill.xp - before.bill.xp == step.xp and not draft.broken_rules
    assert draft.bill.xp > 450
