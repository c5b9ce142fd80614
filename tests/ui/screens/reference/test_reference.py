"""The rules reference, and the tooltips that share its words."""

import dataclasses
import itertools
import math
import subprocess
import sys
import textwrap

import pygame
import pytest
from msgspec.structs import replace

from game.engine.bots.play_out import play_out
from game.engine.card_and_action_types import TermText
from game.engine.scenario import Controller
from game.rulesets import make_bot
from game.text.aegis.reference_contents import articles
from game.text.glossary import explain
from game.text.glossary_entries import UNKNOWN, entries
from game.text.reference import Article, search
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import render
from game.ui.toolkit.text import Paragraph
from rules.aegis.actions.checks import Check
from rules.aegis.options import OPTIONS
from rules.aegis.terms import Cover, Quirk, RigSystem, Stability
from rules.aegis.units.conditions import FIXES, THRESHOLDS
from rules.names import Catalogue
from tests.support.aegis_battle import AegisBattle
from tests.support.labels import flags_on_cards, labels_in_rules
from tests.support.machines import card, ground, pilot
from tests.support.units import BOOK, sheet

ALL = articles(BOOK)


def page(book, title):
    article = next(article for article in articles(book) if article.title == title)
    return " ".join([*article.paragraphs, *(f"{label}: {value}." for label, value in article.facts)])


def titles(query):
    return [article.title for article in search(ALL, query)]


def unexplained(labels):
    return sorted(label for label in labels if explain(label)[1] == UNKNOWN)


def test_sections_are_few_and_unbroken_and_no_title_is_in_one_twice():
    sections = [section for section, _ in itertools.groupby(article.section for article in ALL)]
    assert sections[0] == "Basics"
    assert len(sections) == len(set(sections)) <= 10
    assert len({(article.section, article.title) for article in ALL}) == len(ALL)


def test_every_article_fits_its_panel():
    for article in ALL:
        lines = sum(len(textwrap.wrap(paragraph, 90)) + 1 for paragraph in article.paragraphs)
        assert lines + math.ceil(len(article.facts) / 2) <= 22, article.title
        assert article.paragraphs and all(article.paragraphs), article.title
        assert len(article.facts) <= 16, article.title
        assert all(len(label + value) <= 42 for label, value in article.facts), article.title


def test_everything_in_the_book_has_an_article():
    tables = (BOOK.gear, BOOK.forms, BOOK.vehicles, BOOK.contaminants)
    names = {row.name for table in tables for row in table.values()}
    names |= {name.partition(":")[0] for name, talent in BOOK.talents.items() if talent.effect}
    names |= {unit.name for unit in BOOK.units.values() if unit.platform}
    names |= {*(quirk.label for quirk in Quirk), *OPTIONS, *entries(BOOK.ruleset)}
    assert names <= {article.title for article in ALL}


def test_a_changed_number_changes_the_articles_and_the_tooltip():
    book = dataclasses.replace(BOOK, core=replace(BOOK.core, cover=BOOK.core.cover | {Cover.PARTIAL: 7}))
    assert "Partial cover: +2 TN" in page(BOOK, "Cover")
    assert "Partial cover: +7 TN" in page(book, "Cover")
    assert "+7 TN" in page(book, "Partial cover")
    assert "+7 TN" in explain("Partial cover", book)[1]


def test_a_changed_row_changes_its_article_and_a_new_row_gets_one():
    weapons = {**BOOK.weapons, "Railgun": replace(BOOK.weapons["Pistol"], name="Railgun", base=31)}
    talents = {**BOOK.talents, "Iron Lungs": replace(BOOK.talents["Iron Lungs"], amount=9)}
    book = dataclasses.replace(
        BOOK, weapons=Catalogue("weapon", weapons), talents=Catalogue("talent", talents)
    )
    assert "Damage: 31 + d6" in page(book, "Railgun")
    assert "9 more Sprint Charges" in page(book, "Iron Lungs")


def test_the_reference_loads_without_the_window_or_the_kernels():
    code = "import sys, game.text.aegis.reference_contents; "
    code += "sys.exit('pygame' in sys.modules or 'numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("cover", "Cover"),
        ("AP", "AP"),
        ("grenade", "Grenades and blasts"),
        ("gren smo", "Smoke Grenade"),
        ("  STÁLKER ", "Stalker"),
        ("anti material", "Anti-Material"),
        ("antimat", "Anti-Material"),
        ("full-auto", "Full auto"),
        ("over-watch", "Overwatch"),
        ("a-rig", "A-RIG"),
        ("baton", "Blunt"),
        ("flank", "Cover"),
    ],
)
def test_search_puts_the_likeliest_article_first(query, first):
    assert titles(query)[0] == first


def test_search_ranks_titles_above_text_and_needs_the_start_of_every_word():
    mention = Article("Fog", "Basics", ("Like smoke, but wetter.",))
    titled = Article("Smoke screens", "Basics", ("They drift.",))
    assert search([mention, titled], "smok") == [titled, mention]
    assert search([mention, titled], "smoke wet") == [mention]
    assert search([mention, titled], "moke") == []


@pytest.mark.parametrize("query", ["", "  ", "-", "(*"])
def test_a_query_with_no_words_gives_everything_in_order(query):
    assert search(ALL, query) == list(ALL)


def test_every_label_in_the_rules_is_explained():
    labels = labels_in_rules()
    assert {"Base", "Ran (1 AP)", "Sword's reach", "One arm out", "Hardpoint Degraded", "Rifles"} <= labels
    assert unexplained(labels) == []


def test_every_condition_that_a_card_can_show_is_explained():
    names = {*flags_on_cards(), *RigSystem, *itertools.chain(*THRESHOLDS.values())}
    names |= {f"{wound} left leg" for wound in (*FIXES.values(), "Broken", "Disabled", "Mangled", "Acid on")}
    names |= {each.label for each in (*Stability, *itertools.chain(*BOOK.stages.values()))}
    assert {"Taking cover", "Trauma-sealed", "Owed AP"} <= names
    assert unexplained(names) == []


def test_all_that_turns_up_in_a_battle_is_explained():
    field = AegisBattle(
        ground(30, 16, a=(2, 2), d=(2, 8), e=(2, 12), m=(20, 2), n=(24, 8), p=(20, 12), q=(24, 13)),
        a=card(),
        d="hover-apc",
        m="corroder",
        n="stalker",
        p="pack-hunter",
        crews={"a": [pilot()], "d": ["driver", "trooper"]},
        light="dim",
    )
    bots = {side: make_bot(Controller.RANDOM, side, seed=1) for side in ("blue", "red")}
    seen = set()
    for events in itertools.islice(play_out(field, bots), 80):
        for check in (getattr(event, "check", None) for event in events):
            if isinstance(check, Check):
                seen.update(label for label, _ in check.bonuses + check.modifiers)
        view = field.view(None)
        for shown in map(view.card, view.units):
            seen.update(
                shown.conditions, [shown.status], (each.term or each.label for each in shown.readouts)
            )
    assert {"Base", "Low light", "Driver", "reactor"} <= seen
    assert unexplained(seen) == []


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("Hard Living", "Ground Pull"),
        ("Hard 2: Exposed", "Contamination"),
        ("Sealed", "Airtight"),
        (TermText("Sealed: 3 rounds", "Trauma-sealed"), "Trauma Seal"),
        ("Frame Sense", "while linked"),
        ("Frame AGI", "machine's own"),
        ("Weapon Retention", "disarmed"),
    ],
)
def test_labels_that_start_alike_are_told_apart(label, words):
    assert words in explain(label)[1]


@pytest.mark.parametrize("label", ["", " ", "Moon phase", "{core}", "[*"])
def test_an_unknown_label_gets_a_tooltip_all_the_same(label):
    assert explain(label) == (label, UNKNOWN)


def test_a_condition_that_wraps_is_explained_on_both_lines():
    pygame.font.init()
    terms = {term: explain(term) for term in ("Prone", "Broken left leg")}
    canvas = render(1, Paragraph("Prone · Broken\nleft leg", terms=terms))
    prone, start, rest = canvas.hotspots
    assert [each.tip[0] for each in canvas.hotspots] == ["Prone", "Broken left leg", "Broken left leg"]
    assert prone.box.right < start.box.left
    assert rest.box.topleft == prone.box.bottomleft


def test_hovering_a_part_of_the_odds_shows_its_tooltip(seat, monkeypatch):
    shooter = sheet("Assault Rifle", skills={"Firearms: Rifles": 4}, AGI=5, AWR=20)
    player = seat("..a.............=m..", a=shooter)
    player.key(pygame.K_TAB)
    player.press("working")
    drawn, draw = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda self, text, *args, **kw: drawn.append(text) or draw(self, text, *args, **kw)
    )

    def hover(start):
        x, y = next(
            box.move(at).center
            for canvas, at in player.layer.placed
            for text, box in canvas.words
            if text.startswith(start)
        )
        drawn.clear()
        player.point((x * player.layer.scale, y * player.layer.scale))
        return " ".join(drawn)

    assert "hides its lower half: +2 TN" in hover("Partial cover")
    assert "takes the target out of the fight" in hover("DROP")
    assert "Rifles +4: The rank in this skill" in hover("AGI 5 + Rifles")
    assert "The lit bars succeed" in hover("Need ")
    assert "behind DR" in hover("Torso")
