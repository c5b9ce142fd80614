import pytest
from msgspec.structs import replace

from game.aegis.character_editing.blank_sheets import new_character, new_frame
from game.aegis.character_editing.draft import SheetDraft
from game.aegis.character_editing.edits import Buy, Pack, Sell, SetTier, StepJumps, ToggleQuirk, Unpack, Wield
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Quirk
from tests.support.units import BOOK


def test_an_overfull_pack_and_a_frame_with_too_much_are_mended_a_step_at_a_time():
    packed = Sheet("A", gear=("Sling Pack",), packed=("Sledge",) * 3)
    crowded = replace(BOOK.units["line-rig"], quirks=tuple(Quirk)[:6], jumps=7)
    for sheet, edits in (
        (packed, [Unpack("Sledge"), Sell("Sledge", packed=True)]),
        (
            crowded,
            [ToggleQuirk(Quirk("overbuilt")), StepJumps(-1), ToggleQuirk(Quirk("quad-legs")), StepJumps(-1)],
        ),
    ):
        draft = SheetDraft(BOOK, sheet)
        for edit in edits:
            assert draft.broken_rules
            assert draft.points
            assert not draft.why_refused(edit)
            draft = SheetDraft(BOOK, draft.sheet_after(edit))
        assert not draft.broken_rules


def test_a_purchase_goes_into_the_pack_only_if_it_cannot_be_carried_otherwise():
    draft = SheetDraft(BOOK, Sheet("A", gear=("Rucksack", "LMG")))
    assert draft.sheet_after(Buy("Pistol")).packed == ()
    assert (draft.why_refused(Buy("LMG")), draft.sheet_after(Buy("LMG")).packed) == ("", ("LMG",))
    assert SheetDraft(BOOK, Sheet("A", gear=("LMG",))).why_refused(Buy("LMG"))


@pytest.mark.parametrize("kind", [Sell, Pack, Unpack, Wield])
def test_an_edit_of_an_item_that_is_not_carried_changes_nothing(kind):
    assert kind("Pistol").apply(BOOK, new_character()) == new_character()


def test_the_last_of_an_item_takes_its_spent_rounds_with_it():
    one_left = Sell("Pistol").apply(BOOK, Sheet("A", gear=("Pistol", "Pistol"), spent={"Pistol": 3}))
    assert (one_left.spent, Sell("Pistol").apply(BOOK, one_left).spent) == ({"Pistol": 3}, {})


def test_jumps_step_between_none_and_the_fewest():
    with_jets = StepJumps(1).apply(BOOK, new_frame(BOOK))
    assert with_jets.jumps == BOOK.machinery.frames.fewest_jumps
    assert StepJumps(-1).apply(BOOK, with_jets).jumps == 0


@pytest.mark.parametrize("tier", BOOK.platforms)
def test_a_new_frame_of_any_tier_breaks_no_rule(tier):
    assert not SheetDraft(BOOK, SetTier(tier).apply(BOOK, new_frame(BOOK))).broken_rules
