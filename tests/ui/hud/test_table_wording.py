"""The words in the table of attacks fit the room that they have."""

import pygame

from game.ui.aegis.attack_table import _short_objection
from game.ui.aegis.roll_breakdown import target_number_text


def test_modifiers_that_do_not_fit_are_counted_and_never_cut():
    pygame.font.init()
    modifiers = [("Head", 4), ("Into melee", 2), ("Target is in heavy cover", 4), ("Target ran", 1)]
    assert target_number_text(19, modifiers[:2]) == "TN 19 (+4 head, +2 into melee)"
    assert target_number_text(24, modifiers).endswith(" more)")
    assert target_number_text(13, []) == "TN 13"


def test_an_objection_too_long_for_its_column_is_shortened():
    pygame.font.init()
    assert [*map(_short_objection, ("Needs 3 AP", "Not after a Sprint"))] == ["Needs 3 AP", "Next turn"]
