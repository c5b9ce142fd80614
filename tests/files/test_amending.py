"""Editing a typed file changes only the values that changed."""

import random
import re
import tomllib
from datetime import date

import pytest
from msgspec.structs import replace

from game.aegis.character_editing.edits import (
    Buy,
    Rename,
    Sell,
    StepAttribute,
    StepSkill,
    ToggleTalent,
    Wield,
)
from game.aegis.character_files import read_draft, write_unit
from game.content.kiosk_scores import Score, read_scores, scores_path, update_scores
from game.content.won_scenarios import read_victories, record_victory
from game.engine.match_config import Difficulty
from rules.aegis.terms import Attribute
from tests.support.aegis_battle import setup
from tests.support.units import BOOK

HEADED = """# Vega, my sniper
Name = "Vega"   # her callsign
gear = [
    "assault-rifle",   # looted at Dry Wells
    'tactical-vest',   # owes Ilse 20 scrip for it
    # "Frag Grenade",  # used up
    "pistol" # no comma here
]
talents = ["sure footed"]  # GM allowed this

[attributes]
# rolled at the table
agi = 5  # raised after the Wall
for = 5

[skills] # so far
# trained by Sgt Oro
athletics = 2   # climbing

# Backstory: born in Ward Nine.
# Second line of notes.
"""
INLINE = """name = 'Vega #1' # not part of the name
TRAITS = ["combat veteran"] # as the book has it
attributes = {agi=5,   for=0x5} # tight
skills = { athletics = 2, "firearms rifles" = 1 }
gear = ["assault rifle", # first
  "pistol", "tactical vest"] # last
spent = { "assault-rifle" = 3 } # since Tuesday"""
DOTTED = """name = "Vega"
attributes.agi = 5 # quick
skills.athletics = 2 # climbing
# between
attributes.for = 4 # tough
gear = [ # kit
] # none yet
"""
BARE_END = """name = "Anya"
gear = [
  "Assault Rifle",
  "Helmet"
  # "SMG"
]
"""
COMMAS_FIRST = """name = "Anya"
gear = [ "Assault Rifle" # gun
       , "Helmet" # hat
       , "Pistol" # spare
       ] # all
"""
EDITS = [
    *(StepAttribute(Attribute(each), step) for each in ("AGI", "FOR", "STR") for step in (1, -1, -1)),
    *(StepSkill(each, step) for each in ("Athletics", "Stealth", "Firearms: Rifles") for step in (1, -1, -1)),
    *(ToggleTalent(each) for each in ("Sure Footed", "Combat Veteran", "Ghost")),
    *(kind(each) for kind in (Buy, Sell, Wield) for each in ("Pistol", "Assault Rifle", "Tactical Vest")),
    Rename("Zoë # 2"),
]


def comments(text):
    return sorted(re.findall(r"# (?!2\")[^\r\n]*", text))


def saved(path, text, *edits):
    path.write_bytes(text.encode())
    sheet = read_draft(BOOK, path)
    for edit in edits:
        sheet = edit.apply(BOOK, sheet)
    write_unit(path, sheet)
    return path.read_bytes().decode()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "typed.toml"


@pytest.mark.parametrize("text", [HEADED, INLINE, DOTTED, "\ufeff" + HEADED.replace("\n", "\r\n")])
def test_saving_with_no_change_changes_no_byte_and_one_change_changes_one(path, text):
    assert saved(path, text) == text
    raised = saved(path, text, StepSkill("Athletics", 1))
    assert raised.rstrip("\n") == text.replace("athletics = 2", "athletics = 3").rstrip("\n")


def test_a_new_key_goes_before_the_notes_that_follow_its_table(path):
    expected = HEADED.replace("# climbing\n", "# climbing\nStealth = 1\n")
    assert saved(path, HEADED, StepSkill("Stealth", 1)) == expected


def test_an_entry_that_moves_takes_its_spelling_and_its_comment_along(path):
    lines = saved(path, HEADED, Wield("Tactical Vest")).splitlines()
    assert lines[3:5] == HEADED.splitlines()[3:5][::-1]


def test_an_entry_joins_a_list_that_ends_in_a_comment(path):
    assert saved(path, BARE_END, Buy("Pistol")) == BARE_END.replace(
        '"\n  # "SMG"', '",\n  # "SMG"\n  "Pistol",'
    )


def test_a_comment_outlasts_its_value(path):
    text = saved(path, HEADED, StepAttribute(Attribute.AGI, -1), StepAttribute(Attribute.AGI, -1))
    assert text == HEADED.replace("agi = 5  # raised", "# raised")


def test_a_trait_joins_the_traits_of_a_file_that_lists_them(path):
    typed = tomllib.loads(saved(path, INLINE, ToggleTalent("Sure Footed"), ToggleTalent("Ghost")))
    assert (typed["TRAITS"], typed["talents"]) == (["combat veteran", "Ghost"], ["Sure Footed"])


@pytest.mark.parametrize("text", [HEADED, INLINE, DOTTED, BARE_END, COMMAS_FIRST])
def test_any_run_of_edits_keeps_every_comment_and_reads_back(path, text):
    dice = random.Random(1)
    for _ in range(12):
        path.write_text(text, "utf-8")
        for _ in range(4):
            sheet = read_draft(BOOK, path)
            for edit in dice.sample(EDITS, 4):
                sheet = edit.apply(BOOK, sheet)
            sheet = replace(sheet, attributes={name: max(1, each) for name, each in sheet.attributes.items()})
            write_unit(path, sheet)
            stored = read_draft(BOOK, path)
            assert (replace(stored, talents=sheet.talents), set(stored.talents)) == (
                sheet,
                set(sheet.talents),
            )
            assert comments(path.read_text("utf-8")) == comments(text)


def test_a_link_and_a_files_mode_are_kept(path, tmp_path):
    (real := tmp_path / "real.toml").write_text(HEADED)
    real.chmod(0o600)
    path.symlink_to(real)
    write_unit(path, replace(read_draft(BOOK, path), attributes={Attribute.AGI: 6}))
    assert (path.is_symlink(), real.stat().st_mode & 0o777, "agi = 6" in real.read_text()) == (
        True,
        0o600,
        True,
    )


def test_scores_and_victories_keep_their_comments(home):
    row = '[[scores]] # {0}\nday = 2026-12-29\nname = "{0}" # signed\nscenario = "Raid"\npoints = 5\n'
    scores_path().write_text(text := "# Saturday\n" + row.format("A") + row.format("B"))
    new = Score(date(2026, 12, 30), "C", "Raid", 9)
    update_scores(lambda old: (*old[1:], new))
    assert [each.name for each in read_scores()] == ["B", "C"]
    update_scores(lambda old: ())
    assert (read_scores(), comments(scores_path().read_text())) == ((), comments(text))
    (home / "victories.toml").write_text('# Mine\nWon = ["Boot Camp"] # easy\n')
    record_victory(setup("a.m"), Difficulty.NORMAL, None)
    assert (home / "victories.toml").read_text() == '# Mine\nWon = ["Boot Camp", "Test"] # easy\n'
    assert read_victories().won == ("Boot Camp", "Test")
