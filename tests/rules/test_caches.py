import gc
import sys
import weakref
from functools import lru_cache
from pathlib import Path

import pytest

from rules import caches
from rules.caches import bounded_cache, clear_caches, instance_cache, register_cache


@pytest.fixture(autouse=True)
def empty_registry(monkeypatch):
    monkeypatch.setattr(caches, "_caches", [])


def double(number):
    return 2 * number


def test_a_bounded_cache_keeps_its_latest_results_until_it_is_cleared():
    cached = bounded_cache(2)(double)
    assert [cached(number) for number in (1, 2, 3, 3)] == [2, 4, 6, 6]
    assert (cached.cache_info().hits, cached.cache_info().currsize) == (1, 2)
    clear_caches()
    assert cached.cache_info().currsize == 0


def test_nothing_stands_between_a_caller_and_the_lru_cache():
    assert type(bounded_cache(2)(double)) is type(lru_cache(2)(double))


def test_only_the_caches_of_the_modules_named_are_cleared():
    cached, other = bounded_cache(2)(double), {"key": "value"}
    register_cache("elsewhere", other.clear)
    cached(1)
    clear_caches(sys.modules[__name__])
    assert cached.cache_info().currsize == 0 and other
    clear_caches()
    assert not other


def test_an_instance_cache_does_not_keep_its_owner_alive():
    class Owner:
        def __init__(self):
            self.cached = instance_cache(2)(lambda: self)

    reference = weakref.ref(Owner().cached())
    gc.collect()
    assert reference() is None


def test_no_other_module_uses_lru_cache_directly():
    """The kiosk would never clear such a cache. Use `bounded_cache` or `instance_cache`."""
    owner = Path(caches.__file__)
    sources = [path for package in ("game", "rules") for path in (owner.parents[1] / package).rglob("*.py")]
    assert [path for path in sources if "lru_cache" in path.read_text("utf-8")] == [owner]
