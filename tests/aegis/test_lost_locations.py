"""What a Chimera's lost locations do to the forecast, its health bar, the log and the reference."""

from functools import cache

import pytest

from game.api import forecast
from game.engine.commands import Attack
from game.engine.scenario import Controller
from game.match.aegis.hints import describe_command
from game.text.aegis.chimera_articles import chimera
from game.ui.aegis.log_lines import AegisLog
from rules.aegis.terms import ARMS, BIPED, Location
from rules.names import slug
from tests.support.aegis_battle import BOTH, AegisBattle
from tests.support.units import BOOK, depleted

FORMS = [slug(form.name) for form in BOOK.forms.values() if form.anatomy]
GAPS = (0, 8, 18, 36)


@cache
def standoff(form, gap):
    """Two riflemen stand together, as a Stalker would only seize one who is alone."""
    drawing = f"a{'.' * gap}m.. .{'.' * gap}... d{'.' * gap}..."
    sides = {"red": {"controller": Controller.CHIMERA}}
    field = AegisBattle(drawing, sides=sides, m=form).until_round(2).turn_of("a")
    return field, field["m"].state


def threat(form, gap, *lost):
    field, sound = standoff(form, gap)
    [found] = forecast(field.become("m", lambda _: depleted(sound, *lost)).view("blue"))
    return found.attacks, found.drop, len(found.cells)


def test_only_the_behemoth_has_no_anatomy():
    assert {slug(name) for name in BOOK.forms} - set(FORMS) == {"behemoth"}


@pytest.mark.parametrize("location", BIPED)
@pytest.mark.parametrize("form", FORMS)
def test_losing_any_location_lessens_the_forecast_somewhere(form, location):
    def is_lessened(gap):
        sound, hurt = threat(form, gap), threat(form, gap, location)
        return hurt != sound and all(after <= before for before, after in zip(sound, hurt, strict=True))

    assert any(map(is_lessened, GAPS))


@pytest.mark.parametrize("form", FORMS)
def test_with_both_fore_limbs_lost_it_threatens_nothing(form):
    assert threat(form, 0, *ARMS) == (0, 0, 0)


@pytest.mark.parametrize("unit", ["pack-hunter", "rifleman"])
def test_every_wound_lowers_the_health_bar(unit):
    field, bars = AegisBattle("a..m", m=unit), [1]
    for location in BIPED:
        bars.append(field.become("m", lambda who, at=location: who.with_part(at, first=1))["m"].health)
    assert bars == sorted(set(bars), reverse=True)
    assert bars[-1] > 0


def test_the_log_the_card_and_a_hint_call_a_location_by_the_beast_s_name_for_it():
    field = AegisBattle("a....m", m="pack-hunter", typing_dice=BOTH).turn_of("a")
    field.become("m", lambda who: who.with_part(Location.LEFT_ARM, first=1))
    aimed = Attack(field["m"].id, aim=Location.LEFT_ARM)
    assert describe_command(field.view("blue"), aimed) == "Aim at m's left foreleg"
    field.play(Attack(field["m"].id), 6, 10, 1)
    entries = AegisLog(field.history("blue")).entries
    shot = next(entry for entry in entries if entry.verdict == "Hit")
    assert shot.detail.startswith("Left foreleg: ")
    assert "Location die 6: left foreleg" in shot.working
    assert "m: Lamed: half pace" in [entry.text for entry in entries]
    lost = [track for track in field.view("blue").card(field["m"].id).tracks if track.lost]
    assert [(each.id, each.label, each.loss) for each in lost] == [
        ("left-arm", "Left foreleg", "Lamed: half pace")
    ]


def test_the_reference_lists_each_location_with_its_cost():
    facts = {article.title: dict(article.facts) for article in chimera(BOOK)}
    assert facts["Corroder"]["Acid sac"] == "Ruptured: sprays only 10 m"
    assert facts["Stalker"]["Head"] == "Dazed: −1 AP, −2 to hit"
    assert "Head" not in facts["Behemoth"]
    harvester = next(article for article in chimera(BOOK) if article.title == "Harvester")
    assert "With its lash and feelers both lost it can't attack" in harvester.paragraphs[-1]
