from pathlib import Path

import pytest
from pypdf import PdfReader

DUEL = """
name = "Yard fight"
map = "lot.toml"
sides = [
    { id = "red", units = [{ unit = "stalker", name = "Fang", at = [0, 0] }] },
    { id = "blue", units = [{ unit = "stalker", name = "Claw", at = [5, 1] }] },
]
"""


@pytest.fixture
def duel(run):
    Path("lot.toml").write_text('name = "Lot"\nterrain = """\n..#...\n..=...\n"""')
    Path("fight.toml").write_text(DUEL)


def texts():
    return [page.extract_text() for page in PdfReader("out.pdf").pages]


def test_several_names_make_one_pdf_under_house_rules(run):
    Path("house").mkdir()
    Path("house/weapons.toml").write_text("[Ram]\nbase = 17\n")
    assert run("sheet stalker hoverbike -o out.pdf --rules house") == (0, "out.pdf: stalker, hoverbike\n", "")
    stalker, bike = texts()
    assert "Lunge Strike" in stalker and "17 + d10" in bike
    assert PdfReader("out.pdf").pages[0].mediabox.height == pytest.approx(841.9, abs=0.1)


def test_a_side_s_handout_leaves_out_the_others(run, duel):
    assert run("sheet fight.toml -o out.pdf --side Blue --paper Letter") == (0, "out.pdf: fight.toml\n", "")
    briefing, record = texts()
    assert "Yard fight" in briefing and "Claw" in briefing and "Claw" in record
    assert "Fang" not in briefing + record
    assert PdfReader("out.pdf").pages[0].mediabox.height == pytest.approx(792, abs=0.1)


def test_characters_that_no_type_has_are_reported(run):
    Path("bike.toml").write_text('name = "\u0378 Rider"\nvehicle = "Hoverbike"', "utf-8")
    result = run("sheet bike.toml -o out.pdf")
    assert result[::2] == (
        0,
        "ashaegis: out.pdf: the type lacks U+0378, so each is printed as an empty box\n",
    )
    assert "the type lacks: U+0378" in texts()[0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("medik -o out.pdf", "did you mean 'medic'?"),
        ("medic -o out.png", "should end in .pdf"),
        ("medic -o absent/out.pdf", "there is no folder 'absent'"),
        ("medic -o out.pdf --paper a3", "--paper: unknown value 'a3'"),
        ("hoverbike ward-nine -o out.pdf", "ward-nine: this is not a unit or a scenario"),
        ("medic -o out.pdf --side red", "--side: only a scenario has sides"),
        ("fight.toml -o out.pdf --side bleu", "--side: unknown side 'bleu'; did you mean 'blue'?"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(run, duel, line, message):
    code, _, error = run(f"sheet {line}")
    assert code == 2 and message in error and error.count("\n") == 1
    assert not list(Path().glob("out.*"))
