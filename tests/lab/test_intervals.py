import pytest
from scipy import stats

from game.lab.intervals import mean, paired_means, paired_shares, share


@pytest.mark.parametrize(("count", "total"), [(0, 1), (0, 20), (7, 20), (20, 20), (321, 400)])
def test_a_share_has_wilsons_interval(count, total):
    found = share(count, total)
    assert (found.low, found.high) == pytest.approx(
        stats.binomtest(count, total).proportion_ci(method="wilson")
    )


@pytest.mark.parametrize("count", [5, 12, 200])
def test_a_mean_has_students_interval(count):
    values = [each * each % 11 for each in range(count)]
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean(values).high - mean(values).low == pytest.approx(high - low, rel=0.004)
    assert mean(values[:4]).low is None


def test_pairing_finds_a_small_steady_difference():
    first = [True] * 40 + [False] * 60
    second = [True] * 48 + [False] * 52
    found = paired_shares(first, second)
    assert (found.value, found.low, found.high) == pytest.approx((0.08, 0.0228, 0.1340), abs=1e-4)
    assert paired_shares(first, first).low < 0 < paired_shares(first, first).high
    assert paired_means([1, 5, 9, 13, 17], [2, 6, 10, 14, 18]).low == 1
