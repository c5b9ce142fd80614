import random
from statistics import fmean

import pytest
from msgspec.structs import replace

from game.aegis.prices import stock_lineups, unit_price, worth_against
from game.lab.aegis import matchup_fitting
from game.lab.aegis.build_bouts import EVEN_WITHIN, even_pairing, play, stock_pairing
from game.lab.aegis.build_search import HEATS, Heat, affordable, best_build, trial
from game.lab.aegis.random_builds import is_legal, random_build, varied
from game.lab.bouts import BoutResult
from game.skirmish.random_forces import cost
from rules.aegis.schema.tables import Coverage
from tests.support import soaks
from tests.support.strong_builds import ARMOURED_RIFLEMAN, CANNON_I_RIG, STRONG_BUILDS
from tests.support.units import BOOK

KINDS = ("character", "frame")
MOST_WINS = 0.7
SEARCH_SEED, FIRST_FRESH_SEED = 3, 23000


def price(build, **changes):
    return unit_price(BOOK, replace(build.sheet, **changes), build.pilot)


def test_a_line_rig_s_points_do_not_buy_three_i_rigs_with_cannon():
    assert BOOK.costs["line-rig"] / 3 < price(CANNON_I_RIG) < BOOK.costs["line-rig"] / 2
    assert price(CANNON_I_RIG) > 2 * price(CANNON_I_RIG, gear=("Point Defence",))


def test_a_rifleman_pays_for_heavy_armour_and_for_called_shot():
    assert 1.5 * BOOK.costs["rifleman"] < price(ARMOURED_RIFLEMAN) < 2.5 * BOOK.costs["rifleman"]
    assert price(ARMOURED_RIFLEMAN) > price(ARMOURED_RIFLEMAN, talents=())
    assert price(ARMOURED_RIFLEMAN) > price(
        ARMOURED_RIFLEMAN, gear=("Assault Rifle", "Combat Armour + Helmet")
    )


def test_an_eidolon_with_only_blades_costs_more_than_the_ready_made_one():
    eidolon = replace(BOOK.units["eidolon"], gear=("RIG Blade",), dr=Coverage(24, 24, 24, 24))
    assert unit_price(BOOK, eidolon) > BOOK.costs["eidolon"]


def test_a_frame_pays_a_part_of_what_it_gains_in_its_best_fight():
    sheet = replace(CANNON_I_RIG.sheet, gear=("Medium Cannon", "Heavy Ordnance"))
    worths = [worth_against(BOOK, rivals, sheet) for rivals in stock_lineups(BOOK, "frame")]
    assert 1.02 * fmean(worths) < unit_price(BOOK, sheet) / BOOK.skirmish.worth.frame_markup < max(worths)


def test_a_frame_pays_in_full_for_what_it_adds_to_a_ready_made_one():
    listed = BOOK.units["a-rig"]
    with_blade = replace(listed, gear=(*listed.gear, "RIG Blade"))
    gain = max(
        worth_against(BOOK, rivals, with_blade) - worth_against(BOOK, rivals, listed)
        for rivals in stock_lineups(BOOK, "frame")
    )
    assert unit_price(BOOK, listed) == pytest.approx(1.13 * BOOK.costs["a-rig"], abs=1)
    assert unit_price(BOOK, with_blade) - unit_price(BOOK, listed) > gain > 100


def test_a_stripped_frame_still_pays_for_its_platform():
    stripped = replace(BOOK.units["a-rig"], gear=("Point Defence",))
    assert 0.95 * BOOK.costs["a-rig"] <= unit_price(BOOK, stripped) < BOOK.costs["a-rig"]


def test_a_character_with_nothing_to_fight_with_costs_the_least():
    assert (
        price(ARMOURED_RIFLEMAN, attributes={}, skills={}, talents=(), gear=()) == BOOK.skirmish.worth.least
    )


@pytest.mark.parametrize("kind", KINDS)
def test_every_build_that_the_search_tries_is_legal(kind):
    rng = random.Random(0)
    drawn = [random_build(BOOK, kind, rng) for _ in range(5)]
    for build in (*STRONG_BUILDS[kind], *drawn, varied(BOOK, drawn[0], rng)):
        assert build.sheet.kind == kind
        assert all(is_legal(BOOK, sheet) for sheet in build if sheet)


@pytest.mark.parametrize("build", [ARMOURED_RIFLEMAN, CANNON_I_RIG], ids=KINDS)
def test_a_build_meets_its_own_kind_at_equal_points(build):
    for seed in range(8):
        _, copies, rivals, _ = stock_pairing(BOOK, build, seed)
        assert copies * price(build) == pytest.approx(cost(BOOK, rivals), rel=1.1 * EVEN_WITHIN)
        assert {BOOK.units[unit].kind for unit in rivals} == {build.sheet.kind}


def test_the_fit_values_a_frame_more_if_frames_keep_beating_people():
    pairings = [even_pairing(BOOK, CANNON_I_RIG, ("trooper",), 0)] * 20
    fitted = matchup_fitting.fit(BOOK, [(each, BoutResult(1, (1, 0))) for each in pairings], steps=1)
    assert fitted.lone_frame > BOOK.skirmish.worth.matchup.lone_frame


def win_rate(title, results):
    scores = [each.score for each in results]
    print(f"\n{title}: won {scores.count(1)} and drew {scores.count(0.5)} of {len(scores)}")
    return soaks.rate(each == 1 for each in scores)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("build", "rival"), [(ARMOURED_RIFLEMAN, "rifleman"), (CANNON_I_RIG, "line-rig")], ids=KINDS
)
def test_a_known_bargain_does_not_dominate_at_its_price(build, rival):
    seeds = range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + soaks.sized(20, 2))
    results = [play(BOOK, even_pairing(BOOK, build, (rival,), seed)) for seed in seeds]
    assert win_rate(f"At {price(build)} points against {rival}", results).low <= MOST_WINS


@pytest.mark.soak
@pytest.mark.parametrize("kind", KINDS)
def test_the_best_build_that_the_search_finds_does_not_dominate(kind):
    best = best_build(BOOK, kind, SEARCH_SEED, STRONG_BUILDS[kind], soaks.sized(HEATS, [Heat(1, 1, 1)]))
    assert affordable(BOOK, best)
    results = trial(BOOK, best, range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + soaks.sized(100, 2)))
    assert win_rate(f"{best} at {price(best)} points", results).low <= MOST_WINS


@pytest.mark.soak
def test_the_matchup_numbers_are_near_to_what_fresh_bouts_make_them():
    """It prints the numbers for `[worth.matchup]`."""
    seeds = range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + soaks.sized(320, 2))
    pairings = [matchup_fitting.random_pairing(BOOK, seed) for seed in seeds]
    fitted = matchup_fitting.fit(BOOK, [(each, play(BOOK, each)) for each in pairings], soaks.sized(3, 1))
    print("", fitted, sep="\n")
    # Two bouts can pull the fit far, so a small run shows only that it stays in sight of the numbers.
    assert fitted.quality == pytest.approx(BOOK.skirmish.worth.matchup.quality, rel=soaks.sized(0.25, 1))
