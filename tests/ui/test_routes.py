import inspect
from pkgutil import resolve_name

import pytest

from game.ui import routes
from game.ui.toolkit.router import Route

ROUTES = {name: each for name, each in vars(routes).items() if isinstance(each, Route)}


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_takes_the_first_arguments_of_its_target_and_leaves_out_only_optional_ones(name):
    def parameters(function):
        return [
            (each.name, each.kind, each.default) for each in inspect.signature(function).parameters.values()
        ]

    declared, actual = parameters(ROUTES[name].signature), parameters(resolve_name(ROUTES[name].target))
    assert declared == actual[: len(declared)]
    assert all(default is not inspect.Parameter.empty for _, _, default in actual[len(declared) :])
