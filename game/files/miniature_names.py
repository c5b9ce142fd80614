"""The figures that ship."""

from importlib.resources import files


def miniatures() -> list[str]:
    return sorted(each.name.removesuffix(".svg") for each in (files("assets") / "miniatures").iterdir())


def hulls() -> list[str]:
    """Those of vehicles."""
    return sorted(each.name.removesuffix(".toml") for each in (files("assets") / "vehicles").iterdir())
