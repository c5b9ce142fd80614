"""A tooltip is found by a term or by an exact label, and never by a pattern."""

import pickle

import pytest

from game.engine.card_and_action_types import TermText
from game.text.aegis.glossary import TERMS_BY_CAPTION, TERMS_BY_SYSTEM
from game.text.glossary import explain
from game.text.glossary_entries import UNKNOWN


def test_text_that_carries_a_term_keeps_its_heading_and_takes_the_terms_meaning():
    text = pickle.loads(pickle.dumps(TermText("Any wording: 3", "Dying")))
    assert explain(text) == ("Any wording: 3", explain("Dying")[1])


@pytest.mark.parametrize("text", ["Dying: 3 rounds", "Broken promise", "Home on the range"])
def test_text_that_only_looks_like_a_label_is_unknown(text):
    assert explain(text)[1] == UNKNOWN


def test_every_system_and_caption_has_the_meaning_of_its_term():
    for name, term in (TERMS_BY_SYSTEM | TERMS_BY_CAPTION).items():
        assert explain(name)[1] == explain(term)[1] != UNKNOWN
