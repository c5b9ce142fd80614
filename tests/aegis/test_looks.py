import msgspec
import pytest
from msgspec.structs import replace

from game.aegis.unit_loading import load_unit
from game.engine.components import Identity
from game.files.reading import BadInput
from rules.aegis.terms import Location
from rules.looks import Hairstyle, Looks, Skin
from tests.support.aegis_battle import AegisBattle
from tests.support.units import BOOK

PLAIN = BOOK.units["rifleman"]
MARKED = replace(PLAIN, looks=Looks(Skin.DARK), callsign="Ghost", scars=(Location.HEAD,))


def test_a_side_sees_its_own_looks_callsign_and_scars():
    field = AegisBattle("a....m", a=MARKED)
    who = field.view("blue").units[field["a"].id].identity
    assert (who.looks, who.byline, who.scars) == (MARKED.looks, "“Ghost”", ("head",))


def test_an_enemys_looks_callsign_and_scars_change_nothing_that_a_side_knows():
    one, other = (AegisBattle("a....m", m=each) for each in (PLAIN, MARKED))
    assert one["m"].id in one.view("blue").units
    assert dict(one.view("blue").units) == dict(other.view("blue").units)
    assert list(one.history("blue")) == list(other.history("blue"))


def test_an_identity_that_was_stored_without_looks_is_read():
    stored = b'{"name": "Vega", "side": "blue", "miniature": "leader", "number": 1, "wave": 0}'
    who = msgspec.json.decode(stored, type=Identity)
    assert (who.looks, who.byline, who.scars) == (Looks(), "", ())


def test_typed_looks_are_read_in_any_case(tmp_path):
    (path := tmp_path / "vega.toml").write_text('name = "Vega"\n[looks]\nHairstyle = "Mohawk"')
    assert load_unit(BOOK, str(path)).looks == Looks(hairstyle=Hairstyle.MOHAWK)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('looks = { hairstyle = "mohak" }', "looks.hairstyle.*mohak.*mohawk"),
        ('looks = { haer = "pink" }', "looks.*haer.*hair"),
        ("callsign = 7", "callsign.*text in quotes"),
        ('scars = ["hed"]', "scars.*hed.*head"),
    ],
)
def test_a_slip_in_typed_looks_is_named(tmp_path, line, message):
    (path := tmp_path / "vega.toml").write_text(f'name = "Vega"\n{line}')
    with pytest.raises(BadInput, match=message):
        load_unit(BOOK, str(path))
